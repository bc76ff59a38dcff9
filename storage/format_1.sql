-- Storage format 1. docs/storage.md explains it. A released format never changes: add a migration.

-- One row: microseconds since 1970, raised by every use, so that no two events tie;
-- and the most ticks that any run has taken from its creation to its finish.
CREATE TABLE clock (tick INTEGER NOT NULL, longest_life INTEGER NOT NULL);
INSERT INTO clock VALUES (0, 0);

-- The bulky parts of specs, as JSON, once however many runs share them.
CREATE TABLE inputs (
    digest TEXT PRIMARY KEY,
    spelling TEXT NOT NULL,
    analysis TEXT NOT NULL,
    problem TEXT NOT NULL,
    initial_population TEXT
);

CREATE TABLE sweeps (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    name TEXT,
    seeds INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    finished_at TEXT,
    spec TEXT NOT NULL,
    grid TEXT NOT NULL
);

CREATE TABLE runs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    deleted INTEGER NOT NULL DEFAULT 0,
    type TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'queued',
    stop_reason TEXT,
    solved INTEGER NOT NULL DEFAULT 0,
    best_fitness REAL,
    generations INTEGER NOT NULL DEFAULT 0,
    evaluations INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    history_bytes INTEGER NOT NULL DEFAULT 0,
    engine_version INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    started_at TEXT,
    finished_at TEXT,
    created_tick INTEGER NOT NULL,
    finished_tick INTEGER,
    parent_id TEXT,
    sweep_id TEXT,
    cell INTEGER,
    error TEXT,
    input TEXT NOT NULL REFERENCES inputs (digest),
    labels TEXT NOT NULL,
    spec TEXT NOT NULL,
    best TEXT
);
CREATE INDEX runs_by_input ON runs (input);
CREATE INDEX runs_to_purge ON runs (key) WHERE deleted;

-- The bulky fields of a run's best solution.
CREATE TABLE solutions (run INTEGER PRIMARY KEY REFERENCES runs (key), details TEXT NOT NULL);

CREATE TABLE generations (
    run INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    best_fitness REAL NOT NULL,
    mean_fitness REAL NOT NULL,
    worst_fitness REAL NOT NULL,
    std_fitness REAL NOT NULL,
    "distinct" INTEGER NOT NULL,
    evaluations INTEGER NOT NULL,
    PRIMARY KEY (run, generation)
) WITHOUT ROWID;

-- A generation's best genome, which holds until the run's next row here.
-- It has rowids, or every search would have to read the long genomes that it passes.
CREATE TABLE champions (
    run INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    improved INTEGER NOT NULL,
    genome TEXT NOT NULL,
    UNIQUE (run, generation)
);
CREATE INDEX improvements ON champions (run, generation) WHERE improved;

CREATE VIEW history AS
SELECT generations.*, (
    SELECT genome FROM champions
    WHERE champions.run = generations.run AND champions.generation <= generations.generation
    ORDER BY champions.generation DESC LIMIT 1
) AS best_genome
FROM generations;

-- Every individual of `generations` generations from `generation` on.
CREATE TABLE populations (
    run INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    generations INTEGER NOT NULL,
    block BLOB NOT NULL,
    UNIQUE (run, generation)
);

-- A run appears once for each of its labels: '' and one each for its name, tags and sweep.
-- Any filter is then a few ranges of one of these two indexes.
CREATE TABLE listings (
    label TEXT NOT NULL,
    status TEXT NOT NULL,
    type TEXT NOT NULL,
    solved INTEGER NOT NULL,
    created_tick INTEGER NOT NULL,
    finished_tick INTEGER,
    run INTEGER NOT NULL,
    PRIMARY KEY (label, status, type, solved, created_tick)
) WITHOUT ROWID;
CREATE INDEX listings_by_finish ON listings (label, status, type, solved, finished_tick, run)
WHERE finished_tick IS NOT NULL;

CREATE TRIGGER list_run AFTER INSERT ON runs BEGIN
    INSERT INTO listings
    SELECT value, new.status, new.type, new.solved, new.created_tick, new.finished_tick, new.key
    FROM json_each(new.labels);
END;

CREATE TRIGGER relist_run AFTER UPDATE OF status, solved, deleted ON runs
WHEN (old.status, old.solved, old.deleted) <> (new.status, new.solved, new.deleted) BEGIN
    DELETE FROM listings
    WHERE label IN (SELECT value FROM json_each(old.labels)) AND status = old.status
        AND type = old.type AND solved = old.solved AND created_tick = old.created_tick;
    INSERT INTO listings
    SELECT value, new.status, new.type, new.solved, new.created_tick, new.finished_tick, new.key
    FROM json_each(new.labels) WHERE NOT new.deleted;
END;

-- Lanes take turns. A single run's lane is its key, and a sweep's is minus its key.
CREATE TABLE lanes (lane INTEGER PRIMARY KEY, turn INTEGER NOT NULL, batch INTEGER NOT NULL);
CREATE INDEX lanes_by_turn ON lanes (turn);

-- The unfinished runs. `lease_until` is 0 while nobody holds one.
CREATE TABLE queue (
    lane INTEGER NOT NULL,
    run INTEGER NOT NULL,
    attempt INTEGER NOT NULL DEFAULT 0,
    lease_until REAL NOT NULL DEFAULT 0,
    strikes INTEGER NOT NULL DEFAULT 0,  -- crashes since it last made progress
    short_turns INTEGER NOT NULL DEFAULT 0,  -- still to come, after a crash
    PRIMARY KEY (lane, run)
) WITHOUT ROWID;
CREATE INDEX leases ON queue (attempt, lease_until, strikes) WHERE lease_until > 0;

CREATE TABLE checkpoints (run INTEGER PRIMARY KEY REFERENCES runs (key), state BLOB NOT NULL);
