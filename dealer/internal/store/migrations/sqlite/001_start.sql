-- Times are microseconds since 1970. Kinds and roles are the numbers in the protos.
-- +goose Up
CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE accounts (
  id          TEXT PRIMARY KEY,
  kind        INTEGER NOT NULL,
  name        TEXT NOT NULL,
  external_id TEXT UNIQUE,
  suspended   INTEGER NOT NULL DEFAULT FALSE,
  balance     INTEGER NOT NULL DEFAULT 0,
  create_time INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tokens (
  id          TEXT PRIMARY KEY,
  hash        BLOB NOT NULL UNIQUE,
  role        INTEGER NOT NULL,
  account_id  TEXT NOT NULL,
  label       TEXT NOT NULL,
  create_time INTEGER NOT NULL,
  expire_time INTEGER,
  revoked     INTEGER NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX tokens_by_account ON tokens (account_id, id);

CREATE TABLE transfers (
  id          INTEGER PRIMARY KEY,
  account_id  TEXT NOT NULL,
  kind        INTEGER NOT NULL,
  amount      INTEGER NOT NULL,
  reference   TEXT NOT NULL,
  reason      TEXT NOT NULL,
  author      TEXT NOT NULL,
  create_time INTEGER NOT NULL
) STRICT;
CREATE INDEX transfers_by_account ON transfers (account_id, id);

-- Here and in requests, a transfer has an empty table_id and its id as the sequence.
CREATE TABLE postings (
  table_id   TEXT NOT NULL,
  sequence   INTEGER NOT NULL,
  account_id TEXT NOT NULL,
  round      INTEGER NOT NULL,
  cents      INTEGER NOT NULL,
  time       INTEGER NOT NULL,
  PRIMARY KEY (table_id, sequence, account_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX postings_by_account ON postings (account_id, time, table_id, sequence);

CREATE TABLE requests (
  scope    TEXT NOT NULL,
  id       TEXT NOT NULL,
  hash     BLOB NOT NULL,
  table_id TEXT NOT NULL,
  sequence INTEGER NOT NULL,
  -- The id comes first, so that ids which start with the time are added at one end.
  PRIMARY KEY (id, scope)
) STRICT, WITHOUT ROWID;

CREATE TABLE ways (
  name        TEXT PRIMARY KEY,
  description TEXT NOT NULL,
  source      BLOB NOT NULL,
  compiled    BLOB NOT NULL
) STRICT;

CREATE TABLE rules (
  digest BLOB PRIMARY KEY,
  body   BLOB NOT NULL
) STRICT;

CREATE TABLE tables (
  id       TEXT PRIMARY KEY,
  sequence INTEGER NOT NULL,
  due      INTEGER,
  round    INTEGER NOT NULL,
  opened   INTEGER NOT NULL,
  rules    BLOB NOT NULL,
  listing  BLOB NOT NULL
) STRICT;
CREATE INDEX tables_by_due ON tables (due) WHERE due IS NOT NULL;

CREATE TABLE entries (
  table_id TEXT NOT NULL,
  sequence INTEGER NOT NULL,
  body     BLOB NOT NULL,
  beside   BLOB,
  seed     BLOB,
  PRIMARY KEY (table_id, sequence)
) STRICT;

CREATE TABLE rounds (
  table_id       TEXT NOT NULL,
  round          INTEGER NOT NULL,
  first_sequence INTEGER NOT NULL,
  last_sequence  INTEGER NOT NULL,
  end_time       INTEGER NOT NULL,
  rules          BLOB NOT NULL,
  players        BLOB NOT NULL,
  hashes         BLOB NOT NULL,
  checkpoint     TEXT NOT NULL,
  PRIMARY KEY (table_id, round)
) STRICT;

CREATE TABLE history (
  account_id TEXT NOT NULL,
  end_time   INTEGER NOT NULL,
  table_id   TEXT NOT NULL,
  round      INTEGER NOT NULL,
  PRIMARY KEY (account_id, end_time, table_id, round)
) STRICT, WITHOUT ROWID;
