"""One row a generation, and its best genome."""

import operator
from collections.abc import Iterable, Mapping
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from genepool.queries import GenerationChoice
from genepool.storage.sql import execute_flat, to_json

COLUMNS = (
    *("generation", "best_fitness", "mean_fitness", "worst_fitness", "std_fitness"),
    *("distinct", "evaluations", "best_genome"),
)
CURVE_COLUMNS = ("generation", "best_high", "best_low", "mean", "worst_high", "worst_low")
ROW_BYTES = 64  # about what one takes on disk

_HEADROOM = 2.0**24  # so that a sum of the largest numbers does not overflow
_NUMBERS = ", ".join(f'"{column}"' for column in COLUMNS[:-1])
_SELECT = "SELECT " + ", ".join(f'history."{column}"' for column in COLUMNS)


def insert(db: Database, statistics: Mapping[int, NDArray[Any]]) -> None:
    """Store the statistics records of each run."""
    counts = [len(records) for records in statistics.values()]
    # Joining bytes is far quicker than joining many record arrays.
    kind = next(iter(statistics.values())).dtype
    records = np.frombuffer(b"".join(part.tobytes() for part in statistics.values()), kind)
    values: list[Any] = [None] * (len(records) * len(COLUMNS))
    values[:: len(COLUMNS)] = np.repeat(list(statistics), counts).tolist()
    for place, column in enumerate(COLUMNS[:-1], 1):
        values[place :: len(COLUMNS)] = records[column].tolist()
    execute_flat(db, "INSERT OR FAIL INTO generations VALUES {rows}", len(COLUMNS), values)


def read(
    db: Database, run: int, choice: GenerationChoice, end: int, limit: int
) -> list[tuple[Any, ...]]:
    """Rows of COLUMNS before generation `end`, in time that depends on `limit` alone."""
    after, every = choice.after, choice.every
    if choice.improved:
        sql = f"""{_SELECT} FROM champions AS new INDEXED BY improvements
            CROSS JOIN history USING (run, generation)
            WHERE new.run = ? AND improved AND new.generation > ? AND new.generation < ?
                AND new.generation % ? = 0 ORDER BY new.generation LIMIT ?"""
        return db.execute(sql, (run, after, end, every, limit)).fetchall()
    if every > 1:
        wanted = range((after // every + 1) * every, end, every)[:limit]
        sql = f"{_SELECT} FROM json_each(?) CROSS JOIN history ON run = ? AND generation = value"
        return db.execute(sql, (to_json(list(wanted)), run)).fetchall()
    return _consecutive(db, run, after + 1, min(end, after + 1 + limit))


def _consecutive(db: Database, run: int, first: int, end: int) -> list[tuple[Any, ...]]:
    """The view would search for each row's champion. Here a reign's rows share one."""
    sql = f"""SELECT {_NUMBERS} FROM generations
        WHERE run = ? AND generation >= ? AND generation < ? ORDER BY generation"""
    rows = db.execute(sql, (run, first, end)).fetchall()
    sql = """SELECT max(generation - ?2, 0), genome FROM champions
        WHERE run = ?1 AND generation < ?3 AND generation >= (
            SELECT max(generation) FROM champions WHERE run = ?1 AND generation <= ?2)
        ORDER BY generation"""
    reigns = [*db.execute(sql, (run, first, end)), (len(rows), None)]
    for (start, genome), (stop, _) in pairwise(reigns):
        rows[start:stop] = map(operator.add, rows[start:stop], repeat((genome,)))
    return rows


def as_objects(rows: Iterable[tuple[Any, ...]]) -> list[dict[str, Any]]:
    """Rows of COLUMNS by name. Spelt out, this takes half the time of `zip`."""
    return [
        {
            "generation": generation,
            "best_fitness": best,
            "mean_fitness": mean,
            "worst_fitness": worst,
            "std_fitness": deviation,
            "distinct": distinct,
            "evaluations": evaluations,
            "best_genome": genome,
        }
        for generation, best, mean, worst, deviation, distinct, evaluations, genome in rows
    ]


def last_improved(db: Database, run: int, end: int) -> int:
    """The generation that made the best of those before `end`."""
    sql = """SELECT generation FROM champions INDEXED BY improvements
        WHERE run = ? AND improved AND generation < ? ORDER BY generation DESC LIMIT 1"""
    return int(db.execute(sql, (run, end)).fetchone()[0])


def span(db: Database, run: int, start: int, end: int) -> tuple[Any, ...]:
    """A row of CURVE_COLUMNS for generations [start, end). Keeping extremes keeps the peaks."""
    sql = """SELECT ?2, max(best_fitness), min(best_fitness), avg(mean_fitness / ?4) * ?4,
            max(worst_fitness), min(worst_fitness)
        FROM generations WHERE run = ?1 AND generation >= ?2 AND generation < ?3"""
    return tuple(db.execute(sql, (run, start, end, _HEADROOM)).fetchone())
