"""Taking turns. A runner claims a lease for one slice, and every write of its names the attempt.

A lease that runs out without being given back counts as a crash, in the column `strikes`.
"""

import itertools
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from genepool.status import Status
from genepool.storage import clock, inputs, queue
from genepool.storage.groups import Group, Scope
from genepool.storage.queue import Change, Ending
from genepool.storage.sql import to_json

LEASE_SECONDS = 6.0
MOST_CRASHES = 3

# After a crash a run takes short turns. If it was not the cause, it then stores progress before
# another crash can hit it. If it was, it soon reaches the place where it crashes again.
_SHORT_TURNS, _SHORT_SHARE = 20, 0.1

_FREE, _LONG_AGO = 0.0, 1.0  # values of `lease_until`
_HELD = "attempt = ? AND lease_until > 0 AND lease_until >= ?"
_CRASHED = Ending(
    Status.FAILED,
    error=f"It crashed its runner {MOST_CRASHES} times without progress. "
    "The history so far is whole.",
)


class Job(NamedTuple):
    """All that is needed to carry one run on."""

    engine_version: int
    seconds: float
    history_bytes: int
    spec: str
    checkpoint: bytes | None
    problem: bytes
    initial_population: str | None


class Lease(NamedTuple):
    attempt: int
    group: Group
    runs: list[int]
    share: float  # of a usual turn's length


class Turn(NamedTuple):
    group: Group
    runs: list[int]
    crashes: int  # the first run's
    problem_type: str


def next_turn(db: Database, scope: Scope, cap: int) -> Turn | None:
    """What a claim would take now, with at most `cap` leases live across all processes."""
    now = time.time()
    # The "+" keeps SQLite to the index of turns.
    sql = """SELECT lane, batch FROM lanes WHERE +lane BETWEEN ? AND ? AND EXISTS (
            SELECT 1 FROM queue WHERE queue.lane = lanes.lane AND lease_until < ?)
        ORDER BY turn LIMIT 1"""
    first = db.execute(sql, (*scope, now)).fetchone()
    if first is None:
        return None
    lane, batch_size = first
    sql = """SELECT count(DISTINCT attempt), coalesce(max(strikes), 0) FROM queue INDEXED BY leases
        WHERE lease_until > 0 AND lease_until >= ? AND lane BETWEEN ? AND ?"""
    live, most_crashes = db.execute(sql, (now, *scope)).fetchone()
    if live >= cap:
        return None
    sql = """SELECT run, strikes + (lease_until > 0), type FROM queue JOIN runs ON key = run
        WHERE lane = ? AND lease_until < ? ORDER BY run LIMIT ?"""
    rows = db.execute(sql, (lane, now, batch_size)).fetchall()
    _, crashes, problem_type = rows[0]
    # A run on its last chance goes alone, so that no other is blamed for its crash.
    if live and MOST_CRASHES - 1 in (crashes, most_crashes):
        return None
    batch = rows[:1] if crashes else itertools.takewhile(lambda row: not row[1], rows)
    return Turn(Group.of_lane(lane), [row[0] for row in batch], crashes, problem_type)


def claim(db: Database, scope: Scope, cap: int) -> tuple[Lease | None, list[Change]]:
    turn = next_turn(db, scope, cap)
    if turn is None:
        return None, []
    if turn.crashes >= MOST_CRASHES:
        return None, queue.finish(db, turn.group, {turn.runs[0]: _CRASHED})
    lease, changes = take(db, turn.group, turn.runs, turn.crashes)
    db.execute("UPDATE lanes SET turn = ? WHERE lane = ?", (lease.attempt, turn.group.lane))
    return lease, changes


def take(
    db: Database, group: Group, runs: list[int], crashes: int = 0
) -> tuple[Lease, list[Change]]:
    """Lease these runs, without using up their group's turn."""
    (attempt,), until = clock.ticks(db), time.time() + LEASE_SECONDS
    short_turns = db.execute(
        """UPDATE queue SET attempt = ?, lease_until = ?, strikes = ?,
            short_turns = max(short_turns - 1, ?)
        WHERE lane = ? AND run IN (SELECT value FROM json_each(?)) RETURNING short_turns""",
        (attempt, until, crashes, _SHORT_TURNS if crashes else 0, group.lane, to_json(runs)),
    ).fetchall()
    lease = Lease(attempt, group, runs, _SHORT_SHARE if max(short_turns)[0] else 1.0)
    # The rest of a batch may not be reached in this turn; they start when their work is stored.
    return lease, mark_started(db, group, runs[:1], attempt)


def jobs(db: Database, runs: list[int]) -> list[Job]:
    """One for each run, in order of their keys."""
    sql = """SELECT engine_version, seconds, history_bytes, spec, state, input
        FROM runs LEFT JOIN checkpoints ON run = key
        WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key"""
    rows = db.execute(sql, (to_json(runs),)).fetchall()
    needs = [(digest, state is None) for *_, state, digest in rows]
    found = {need: inputs.for_runner(db, *need) for need in set(needs)}
    return [Job._make(row[:-1] + found[need]) for row, need in zip(rows, needs, strict=True)]


def mark_started(db: Database, group: Group, runs: Sequence[int], tick: int) -> list[Change]:
    sql = """UPDATE runs SET status = 'running', started_at = ?
        WHERE key IN (SELECT value FROM json_each(?)) AND status = 'queued' RETURNING id"""
    started = db.execute(sql, (clock.timestamp(tick), to_json(runs))).fetchall()
    changes = [Change(run_id, Status.RUNNING) for (run_id,) in started]
    if group.is_sweep:
        sql = (
            "UPDATE sweeps SET status = 'running' WHERE key = ? AND status = 'queued' RETURNING id"
        )
        started = db.execute(sql, (group.key,)).fetchall()
        changes += [Change(sweep_id, Status.RUNNING, kind="sweep") for (sweep_id,) in started]
    return changes


def forgive(db: Database, group: Group, runs: Sequence[int]) -> None:
    """They have made progress, so their crashes no longer count."""
    sql = "UPDATE queue SET strikes = 0 WHERE lane = ? AND run IN (SELECT value FROM json_each(?))"
    db.execute(sql, (group.lane, to_json(runs)))


def held(db: Database, attempt: int) -> set[int]:
    """The runs that this attempt may still write to."""
    rows = db.execute(f"SELECT run FROM queue WHERE {_HELD}", (attempt, time.time())).fetchall()
    return {run for (run,) in rows}


def renew(db: Database, attempts: Collection[int]) -> None:
    now = time.time()
    for attempt in attempts:
        sql = f"UPDATE queue SET lease_until = ? WHERE {_HELD}"
        db.execute(sql, (now + LEASE_SECONDS, attempt, now))


def release(db: Database, attempts: Collection[int]) -> None:
    """Give leases back."""
    _end(db, attempts, _FREE)


def expire(db: Database, attempts: Collection[int]) -> None:
    """Let leases run out now, which counts as a crash."""
    _end(db, attempts, _LONG_AGO)


def _end(db: Database, attempts: Collection[int], until: float) -> None:
    for attempt in attempts:
        sql = "UPDATE queue SET lease_until = ? WHERE attempt = ? AND lease_until > 0"
        db.execute(sql, (until, attempt))
