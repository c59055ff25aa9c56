-- +goose Up
-- An opening's seed, or the whole of an entry whose body leaves hidden pieces out.
ALTER TABLE entries ADD COLUMN encrypted BLOB;
-- Only formats 1 and 2 stored seeds in the clear. The new name stops a dealer of theirs that is still running from storing more.
ALTER TABLE entries RENAME COLUMN seed TO clear_seed;

-- A digest of each table's entry in the config file, as it was when it last took effect.
CREATE TABLE configured_tables (
  table_id TEXT PRIMARY KEY,
  digest   BLOB NOT NULL
) STRICT;

-- Until when a dealer may be sending a debit's credit or rollback.
ALTER TABLE debits ADD COLUMN claimed_until INTEGER NOT NULL DEFAULT 0;
CREATE INDEX debits_owed ON debits (account_id) WHERE state IN (4, 5);

-- The credits and rollbacks that were settled by hand. The taken_time is set if the wallet then took one as well.
CREATE TABLE hand_settlements (
  debit_id   INTEGER PRIMARY KEY,
  time       INTEGER NOT NULL,
  author     TEXT NOT NULL,
  reason     TEXT NOT NULL,
  taken_time INTEGER
) STRICT;

-- The next dealer to start encrypts the secrets of the tables that there are, and checks their rules.
INSERT INTO settings (name, value) SELECT 'unencrypted', 'true' WHERE EXISTS (SELECT 1 FROM tables);
INSERT INTO settings (name, value) SELECT 'unchecked', 'true' WHERE EXISTS (SELECT 1 FROM tables);
