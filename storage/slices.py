"""Storing a turn's work: generations, checkpoint and progress, in the caller's one transaction."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray
from sqlite_utils import Database

from genepool.engine import ENGINE_VERSION
from genepool.storage import generations, leases, queue
from genepool.storage.leases import Lease
from genepool.storage.populations import Block
from genepool.storage.queue import Change, Ending
from genepool.storage.sql import execute_rows, to_json

_LARGEST_BATCH = 512


@dataclass
class Slice:
    """What one run made in one turn. The counts are the run's totals."""

    seconds: float = 0.0
    history_bytes: int = 0
    generations: int = 0
    evaluations: int = 0
    best_fitness: float = 0.0
    solved: bool = False
    statistics: NDArray[Any] | None = None  # None if the run could not be carried on
    champions: list[tuple[int, int, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    births: list[Block] = field(default_factory=list)
    replaces_blocks: bool = False  # a summary history keeps only its last population
    best: str | None = None  # set if this slice improved on it
    best_details: str | None = None
    front: bytes | None = None  # set if this slice changed it
    checkpoint: bytes | None = None
    ending: Ending | None = None


def commit(db: Database, lease: Lease, made: list[Slice]) -> tuple[list[Change], int]:
    """Store the slices of the lease's first runs, if it still holds them, and give it back.

    Return what changed status, and how many generations were stored.
    """
    held = leases.held(db, lease.attempt)
    slices = {run: piece for run, piece in zip(lease.runs, made, strict=False) if run in held}
    endings = {run: piece.ending for run, piece in slices.items() if piece.ending}
    changes = []
    if lease.group.is_sweep and slices:
        changes = leases.mark_started(db, lease.group, [*slices], lease.attempt)
        # Quick runs are claimed many at a time: twice as many as the last turn finished.
        batch = min(max(1, 2 * len(endings)), _LARGEST_BATCH)
        db.execute("UPDATE lanes SET batch = ? WHERE lane = ?", (batch, lease.group.lane))
    stored = store(db, slices)
    if progressed := [run for run, piece in slices.items() if piece.checkpoint]:
        leases.forgive(db, lease.group, progressed)
    if endings:
        changes += queue.finish(db, lease.group, endings)
    if len(endings) < len(held):
        leases.release(db, [lease.attempt])
    return changes, stored


def store(db: Database, slices: dict[int, Slice]) -> int:
    """All but their endings, for a caller that knows the runs to be its own. Count generations."""
    statistics = {run: p.statistics for run, p in slices.items() if p.statistics is not None}
    if statistics:
        generations.insert(db, statistics)
        _store_individuals(db, slices)
        _store_progress(db, {run: slices[run] for run in statistics})
    return sum(map(len, statistics.values()))


def _store_individuals(db: Database, slices: dict[int, Slice]) -> None:
    if replaced := [run for run, piece in slices.items() if piece.replaces_blocks]:
        sql = "DELETE FROM populations WHERE run IN (SELECT value FROM json_each(?))"
        db.execute(sql, (to_json(replaced),))
    blocks = [(run, *block) for run, piece in slices.items() for block in piece.blocks]
    execute_rows(db, "INSERT OR FAIL INTO populations VALUES {rows}", blocks)
    births = [(run, *block) for run, piece in slices.items() for block in piece.births]
    execute_rows(db, "INSERT OR FAIL INTO births VALUES {rows}", births)
    champions = [(run, *champion) for run, piece in slices.items() for champion in piece.champions]
    execute_rows(db, "INSERT OR FAIL INTO champions VALUES {rows}", champions)


def _store_progress(db: Database, slices: dict[int, Slice]) -> None:
    execute_rows(
        db,
        """UPDATE runs SET generations = column2, evaluations = column3, seconds = column4,
            history_bytes = column5, best_fitness = column6, solved = column7,
            best = coalesce(column8, best), engine_version = column9
        FROM (VALUES {rows}) WHERE key = column1""",
        [
            (
                *(run, piece.generations, piece.evaluations, piece.seconds, piece.history_bytes),
                *(piece.best_fitness, piece.solved, piece.best, ENGINE_VERSION),
            )
            for run, piece in slices.items()
        ],
    )
    details = [(run, piece.best_details) for run, piece in slices.items() if piece.best_details]
    execute_rows(db, "INSERT OR REPLACE INTO solutions VALUES {rows}", details)
    for run, piece in slices.items():
        if piece.front:
            db.execute("INSERT OR REPLACE INTO fronts VALUES (?, ?)", (run, piece.front))
        if piece.checkpoint:
            # An update writes over the same pages, where a replacement would move them.
            sql = "INSERT INTO checkpoints VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2"
            db.execute(sql, (run, piece.checkpoint))
