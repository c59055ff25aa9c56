-- Times are microseconds since 1970. Kinds and roles are the numbers in the protos.
-- Ids sort by their bytes, as they do in Go and in SQLite.
-- +goose Up
CREATE TABLE settings (
  name  TEXT COLLATE "C" PRIMARY KEY,
  value TEXT NOT NULL
);

CREATE TABLE accounts (
  id          TEXT COLLATE "C" PRIMARY KEY,
  kind        BIGINT NOT NULL,
  name        TEXT NOT NULL,
  external_id TEXT UNIQUE,
  suspended   BOOLEAN NOT NULL DEFAULT FALSE,
  balance     BIGINT NOT NULL DEFAULT 0,
  create_time BIGINT NOT NULL
);

CREATE TABLE tokens (
  id          TEXT COLLATE "C" PRIMARY KEY,
  hash        BYTEA NOT NULL UNIQUE,
  role        BIGINT NOT NULL,
  account_id  TEXT COLLATE "C" NOT NULL,
  label       TEXT NOT NULL,
  create_time BIGINT NOT NULL,
  expire_time BIGINT,
  revoked     BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX tokens_by_account ON tokens (account_id, id);

CREATE TABLE transfers (
  id          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  account_id  TEXT COLLATE "C" NOT NULL,
  kind        BIGINT NOT NULL,
  amount      BIGINT NOT NULL,
  reference   TEXT NOT NULL,
  reason      TEXT NOT NULL,
  author      TEXT NOT NULL,
  create_time BIGINT NOT NULL
);
CREATE INDEX transfers_by_account ON transfers (account_id, id);

-- Here and in requests, a transfer has an empty table_id and its id as the sequence.
CREATE TABLE postings (
  table_id   TEXT COLLATE "C" NOT NULL,
  sequence   BIGINT NOT NULL,
  account_id TEXT COLLATE "C" NOT NULL,
  round      BIGINT NOT NULL,
  cents      BIGINT NOT NULL,
  time       BIGINT NOT NULL,
  PRIMARY KEY (table_id, sequence, account_id)
);
CREATE INDEX postings_by_account ON postings (account_id, time, table_id, sequence);

CREATE TABLE requests (
  scope    TEXT COLLATE "C" NOT NULL,
  id       TEXT COLLATE "C" NOT NULL,
  hash     BYTEA NOT NULL,
  table_id TEXT COLLATE "C" NOT NULL,
  sequence BIGINT NOT NULL,
  -- The id comes first, so that ids which start with the time are added at one end.
  PRIMARY KEY (id, scope)
);

CREATE TABLE ways (
  name        TEXT COLLATE "C" PRIMARY KEY,
  description TEXT NOT NULL,
  source      BYTEA NOT NULL,
  compiled    BYTEA NOT NULL
);

CREATE TABLE rules (
  digest BYTEA PRIMARY KEY,
  body   BYTEA NOT NULL
);

CREATE TABLE tables (
  id       TEXT COLLATE "C" PRIMARY KEY,
  sequence BIGINT NOT NULL,
  due      BIGINT,
  round    BIGINT NOT NULL,
  opened   BIGINT NOT NULL,
  rules    BYTEA NOT NULL,
  listing  BYTEA NOT NULL
);
CREATE INDEX tables_by_due ON tables (due) WHERE due IS NOT NULL;

CREATE TABLE entries (
  table_id TEXT COLLATE "C" NOT NULL,
  sequence BIGINT NOT NULL,
  body     BYTEA NOT NULL,
  beside   BYTEA,
  seed     BYTEA,
  PRIMARY KEY (table_id, sequence)
);

CREATE TABLE rounds (
  table_id       TEXT COLLATE "C" NOT NULL,
  round          BIGINT NOT NULL,
  first_sequence BIGINT NOT NULL,
  last_sequence  BIGINT NOT NULL,
  end_time       BIGINT NOT NULL,
  rules          BYTEA NOT NULL,
  players        BYTEA NOT NULL,
  hashes         BYTEA NOT NULL,
  checkpoint     TEXT NOT NULL,
  PRIMARY KEY (table_id, round)
);

CREATE TABLE history (
  account_id TEXT COLLATE "C" NOT NULL,
  end_time   BIGINT NOT NULL,
  table_id   TEXT COLLATE "C" NOT NULL,
  round      BIGINT NOT NULL,
  PRIMARY KEY (account_id, end_time, table_id, round)
);
