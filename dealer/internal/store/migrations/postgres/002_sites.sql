-- +goose Up
-- Who sits where. For a store that has tables already, the next dealer to start fills it in.
CREATE TABLE seats (
  account_id TEXT COLLATE "C" NOT NULL,
  table_id   TEXT COLLATE "C" NOT NULL,
  PRIMARY KEY (account_id, table_id)
);
INSERT INTO settings (name, value) SELECT 'upgraded', 'true' WHERE EXISTS (SELECT 1 FROM tables);

-- What players were told while they held no hand, which no round of theirs would lead to.
CREATE TABLE notices (
  account_id TEXT COLLATE "C" NOT NULL,
  time       BIGINT NOT NULL,
  table_id   TEXT COLLATE "C" NOT NULL,
  sequence   BIGINT NOT NULL,
  round      BIGINT NOT NULL,
  body       BYTEA NOT NULL,
  PRIMARY KEY (account_id, time, table_id, sequence)
);

-- A debit's postings have the table_id '$wallet' and its id as the sequence; its credit's, that id negated.
CREATE TABLE debits (
  id              BIGINT PRIMARY KEY,
  state           BIGINT NOT NULL,
  account_id      TEXT COLLATE "C" NOT NULL,
  request         BYTEA,
  sends           BIGINT NOT NULL DEFAULT 1,
  table_id        TEXT COLLATE "C" NOT NULL,
  game            TEXT NOT NULL,
  round           BIGINT NOT NULL,
  amount          BIGINT NOT NULL,
  credit          BIGINT NOT NULL DEFAULT 0,
  staked_sequence BIGINT NOT NULL DEFAULT 0,
  closed_sequence BIGINT NOT NULL DEFAULT 0,
  owed_time       BIGINT NOT NULL DEFAULT 0,
  due             BIGINT,
  failures        BIGINT NOT NULL DEFAULT 0,
  last_error      TEXT NOT NULL DEFAULT '',
  UNIQUE (account_id, request)
);
CREATE INDEX debits_by_due ON debits (due) WHERE due IS NOT NULL;
CREATE INDEX debits_by_entry ON debits (table_id, staked_sequence) WHERE staked_sequence > 0;
CREATE INDEX debits_in_play ON debits (account_id, table_id) WHERE state = 3;

CREATE TABLE launches (
  hash        BYTEA PRIMARY KEY,
  account_id  TEXT COLLATE "C" NOT NULL,
  table_id    TEXT COLLATE "C" NOT NULL,
  return_url  TEXT NOT NULL,
  expire_time BIGINT NOT NULL
);
CREATE INDEX launches_by_expiry ON launches (expire_time);

-- The endings of sessions. The transfer_id is null until one is over, 0 if it paid nothing out, and -1 if it was called off.
CREATE TABLE endings (
  account_id  TEXT COLLATE "C" NOT NULL,
  request_id  TEXT COLLATE "C" NOT NULL,
  reference   TEXT NOT NULL,
  author      TEXT NOT NULL,
  transfer_id BIGINT,
  PRIMARY KEY (account_id, request_id)
);
CREATE INDEX endings_waiting ON endings (account_id) WHERE transfer_id IS NULL;

-- The feed. As in postings, a transfer has an empty table_id and its id as the sequence.
CREATE TABLE events (
  number     BIGINT PRIMARY KEY,
  kind       BIGINT NOT NULL,
  time       BIGINT NOT NULL,
  account_id TEXT COLLATE "C" NOT NULL,
  cents      BIGINT NOT NULL,
  stake      BIGINT NOT NULL,
  table_id   TEXT COLLATE "C" NOT NULL,
  sequence   BIGINT NOT NULL,
  round      BIGINT NOT NULL,
  game       TEXT NOT NULL
);

-- How far each table is in the feed, and the batch that took it there.
CREATE TABLE fed_tables (
  table_id TEXT COLLATE "C" PRIMARY KEY,
  sequence BIGINT NOT NULL,
  batch    BIGINT NOT NULL
);
INSERT INTO settings (name, value) VALUES ('feed_batch', '0');
ALTER TABLE transfers ADD COLUMN fed BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX transfers_unfed ON transfers (id) WHERE NOT fed;
CREATE INDEX transfers_adjustments ON transfers (create_time) WHERE kind = 3;
