-- Detent's tables on SQLite. Times are epoch milliseconds on the workflow's clock.

CREATE TABLE IF NOT EXISTS detent_schema (
    version INTEGER PRIMARY KEY
);

-- stamp is drawn afresh by each write. entered maps each active state to the time since which it has been active.
CREATE TABLE IF NOT EXISTS detent_instance (
    workflow    TEXT NOT NULL,
    id          TEXT NOT NULL,
    version     INTEGER NOT NULL,
    revision    BIGINT NOT NULL,
    stamp       BIGINT NOT NULL,
    snapshot    TEXT NOT NULL,
    entered     TEXT NOT NULL,
    finished_at BIGINT,
    PRIMARY KEY (workflow, id)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS detent_instance_finished ON detent_instance (workflow, finished_at)
    WHERE finished_at IS NOT NULL;

-- A row for each active state of each instance, enclosing states included.
CREATE TABLE IF NOT EXISTS detent_state (
    workflow   TEXT NOT NULL,
    state      TEXT NOT NULL,
    entered_at BIGINT NOT NULL,
    id         TEXT NOT NULL,
    PRIMARY KEY (workflow, state, entered_at, id)
) WITHOUT ROWID;

-- A row for each revision.
CREATE TABLE IF NOT EXISTS detent_history (
    workflow    TEXT NOT NULL,
    id          TEXT NOT NULL,
    revision    BIGINT NOT NULL,
    stamp       BIGINT NOT NULL,
    happened_at BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    detail      TEXT NOT NULL,
    PRIMARY KEY (workflow, id, revision)
) WITHOUT ROWID;

-- The first outcome of each event that came with an idempotency key.
CREATE TABLE IF NOT EXISTS detent_outcome (
    workflow  TEXT NOT NULL,
    id        TEXT NOT NULL,
    event_key TEXT NOT NULL,
    outcome   TEXT NOT NULL,
    PRIMARY KEY (workflow, id, event_key)
) WITHOUT ROWID;

-- Deadlines, attempts at tasks, and the outbox. While a row is claimed, due_at is the end of its lease.
-- It is null for a row that is parked, and for a message that waits behind a parked one.
CREATE TABLE IF NOT EXISTS detent_work (
    workflow  TEXT NOT NULL,
    id        TEXT NOT NULL,
    kind      TEXT NOT NULL,
    item      TEXT NOT NULL,
    name      TEXT NOT NULL,
    version   INTEGER NOT NULL,
    snapshot  TEXT NOT NULL,
    due_at    BIGINT,
    owner     BIGINT,
    tries     INTEGER NOT NULL DEFAULT 0,
    error     TEXT,
    parked_at BIGINT,
    PRIMARY KEY (workflow, id, kind, item)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS detent_work_due ON detent_work (workflow, kind, due_at) WHERE due_at IS NOT NULL;

CREATE INDEX IF NOT EXISTS detent_work_parked ON detent_work (workflow, id, kind, item) WHERE parked_at IS NOT NULL;

INSERT INTO detent_schema (version) VALUES (1) ON CONFLICT DO NOTHING;
