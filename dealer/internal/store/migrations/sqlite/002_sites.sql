-- +goose Up
-- Who sits where. For a store that has tables already, the next dealer to start fills it in.
CREATE TABLE seats (
  account_id TEXT NOT NULL,
  table_id   TEXT NOT NULL,
  PRIMARY KEY (account_id, table_id)
) STRICT, WITHOUT ROWID;
INSERT INTO settings (name, value) SELECT 'upgraded', 'true' WHERE EXISTS (SELECT 1 FROM tables);

-- What players were told while they held no hand, which no round of theirs would lead to.
CREATE TABLE notices (
  account_id TEXT NOT NULL,
  time       INTEGER NOT NULL,
  table_id   TEXT NOT NULL,
  sequence   INTEGER NOT NULL,
  round      INTEGER NOT NULL,
  body       BLOB NOT NULL,
  PRIMARY KEY (account_id, time, table_id, sequence)
) STRICT, WITHOUT ROWID;

-- A debit's postings have the table_id '$wallet' and its id as the sequence; its credit's, that id negated.
CREATE TABLE debits (
  id              INTEGER PRIMARY KEY,
  state           INTEGER NOT NULL,
  account_id      TEXT NOT NULL,
  request         BLOB,
  sends           INTEGER NOT NULL DEFAULT 1,
  table_id        TEXT NOT NULL,
  game            TEXT NOT NULL,
  round           INTEGER NOT NULL,
  amount          INTEGER NOT NULL,
  credit          INTEGER NOT NULL DEFAULT 0,
  staked_sequence INTEGER NOT NULL DEFAULT 0,
  closed_sequence INTEGER NOT NULL DEFAULT 0,
  owed_time       INTEGER NOT NULL DEFAULT 0,
  due             INTEGER,
  failures        INTEGER NOT NULL DEFAULT 0,
  last_error      TEXT NOT NULL DEFAULT '',
  UNIQUE (account_id, request)
) STRICT;
CREATE INDEX debits_by_due ON debits (due) WHERE due IS NOT NULL;
CREATE INDEX debits_by_entry ON debits (table_id, staked_sequence) WHERE staked_sequence > 0;
CREATE INDEX debits_in_play ON debits (account_id, table_id) WHERE state = 3;

CREATE TABLE launches (
  hash        BLOB PRIMARY KEY,
  account_id  TEXT NOT NULL,
  table_id    TEXT NOT NULL,
  return_url  TEXT NOT NULL,
  expire_time INTEGER NOT NULL
) STRICT;
CREATE INDEX launches_by_expiry ON launches (expire_time);

-- The endings of sessions. The transfer_id is null until one is over, 0 if it paid nothing out, and -1 if it was called off.
CREATE TABLE endings (
  account_id  TEXT NOT NULL,
  request_id  TEXT NOT NULL,
  reference   TEXT NOT NULL,
  author      TEXT NOT NULL,
  transfer_id INTEGER,
  PRIMARY KEY (account_id, request_id)
) STRICT;
CREATE INDEX endings_waiting ON endings (account_id) WHERE transfer_id IS NULL;

-- The feed. As in postings, a transfer has an empty table_id and its id as the sequence.
CREATE TABLE events (
  number     INTEGER PRIMARY KEY,
  kind       INTEGER NOT NULL,
  time       INTEGER NOT NULL,
  account_id TEXT NOT NULL,
  cents      INTEGER NOT NULL,
  stake      INTEGER NOT NULL,
  table_id   TEXT NOT NULL,
  sequence   INTEGER NOT NULL,
  round      INTEGER NOT NULL,
  game       TEXT NOT NULL
) STRICT;

-- How far each table is in the feed, and the batch that took it there.
CREATE TABLE fed_tables (
  table_id TEXT PRIMARY KEY,
  sequence INTEGER NOT NULL,
  batch    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO settings (name, value) VALUES ('feed_batch', '0');
ALTER TABLE transfers ADD COLUMN fed INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX transfers_unfed ON transfers (id) WHERE NOT fed;
CREATE INDEX transfers_adjustments ON transfers (create_time) WHERE kind = 3;
