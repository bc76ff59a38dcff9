"""Play a genome's steps, and find the number that is its answer."""

import math
from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, Floats
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.problem import score
from genepool.engine.problems.target import NEARLY_ONE
from genepool.engine.problems.tiles.arithmetic import (
    ILLEGAL,
    Value,
    combine,
    distance,
    lowest_terms,
)
from genepool.engine.problems.tiles.tables import FIRST, OPERATOR, SECOND, STEP, TilesTables
from genepool.engine.units import apart


class Outcome(NamedTuple):
    miss: float  # infinite if there is no answer
    step: int  # the pool that holds the answer,
    place: int  # and where
    played: int  # fewer steps than were asked for if one had no legal result


@inlined
def value_at(tables: TilesTables, step: int, place: int) -> Value:
    return tables.pools[step, place, 0], tables.pools[step, place, 1]


@inlined
def miss_of(tables: TilesTables, value: Value) -> float:
    return distance(value, (tables.numerator, tables.denominator))


@inlined
def _letter(row: Array, step: int, part: int) -> int:
    return int(np.int64(row[STEP * step + part]))


@inlined
def _refill(tables: TilesTables, step: int, first: int, second: int, result: Value) -> None:
    pools, size = tables.pools, 0
    for place in range(len(pools) - step):
        pools[step + 1, size, 0], pools[step + 1, size, 1] = value_at(tables, step, place)
        size += (place != first) & (place != second)
    pools[step + 1, size, 0], pools[step + 1, size, 1] = result


@kernel
def take_step(tables: TilesTables, row: Array, step: int) -> Value:
    """Make the next pool. An operator with no legal result gives way to the next that has one."""
    first, second = _letter(row, step, FIRST), _letter(row, step, SECOND)
    second += second >= first
    left, right = value_at(tables, step, first), value_at(tables, step, second)
    if not tables.fractions and left[0] < right[0]:
        first, second, left, right = second, first, right, left
    letter, count = _letter(row, step, OPERATOR), len(tables.operators)
    for turn in range(letter, letter + count):
        operator = tables.operators[turn - count * (turn >= count)]
        result = combine(left, operator, right, tables.fractions)
        if result != ILLEGAL:
            move = tables.moves[step]
            move[FIRST], move[OPERATOR], move[SECOND] = first, operator, second
            _refill(tables, step, first, second, lowest_terms(result))
            return result
    return ILLEGAL


@apart
def play(tables: TilesTables, row: Bytes, steps: int) -> Outcome:
    """With `use: all` the answer is the last result. Otherwise it is the closest number seen."""
    tiles, best = len(tables.pools), (math.inf, 0, 0)
    for place in range(0 if tables.use_all else tiles):
        miss = miss_of(tables, value_at(tables, 0, place))
        if miss < best[0]:
            best = miss, 0, place
    for step in range(steps):
        result = take_step(tables, row, step)
        if result == ILLEGAL:
            return Outcome(best[0], best[1], best[2], step)
        miss, place = miss_of(tables, result), tiles - step - 2
        if miss < best[0] and (place == 0 or not tables.use_all):
            best = miss, step + 1, place
    return Outcome(best[0], best[1], best[2], steps)


@implements(score, TilesTables)
@apart
def score_tiles(tables: TilesTables, letters: ByteRows, fitness: Floats) -> None:
    for row in range(len(letters)):
        miss = play(tables, letters[row], len(tables.moves)).miss
        fitness[row] = min(1.0 / (1.0 + miss), NEARLY_ONE) if miss else 1.0
