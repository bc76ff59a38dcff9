"""Sweeps. Their runs are ordinary ones that name the sweep and a cell of its grid."""

from typing import Any, NamedTuple

import orjson
from sqlite_utils import Database

from storage import clock, listings, runs
from storage.sql import to_json

Sweep = dict[str, Any]

_BRIEF = "key, id, status, name, seeds, created_at, finished_at"


class Outcome(NamedTuple):
    """A completed run, as far as a sweep's results care."""

    cell: int
    solved: bool
    stop_reason: str
    generations: int
    evaluations: int
    best_fitness: float


def insert(db: Database, spec: dict[str, Any], grid: dict[str, Any], seeds: int) -> tuple[int, str]:
    """Return the new sweep's key and id."""
    (tick,) = clock.ticks(db)
    sweep_id = clock.new_id(tick)
    cursor = db.execute(
        """INSERT INTO sweeps (id, status, name, seeds, created_at, spec, grid)
        VALUES (?, 'queued', ?, ?, ?, ?, ?)""",
        (sweep_id, spec.get("name"), seeds, clock.timestamp(tick), to_json(spec), to_json(grid)),
    )
    return int(cursor.lastrowid or 0), sweep_id


def lane(db: Database, sweep_id: str) -> int | None:
    row = db.execute("SELECT -key FROM sweeps WHERE id = ?", (sweep_id,)).fetchone()
    return int(row[0]) if row else None


def _with_progress(db: Database, sweep: Sweep) -> Sweep:
    counts = listings.count_by_status(db, runs.label("sweep_id", sweep["id"]))
    del sweep["key"]
    return sweep | {"progress": {"total": sum(counts.values())} | counts}


def get(db: Database, sweep_id: str) -> Sweep | None:
    for sweep in list(db.table("sweeps").rows_where("id = ?", [sweep_id])):
        parsed = {name: orjson.loads(sweep[name]) for name in ("spec", "grid")}
        return _with_progress(db, sweep | parsed)
    return None


def page(db: Database, cursor: int | None, limit: int) -> tuple[list[Sweep], int | None]:
    """Newest first, without spec and grid, and the cursor that gives those after them."""
    before = 2**62 if cursor is None else cursor
    found = list(
        db.table("sweeps").rows_where(
            "key < ?", [before], select=_BRIEF, order_by="key DESC", limit=limit + 1
        )
    )
    following = found[limit - 1]["key"] if len(found) > limit else None
    return [_with_progress(db, sweep) for sweep in found[:limit]], following


def run_keys(db: Database, sweep_id: str) -> list[int]:
    sql = "SELECT run FROM listings WHERE label = ?"
    return [key for (key,) in db.execute(sql, (runs.label("sweep_id", sweep_id),)).fetchall()]


def outcomes(db: Database, sweep_id: str) -> list[Outcome]:
    sql = """SELECT cell, runs.solved, stop_reason, generations, evaluations, best_fitness
        FROM listings JOIN runs ON key = run WHERE label = ? AND listings.status = 'completed'"""
    return [Outcome(*row) for row in db.execute(sql, (runs.label("sweep_id", sweep_id),))]
