"""Who waits, and how a run leaves the queue."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from sqlite_utils import Database

from genepool.status import Status
from genepool.storage import clock, sweeps
from genepool.storage.groups import Group
from genepool.storage.sql import execute_rows, to_json

_NEW = -(2**62)  # added to a group's first turn, to put it before all that have had one


class Change(NamedTuple):
    """A run or sweep reached a status, or was deleted."""

    id: str
    status: Status | Literal["deleted"]
    reason: str | None = None
    kind: Literal["run", "sweep"] = "run"

    @property
    def is_last(self) -> bool:
        return self.status == "deleted" or self.status.finished


class Ending(NamedTuple):
    status: Status
    stop_reason: str | None = None
    error: str | None = None


def length(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM queue").fetchone()[0])


def enqueue(db: Database, group: Group, runs: Collection[int]) -> None:
    db.execute("INSERT INTO lanes SELECT ?, tick + ?, 1 FROM clock", (group.lane, _NEW))
    sql = "INSERT INTO queue (lane, run) SELECT ?, value FROM json_each(?)"
    db.execute(sql, (group.lane, to_json([*runs])))


def waiting(db: Database, group: Group) -> list[int]:
    return [run for (run,) in db.execute("SELECT run FROM queue WHERE lane = ?", (group.lane,))]


def unfinished(db: Database, ids: Collection[str]) -> set[str]:
    """Those of these runs and sweeps that exist and have not finished."""
    sql = """SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM runs WHERE id = value AND finished_at IS NULL)
        OR EXISTS (SELECT 1 FROM sweeps WHERE id = value AND finished_at IS NULL)"""
    return {found for (found,) in db.execute(sql, (to_json([*ids]),)).fetchall()}


def finish(
    db: Database,
    group: Group,
    endings: Mapping[int, Ending],
    sweep_status: Status = Status.COMPLETED,
) -> list[Change]:
    """End those of these runs that are still queued. Whoever holds one can then write nothing."""
    sql = """DELETE FROM queue WHERE lane = ? AND run IN (SELECT value FROM json_each(?))
        RETURNING run"""
    removed = db.execute(sql, (group.lane, to_json([*endings]))).fetchall()
    if not removed:
        return []
    changes, now = record_endings(db, {run: endings[run] for (run,) in removed})
    return changes + _close_if_empty(db, group, sweep_status, now)


def record_endings(db: Database, endings: Mapping[int, Ending]) -> tuple[list[Change], str]:
    """For runs that are not in the queue. Also return when the last one ended."""
    keys = sorted(endings)
    ticks, listed = clock.ticks(db, len(keys)), to_json(keys)
    execute_rows(
        db,
        """UPDATE runs SET status = column2, stop_reason = column3, error = column4,
            finished_tick = column5, finished_at = column6
        FROM (VALUES {rows}) WHERE key = column1""",
        [
            (key, *endings[key], at, clock.timestamp(at))
            for key, at in zip(keys, ticks, strict=True)
        ],
    )
    db.execute("DELETE FROM checkpoints WHERE run IN (SELECT value FROM json_each(?))", (listed,))
    sql = """SELECT id, status, stop_reason, finished_tick - created_tick FROM runs
        WHERE key IN (SELECT value FROM json_each(?))"""
    rows = db.execute(sql, (listed,)).fetchall()
    sql = "UPDATE clock SET longest_life = max(longest_life, ?), last_finish = ?"
    db.execute(sql, (max(life for *_, life in rows), ticks[-1]))
    changes = [Change(run_id, Status(status), reason) for run_id, status, reason, _ in rows]
    return changes, clock.timestamp(ticks[-1])


def _close_if_empty(db: Database, group: Group, sweep_status: Status, now: str) -> list[Change]:
    sql = "DELETE FROM lanes WHERE lane = ?1 AND NOT EXISTS (SELECT 1 FROM queue WHERE lane = ?1)"
    if not db.execute(sql, (group.lane,)).rowcount or not group.is_sweep:
        return []
    return [Change(sweeps.finish(db, group.key, sweep_status, now), sweep_status, kind="sweep")]


def cancel(db: Database, group: Group, run: int | None = None) -> list[Change]:
    """Cancel one run of a group, or all of them."""
    keys = waiting(db, group) if run is None else [run]
    endings = dict.fromkeys(keys, Ending(Status.CANCELLED, "cancelled"))
    return finish(db, group, endings, Status.CANCELLED if run is None else Status.COMPLETED)
