-- Storage format 2: runs of users' own problems. A released format never changes: add a migration.

-- A generation in which every candidate failed has no statistics, so they may now be null.
DROP VIEW history;
ALTER TABLE generations RENAME TO generations_of_format_1;
CREATE TABLE generations (
    run INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    best_fitness REAL,
    mean_fitness REAL,
    worst_fitness REAL,
    std_fitness REAL,
    "distinct" INTEGER NOT NULL,
    evaluations INTEGER NOT NULL,
    PRIMARY KEY (run, generation)
) WITHOUT ROWID;
INSERT INTO generations SELECT * FROM generations_of_format_1;
DROP TABLE generations_of_format_1;

CREATE VIEW history AS
SELECT generations.*, (
    SELECT genome FROM champions
    WHERE champions.run = generations.run AND champions.generation <= generations.generation
    ORDER BY champions.generation DESC LIMIT 1
) AS best_genome
FROM generations;

-- The feasible solutions that nothing beats, as a block of one generation.
CREATE TABLE fronts (run INTEGER PRIMARY KEY REFERENCES runs (key), block BLOB NOT NULL);

-- A row for each run that workers score. It is in the queue but has no lane, so no runner takes it.
-- The generation under way has the candidates from `first_id` up to, but not including, `end_id`.
-- While all are free, or one request holds them all, their genomes may be in `bundle`. The first
-- one's row in `candidates` then stands for every one.
CREATE TABLE worker_runs (
    run INTEGER PRIMARY KEY REFERENCES runs (key),
    first_id INTEGER NOT NULL DEFAULT 0,
    end_id INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    bundle BLOB
);

-- That generation's candidates. `result` is little-endian doubles, and empty for a failure.
CREATE TABLE candidates (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    offers INTEGER NOT NULL DEFAULT 0,
    lease_until REAL NOT NULL DEFAULT 0,
    lease_seconds REAL NOT NULL DEFAULT 0,
    request_key TEXT,  -- the Idempotency-Key of the request that leased it
    result BLOB,
    error TEXT,
    genome BLOB NOT NULL,
    PRIMARY KEY (run, id)
) WITHOUT ROWID;
CREATE INDEX untold ON candidates (run, lease_until, offers, request_key) WHERE result IS NULL;

-- Why candidates of finished generations failed.
CREATE TABLE failures (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    error TEXT NOT NULL,
    genome BLOB NOT NULL,
    UNIQUE (run, id)
);

-- The parents and the making of each individual in the same row of `populations`.
CREATE TABLE births (
    run INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    generations INTEGER NOT NULL,
    block BLOB NOT NULL,
    UNIQUE (run, generation)
);

-- The runs of sweeps are listed under 'in_sweep', and only the others under ''.
UPDATE runs SET labels = json_replace(labels, '$[0]', 'in_sweep') WHERE sweep_id IS NOT NULL;
UPDATE listings SET label = 'in_sweep'
WHERE label = '' AND (SELECT sweep_id FROM runs WHERE key = run) IS NOT NULL;

-- The tick of the latest finish, which is all that those who wait for the next one need to watch.
ALTER TABLE clock ADD COLUMN last_finish INTEGER NOT NULL DEFAULT 0;
UPDATE clock SET last_finish = (SELECT coalesce(max(finished_tick), 0) FROM runs);

-- The words in the name and tags that `runs` runs share, each after a space. Their keys count up
-- from `run`, and their `created_tick` from `tick`. So a whole sweep usually has one row.
CREATE TABLE captions (
    tick INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    words TEXT NOT NULL
);

-- With an index for each length of prefix, a search reads no more matches than it needs.
CREATE VIRTUAL TABLE caption_index USING fts5 (
    words, content = captions, content_rowid = tick, tokenize = ascii, detail = none,
    columnsize = 0, prefix = '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24'
);
