-- +goose Up
-- An opening's seed, or the whole of an entry whose body leaves hidden pieces out.
ALTER TABLE entries ADD COLUMN encrypted BYTEA;
-- Only formats 1 and 2 stored seeds in the clear. The new name stops a dealer of theirs that is still running from storing more.
ALTER TABLE entries RENAME COLUMN seed TO clear_seed;

-- A digest of each table's entry in the config file, as it was when it last took effect.
CREATE TABLE configured_tables (
  table_id TEXT COLLATE "C" PRIMARY KEY,
  digest   BYTEA NOT NULL
);

-- Until when a dealer may be sending a debit's credit or rollback.
ALTER TABLE debits ADD COLUMN claimed_until BIGINT NOT NULL DEFAULT 0;
CREATE INDEX debits_owed ON debits (account_id) WHERE state IN (4, 5);

-- The credits and rollbacks that were settled by hand. The taken_time is set if the wallet then took one as well.
CREATE TABLE hand_settlements (
  debit_id   BIGINT PRIMARY KEY,
  time       BIGINT NOT NULL,
  author     TEXT NOT NULL,
  reason     TEXT NOT NULL,
  taken_time BIGINT
);

-- The next dealer to start encrypts the secrets of the tables that there are, and checks their rules.
INSERT INTO settings (name, value) SELECT 'unencrypted', 'true' WHERE EXISTS (SELECT 1 FROM tables);
INSERT INTO settings (name, value) SELECT 'unchecked', 'true' WHERE EXISTS (SELECT 1 FROM tables);
