"""Taking turns. A runner claims a lease for one slice, and every write of its names the attempt."""

import itertools
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from storage import clock, inputs, queue
from storage.queue import Change, Ending
from storage.sql import to_json

LEASE_SECONDS = 6.0
STRIKES = 3

# After a crash a run takes short turns. An innocent one then shows progress before the next kill
# can hit it, and a guilty one creeps up to the place where it crashes.
_SHORT_TURNS, _SHORT_SHARE = 20, 0.1

# Ranges of lanes that a runner may serve.
Lanes = tuple[int, int]
ALL_LANES, SINGLE_RUNS, SWEEPS = (-(2**62), 2**62), (1, 2**62), (-(2**62), -1)

_HELD = "attempt = ? AND lease_until > 0 AND lease_until >= ?"
_CRASHED = f"It crashed its runner {STRIKES} times without progress. The history so far is whole."


class Job(NamedTuple):
    """One run, with all that is needed to carry it on."""

    run: int
    engine_version: int
    seconds: float
    history_bytes: int
    spec: str
    checkpoint: bytes | None
    problem: str
    initial_population: str | None


class Lease(NamedTuple):
    attempt: int
    lane: int
    jobs: list[Job]
    share: float  # of a usual slice


class Turn(NamedTuple):
    lane: int
    runs: list[int]
    strikes: int  # the first run's
    problem_type: str


def next_turn(db: Database, lanes: Lanes, cap: int) -> Turn | None:
    """What a claim would take now, with at most `cap` leases live across all processes."""
    now = time.time()
    sql = """SELECT lane, batch FROM lanes WHERE +lane BETWEEN ? AND ? AND EXISTS (
            SELECT 1 FROM queue WHERE queue.lane = lanes.lane AND lease_until < ?)
        ORDER BY turn LIMIT 1"""
    first = db.execute(sql, (*lanes, now)).fetchone()
    if first is None:
        return None
    sql = """SELECT count(DISTINCT attempt), coalesce(max(strikes), 0) FROM queue INDEXED BY leases
        WHERE lease_until > 0 AND lease_until >= ? AND lane BETWEEN ? AND ?"""
    live, worst = db.execute(sql, (now, *lanes)).fetchone()
    if live >= cap:
        return None
    # A lease that ran out, and was not given back, is a strike.
    sql = """SELECT run, strikes + (lease_until > 0), type FROM queue JOIN runs ON key = run
        WHERE lane = ? AND lease_until < ? ORDER BY run LIMIT ?"""
    rows = db.execute(sql, (first[0], now, first[1])).fetchall()
    _, strikes, problem_type = rows[0]
    # A run on its last chance goes alone, so that it takes no innocent one down with it.
    if live and STRIKES - 1 in (strikes, worst):
        return None
    batch = rows[:1] if strikes else itertools.takewhile(lambda row: not row[1], rows)
    return Turn(first[0], [row[0] for row in batch], strikes, problem_type)


def claim(db: Database, lanes: Lanes, cap: int) -> tuple[Lease | None, list[Change]]:
    turn = next_turn(db, lanes, cap)
    if turn is None:
        return None, []
    if turn.strikes >= STRIKES:
        return None, queue.finish(db, turn.lane, [Ending(turn.runs[0], "failed", error=_CRASHED)])
    lease, changes = take(db, turn.lane, turn.runs, turn.strikes)
    db.execute("UPDATE lanes SET turn = ? WHERE lane = ?", (lease.attempt, turn.lane))
    return lease, changes


def take(db: Database, lane: int, runs: list[int], strikes: int = 0) -> tuple[Lease, list[Change]]:
    """Lease these runs, without using up their lane's turn."""
    (attempt,), listed = clock.ticks(db), to_json(runs)
    short = db.execute(
        """UPDATE queue SET attempt = ?, lease_until = ?, strikes = ?,
            short_turns = max(short_turns - 1, ?)
        WHERE lane = ? AND run IN (SELECT value FROM json_each(?)) RETURNING short_turns""",
        (attempt, time.time() + LEASE_SECONDS, strikes, strikes and _SHORT_TURNS, lane, listed),
    ).fetchall()
    lease = Lease(attempt, lane, _jobs(db, listed), _SHORT_SHARE if max(short)[0] else 1.0)
    # The rest of a batch may not be reached in this turn; they start when their work is stored.
    return lease, mark_started(db, lease, runs[:1])


def _jobs(db: Database, listed_runs: str) -> list[Job]:
    sql = """SELECT key, engine_version, seconds, history_bytes, spec, state, input
        FROM runs LEFT JOIN checkpoints ON run = key
        WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key"""
    rows = db.execute(sql, (listed_runs,)).fetchall()
    needs = [(digest, state is None) for *_, state, digest in rows]
    found = {need: inputs.for_runner(db, *need) for need in set(needs)}
    return [Job._make(row[:-1] + found[need]) for row, need in zip(rows, needs, strict=True)]


def mark_started(db: Database, lease: Lease, runs: Sequence[int]) -> list[Change]:
    sql = """UPDATE runs SET status = 'running', started_at = ?
        WHERE key IN (SELECT value FROM json_each(?)) AND status = 'queued' RETURNING id"""
    started = db.execute(sql, (clock.timestamp(lease.attempt), to_json(runs))).fetchall()
    changes = [Change(run_id, "running") for (run_id,) in started]
    if lease.lane < 0:
        sql = (
            "UPDATE sweeps SET status = 'running' WHERE key = ? AND status = 'queued' RETURNING id"
        )
        started = db.execute(sql, (-lease.lane,)).fetchall()
        changes += [Change(sweep_id, "running", kind="sweep") for (sweep_id,) in started]
    return changes


def held(db: Database, attempt: int) -> set[int]:
    """The runs that this attempt may still write to."""
    rows = db.execute(f"SELECT run FROM queue WHERE {_HELD}", (attempt, time.time())).fetchall()
    return {run for (run,) in rows}


def renew(db: Database, attempts: Collection[int]) -> None:
    now = time.time()
    for attempt in attempts:
        sql = f"UPDATE queue SET lease_until = ? WHERE {_HELD}"
        db.execute(sql, (now + LEASE_SECONDS, attempt, now))


def release(db: Database, attempts: Collection[int], crashed: bool = False) -> None:
    """Give leases back. After a crash they are left as if they had run out, which is a strike."""
    for attempt in attempts:
        sql = "UPDATE queue SET lease_until = ? WHERE attempt = ? AND lease_until > 0"
        db.execute(sql, (crashed, attempt))
