"""Who waits, and how a run leaves the queue."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from storage import clock
from storage.sql import execute_rows, to_json

_NEW = -(2**62)  # added to the first turn of a lane, to put it before all that have had one


class Change(NamedTuple):
    """A run or sweep reached a status."""

    id: str
    status: str
    reason: str | None = None
    kind: str = "run"


class Ending(NamedTuple):
    run: int
    status: str
    stop_reason: str | None = None
    error: str | None = None


def length(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM queue").fetchone()[0])


def enqueue(db: Database, lane: int, runs: Collection[int]) -> None:
    db.execute("INSERT INTO lanes SELECT ?, tick + ?, 1 FROM clock", (lane, _NEW))
    db.execute(
        "INSERT INTO queue (lane, run) SELECT ?, value FROM json_each(?)", (lane, to_json([*runs]))
    )


def waiting(db: Database, lane: int) -> list[int]:
    return [run for (run,) in db.execute("SELECT run FROM queue WHERE lane = ?", (lane,))]


def unfinished(db: Database, ids: Collection[str]) -> set[str]:
    """Those of these runs and sweeps that exist and have not finished."""
    sql = """SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM runs WHERE id = value AND finished_at IS NULL)
        OR EXISTS (SELECT 1 FROM sweeps WHERE id = value AND finished_at IS NULL)"""
    return {found for (found,) in db.execute(sql, (to_json([*ids]),)).fetchall()}


def finish(
    db: Database, lane: int, endings: Sequence[Ending], sweep_status: str = "completed"
) -> list[Change]:
    """End those of these runs that are still queued. Whoever holds one can then write nothing."""
    sql = """DELETE FROM queue WHERE lane = ? AND run IN (SELECT value FROM json_each(?))
        RETURNING run"""
    removed = db.execute(sql, (lane, to_json([ending.run for ending in endings]))).fetchall()
    if not removed:
        return []
    keys = {run for (run,) in removed}
    endings = [ending for ending in endings if ending.run in keys]
    ticks, listed = clock.ticks(db, len(endings)), to_json([*keys])
    execute_rows(
        db,
        """UPDATE runs SET status = column2, stop_reason = column3, error = column4,
            finished_tick = column5, finished_at = column6
        FROM (VALUES {rows}) WHERE key = column1""",
        [(*end, tick, clock.timestamp(tick)) for end, tick in zip(endings, ticks, strict=True)],
    )
    db.execute("DELETE FROM checkpoints WHERE run IN (SELECT value FROM json_each(?))", (listed,))
    sql = """SELECT id, status, stop_reason, finished_tick - created_tick FROM runs
        WHERE key IN (SELECT value FROM json_each(?))"""
    rows = db.execute(sql, (listed,)).fetchall()
    db.execute("UPDATE clock SET longest_life = max(longest_life, ?)", (max(r[3] for r in rows),))
    changes = [Change(*row[:3]) for row in rows]
    return changes + _close_if_empty(db, lane, sweep_status, clock.timestamp(ticks[-1]))


def _close_if_empty(db: Database, lane: int, sweep_status: str, now: str) -> list[Change]:
    sql = "DELETE FROM lanes WHERE lane = ?1 AND NOT EXISTS (SELECT 1 FROM queue WHERE lane = ?1)"
    if not db.execute(sql, (lane,)).rowcount or lane > 0:
        return []
    sql = "UPDATE sweeps SET status = ?, finished_at = ? WHERE key = ? RETURNING id"
    [(sweep_id,)] = db.execute(sql, (sweep_status, now, -lane)).fetchall()
    return [Change(sweep_id, sweep_status, kind="sweep")]


def cancel(db: Database, lane: int, run: int | None = None) -> list[Change]:
    """Cancel one run of a lane, or all of them."""
    keys = waiting(db, lane) if run is None else [run]
    endings = [Ending(key, "cancelled", "cancelled") for key in keys]
    return finish(db, lane, endings, "cancelled" if run is None else "completed")
