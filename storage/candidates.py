"""The generation that workers are scoring: who holds each candidate, and what they have told."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from genepool.storage.sql import execute_rows, to_json

MOST_OFFERS = 3

_UNTOLD = "FROM candidates INDEXED BY untold WHERE run = :run AND result IS NULL"
_FREE = f"lease_until < :now AND offers < {MOST_OFFERS}"
_LEASED = "lease_until >= :now"

Candidate = tuple[int, bytes]  # its id and its genome


class Round(NamedTuple):
    """The ids of the generation under way. Ids count up from 0 through the run."""

    first_id: int
    end_id: int


class Result(NamedTuple):
    id: int
    values: bytes  # empty for a failure
    error: str | None = None


class Offer(NamedTuple):
    """What a request asks to lease."""

    most: int
    seconds: float
    key: str | None


class Failure(NamedTuple):
    id: int
    generation: int
    error: str
    genome: bytes


def enlist(db: Database, run: int) -> None:
    """Queue a run for workers."""
    db.execute("INSERT INTO queue (lane, run) VALUES (?1, ?1)", (run,))
    db.execute("INSERT INTO worker_runs (run) VALUES (?)", (run,))


def round_of(db: Database, run: int) -> Round | None:
    """None unless workers score the run and it has not finished."""
    sql = """SELECT first_id, end_id FROM worker_runs
        JOIN queue ON lane = worker_runs.run WHERE worker_runs.run = ?"""
    row = db.execute(sql, (run,)).fetchone()
    return Round(*row) if row else None


def _exists(db: Database, run: int, condition: str) -> bool:
    sql = f"SELECT 1 {_UNTOLD} AND ({condition}) LIMIT 1"
    return db.execute(sql, {"run": run, "now": time.time()}).fetchone() is not None


def any_free(db: Database, run: int) -> bool:
    return _exists(db, run, _FREE)


def is_complete(db: Database, run: int) -> bool:
    """Every candidate is told, or its last lease has run out. Until then a late result counts."""
    return not _exists(db, run, f"{_LEASED} OR offers < {MOST_OFFERS}")


def leased_under(db: Database, run: int, key: str) -> list[Candidate]:
    """What an earlier try of this request leased. Its leases begin again."""
    sql = f"SELECT id {_UNTOLD} AND lease_until > 0 AND request_key = :key"
    ids = [found for (found,) in db.execute(sql, {"run": run, "key": key})]
    return renew(db, run, ids) if ids else []


def lease(db: Database, run: int, offer: Offer) -> list[Candidate]:
    sql = f"""UPDATE candidates SET offers = offers + 1, lease_until = :now + :seconds,
            lease_seconds = :seconds, request_key = :key
        WHERE run = :run AND id IN (SELECT id {_UNTOLD} AND {_FREE} LIMIT :most)
        RETURNING id, genome"""
    values = {"run": run, "now": time.time(), **offer._asdict()}
    return sorted(db.execute(sql, values))


def renew(db: Database, run: int, ids: Collection[int]) -> list[Candidate]:
    sql = """UPDATE candidates SET lease_until = ? + lease_seconds
        WHERE run = ? AND id IN (SELECT value FROM json_each(?)) AND result IS NULL AND offers
        RETURNING id, genome"""
    return sorted(db.execute(sql, (time.time(), run, to_json([*ids]))))


def tell(db: Database, run: int, results: Sequence[Result]) -> None:
    """The first result of each counts."""
    firsts = {result.id: (run, *result) for result in reversed(results)}
    sql = """UPDATE candidates SET result = column3, error = column4 FROM (VALUES {rows})
        WHERE run = column1 AND id = column2 AND result IS NULL"""
    execute_rows(db, sql, [*firsts.values()])


def untold(db: Database, run: int, most: int = -1) -> int:
    """How many have no result, counting no further than `most`."""
    sql = f"SELECT count(*) FROM (SELECT 1 {_UNTOLD} LIMIT :most)"
    return int(db.execute(sql, {"run": run, "most": most}).fetchone()[0])


def told(db: Database, run: int) -> list[Result]:
    sql = "SELECT id, result, error FROM candidates WHERE run = ? AND result IS NOT NULL"
    return [*map(Result._make, db.execute(sql, (run,)))]


def keep_failures(db: Database, run: int, errors: Mapping[int, str]) -> None:
    """Before these candidates are replaced, and their generation is stored."""
    sql = """INSERT INTO failures SELECT run, candidates.id, generations, column3, genome
        FROM (VALUES {rows}) JOIN candidates ON run = column1 AND candidates.id = column2
        JOIN runs ON key = run"""
    execute_rows(db, sql, [(run, *failure) for failure in errors.items()])
    if errors:
        sql = "UPDATE worker_runs SET failures = failures + ? WHERE run = ?"
        db.execute(sql, (len(errors), run))


def next_round(
    db: Database, run: int, genomes: list[bytes], offer: Offer | None
) -> list[Candidate]:
    """Put new candidates in place of the last generation's. Return those leased to the `offer`."""
    db.execute("DELETE FROM candidates WHERE run = ?", (run,))
    sql = """UPDATE worker_runs SET first_id = end_id, end_id = end_id + ? WHERE run = ?
        RETURNING first_id"""
    [(first,)] = db.execute(sql, (len(genomes), run)).fetchall()
    offer, count = offer or Offer(0, 0, None), len(genomes)
    # Cutting up one blob takes half the time of binding each row's values.
    sql = """WITH places (at) AS (SELECT 0 UNION ALL SELECT at + 1 FROM places LIMIT :count)
        INSERT INTO candidates (run, id, genome, offers, lease_until, lease_seconds, request_key)
        SELECT :run, :first + at, substr(:genomes, at * :width + 1, :width),
            at < :most, iif(at < :most, :now + :seconds, 0), :seconds, iif(at < :most, :key, NULL)
        FROM places"""
    if genomes:
        rows = {"count": count, "genomes": b"".join(genomes), "width": len(genomes[0])}
        db.execute(sql, {"run": run, "first": first, "now": time.time(), **rows, **offer._asdict()})
    return [*enumerate(genomes[: offer.most], first)]


def counts(db: Database, run_id: str) -> dict[str, int] | None:
    """How many candidates are free, leased and failed, or None unless workers score the run."""
    sql = f"""SELECT count(*) FILTER (WHERE result IS NULL AND {_FREE}),
            count(*) FILTER (WHERE result IS NULL AND {_LEASED}), failures + count(candidates.error)
        FROM runs JOIN worker_runs ON worker_runs.run = key
        LEFT JOIN candidates ON candidates.run = key WHERE runs.id = :id GROUP BY key"""
    row = db.execute(sql, {"id": run_id, "now": time.time()}).fetchone()
    return dict(zip(("free", "leased", "failed"), row, strict=True)) if row else None


def failures(db: Database, run: int, start: int, limit: int) -> list[Failure]:
    """From the id `start` on, those of the generation under way too."""
    sql = """SELECT id, generation, error, genome FROM failures WHERE run = ?1 AND id >= ?2
        UNION ALL SELECT candidates.id, generations, candidates.error, genome
        FROM candidates JOIN runs ON key = run
        WHERE run = ?1 AND candidates.id >= ?2 AND candidates.error IS NOT NULL
        ORDER BY 1 LIMIT ?3"""
    return [Failure(*row) for row in db.execute(sql, (run, start, limit))]
