"""Storing a turn's work: generations, checkpoint and progress, in the caller's one transaction."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray
from sqlite_utils import Database

from engine import ENGINE_VERSION
from storage import generations, leases, queue
from storage.leases import Lease
from storage.populations import Block
from storage.queue import Change, Ending
from storage.sql import execute_rows, to_json

_LARGEST_BATCH = 512


@dataclass
class Slice:
    """What one run made in one turn. The counts are the run's totals."""

    run: int
    seconds: float
    history_bytes: int
    generations: int = 0
    evaluations: int = 0
    best_fitness: float = 0.0
    statistics: NDArray[Any] | None = None  # None if the run could not be carried on
    champions: list[tuple[int, int, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    replaces_blocks: bool = False  # a summary history keeps only its last population
    best: str | None = None  # set if this slice improved on it
    best_details: str | None = None
    checkpoint: bytes | None = None
    ending: Ending | None = None


def commit(db: Database, lease: Lease, slices: list[Slice]) -> tuple[list[Change], int]:
    """Store the slices of those runs that the lease still holds, and give it back.

    Return what changed status, and how many generations were stored.
    """
    held = leases.held(db, lease.attempt)
    slices = [piece for piece in slices if piece.run in held]
    endings = [piece.ending for piece in slices if piece.ending]
    changes = []
    if lease.lane < 0 and slices:
        changes = leases.mark_started(db, lease, [piece.run for piece in slices])
        batch = min(max(1, 2 * len(endings)), _LARGEST_BATCH)
        db.execute("UPDATE lanes SET batch = ? WHERE lane = ?", (batch, lease.lane))
    if made := {piece.run: piece.statistics for piece in slices if piece.statistics is not None}:
        generations.insert(db, made)
        _store_individuals(db, slices)
        _store_progress(db, lease, [piece for piece in slices if piece.run in made])
    if endings:
        changes += queue.finish(db, lease.lane, endings)
    if len(endings) < len(held):
        leases.release(db, [lease.attempt])
    return changes, sum(map(len, made.values()))


def _store_individuals(db: Database, slices: list[Slice]) -> None:
    if replaced := [piece.run for piece in slices if piece.replaces_blocks]:
        sql = "DELETE FROM populations WHERE run IN (SELECT value FROM json_each(?))"
        db.execute(sql, (to_json(replaced),))
    blocks = [(piece.run, *block) for piece in slices for block in piece.blocks]
    execute_rows(db, "INSERT OR FAIL INTO populations VALUES {rows}", blocks)
    champions = [(piece.run, *champion) for piece in slices for champion in piece.champions]
    execute_rows(db, "INSERT OR FAIL INTO champions VALUES {rows}", champions)


def _store_progress(db: Database, lease: Lease, slices: list[Slice]) -> None:
    execute_rows(
        db,
        """UPDATE runs SET generations = column2, evaluations = column3, seconds = column4,
            history_bytes = column5, best_fitness = column6, solved = column6 = 1,
            best = coalesce(column7, best), engine_version = column8
        FROM (VALUES {rows}) WHERE key = column1""",
        [
            (
                *(piece.run, piece.generations, piece.evaluations, piece.seconds),
                *(piece.history_bytes, piece.best_fitness, piece.best, ENGINE_VERSION),
            )
            for piece in slices
        ],
    )
    details = [(piece.run, piece.best_details) for piece in slices if piece.best_details]
    execute_rows(db, "INSERT OR REPLACE INTO solutions VALUES {rows}", details)
    for piece in slices:
        if piece.checkpoint:
            sql = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?)"
            db.execute(sql, (piece.run, piece.checkpoint))
            sql = "UPDATE queue SET strikes = 0 WHERE lane = ? AND run = ?"
            db.execute(sql, (lease.lane, piece.run))
