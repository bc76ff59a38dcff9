"""The generation that workers are scoring: who holds each candidate, and what they have told."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from genepool.storage.sql import execute_rows, to_json

MOST_OFFERS = 3

_UNTOLD = "FROM candidates INDEXED BY untold WHERE run = :run AND result IS NULL"
_FREE = f"lease_until < :now AND offers < {MOST_OFFERS}"
_LEASED = "lease_until >= :now"
_LEASE = "offers, lease_until, lease_seconds, request_key"
_STANDS_FOR = "iif(bundle IS NULL, 1, end_id - first_id)"  # how many candidates a row does

Candidate = tuple[int, bytes]  # its id and its genome
Result = bytes | str  # little-endian doubles, or why it failed


class Round(NamedTuple):
    """The ids of the generation under way. Ids count up from 0 through the run."""

    first_id: int
    end_id: int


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


def _unbundle(db: Database, run: int) -> None:
    """Give each candidate a row of its own, before one is treated differently from the others."""
    sql = "SELECT first_id, end_id, bundle FROM worker_runs WHERE run = ? AND bundle IS NOT NULL"
    for first, end, genomes in db.execute(sql, (run,)).fetchall():
        # Cutting up one blob takes half the time of binding each row's values.
        sql = f"""WITH places (at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM places LIMIT :others)
            INSERT INTO candidates (run, id, genome, {_LEASE})
            SELECT run, id + at, substr(:genomes, at * length(genome) + 1, length(genome)), {_LEASE}
            FROM candidates CROSS JOIN places WHERE run = :run AND id = :first"""
        db.execute(sql, {"run": run, "first": first, "others": end - first - 1, "genomes": genomes})
        db.execute("UPDATE worker_runs SET bundle = NULL WHERE run = ?", (run,))


def leased_under(db: Database, run: int, key: str) -> list[Candidate]:
    """What an earlier try of this request leased. Its leases begin again."""
    _unbundle(db, run)
    sql = f"SELECT id {_UNTOLD} AND lease_until > 0 AND request_key = :key"
    ids = [found for (found,) in db.execute(sql, {"run": run, "key": key})]
    return renew(db, run, ids) if ids else []


def lease(db: Database, run: int, offer: Offer) -> list[Candidate]:
    _unbundle(db, run)
    sql = f"""UPDATE candidates SET offers = offers + 1, lease_until = :now + :seconds,
            lease_seconds = :seconds, request_key = :key
        WHERE run = :run AND id IN (SELECT id {_UNTOLD} AND {_FREE} LIMIT :most)
        RETURNING id, genome"""
    values = {"run": run, "now": time.time(), **offer._asdict()}
    return sorted(db.execute(sql, values))


def renew(db: Database, run: int, ids: Collection[int]) -> list[Candidate]:
    _unbundle(db, run)
    sql = """UPDATE candidates SET lease_until = ? + lease_seconds
        WHERE run = ? AND id IN (SELECT value FROM json_each(?)) AND result IS NULL AND offers
        RETURNING id, genome"""
    return sorted(db.execute(sql, (time.time(), run, to_json([*ids]))))


def tell(db: Database, run: int, results: Mapping[int, Result]) -> None:
    """The first result of each counts."""
    _unbundle(db, run)
    rows = [
        (run, number, *((b"", result) if isinstance(result, str) else (result, None)))
        for number, result in results.items()
    ]
    sql = """UPDATE candidates SET result = column3, error = column4 FROM (VALUES {rows})
        WHERE run = column1 AND id = column2 AND result IS NULL"""
    execute_rows(db, sql, rows)


def untold(db: Database, run: int, most: int = -1) -> int:
    """How many have no result, counting no more rows than `most`."""
    sql = f"""SELECT (SELECT count(*) FROM (SELECT 1 {_UNTOLD} LIMIT :most)) * {_STANDS_FOR}
        FROM worker_runs WHERE run = :run"""
    return sum(count for (count,) in db.execute(sql, {"run": run, "most": most}))


def told(db: Database, run: int) -> dict[int, Result]:
    sql = "SELECT id, coalesce(error, result) FROM candidates WHERE run = ? AND result IS NOT NULL"
    return dict(db.execute(sql, (run,)).fetchall())


def keep_failures(db: Database, run: int, errors: Mapping[int, str]) -> None:
    """Before these candidates are replaced, and their generation is stored."""
    if not errors:
        return
    _unbundle(db, run)
    sql = """INSERT INTO failures SELECT run, candidates.id, generations, column3, genome
        FROM (VALUES {rows}) JOIN candidates ON run = column1 AND candidates.id = column2
        JOIN runs ON key = run"""
    execute_rows(db, sql, [(run, *failure) for failure in errors.items()])
    db.execute("UPDATE worker_runs SET failures = failures + ? WHERE run = ?", (len(errors), run))


def next_round(
    db: Database, run: int, genomes: list[bytes], offer: Offer | None
) -> list[Candidate]:
    """Put new candidates in place of the last generation's. Return those leased to the `offer`."""
    db.execute("DELETE FROM candidates WHERE run = ?", (run,))
    sql = """UPDATE worker_runs SET first_id = end_id, end_id = end_id + ?, bundle = ?
        WHERE run = ? RETURNING first_id"""
    [(first,)] = db.execute(sql, (len(genomes), b"".join(genomes) or None, run)).fetchall()
    if not genomes:
        return []
    sql = f"INSERT INTO candidates (run, id, genome, {_LEASE}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    if offer and offer.most >= len(genomes):
        held = 1, time.time() + offer.seconds, offer.seconds, offer.key
        db.execute(sql, (run, first, genomes[0], *held))
        return [*enumerate(genomes, first)]
    db.execute(sql, (run, first, genomes[0], 0, 0, 0, None))
    return lease(db, run, offer) if offer else []


def counts(db: Database, run_id: str) -> dict[str, int] | None:
    """How many candidates are free, leased and failed, or None unless workers score the run."""
    sql = f"""SELECT count(*) FILTER (WHERE result IS NULL AND {_FREE}) * {_STANDS_FOR},
            count(*) FILTER (WHERE result IS NULL AND {_LEASED}) * {_STANDS_FOR},
            failures + count(candidates.error)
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
