"""Local search for tiles: redraw one early step, and look ahead over the last two."""

import math

from genepool.engine.arrays import ByteRows, Bytes, copy
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.problem import improve
from genepool.engine.problems.tiles.arithmetic import ILLEGAL, Value, combine
from genepool.engine.problems.tiles.scoring import miss_of, play, value_at
from genepool.engine.problems.tiles.tables import (
    ADD,
    FIRST,
    MULTIPLY,
    OPERATOR,
    SECOND,
    STEP,
    TilesTables,
)
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart

TRIES = 8

Step = tuple[int, int, int]

_STUCK = 1e100  # for each step short of the end: worse than any miss, but still a slope to climb


@inlined
def _write(row: Array, step: int, letters: Step) -> None:
    at = STEP * step
    row[at + FIRST], row[at + OPERATOR], row[at + SECOND] = letters


@inlined
def _result(tables: TilesTables, left: Value, letter: int, right: Value, swap: int) -> Value:
    """Swapping is ILLEGAL where it could give nothing new."""
    operator = tables.operators[letter]
    if swap and operator in (ADD, MULTIPLY):
        return ILLEGAL
    if swap or (not tables.fractions and left[0] < right[0]):
        left, right = right, left
    return combine(left, operator, right, tables.fractions)


@inlined
def _best_last_step(tables: TilesTables, left: Value, right: Value) -> tuple[float, Step, int]:
    """The least miss from a pool of two, the step that gives it, and how many were scored."""
    least, best, scored = math.inf, (0, 0, 0), 0
    for swap in range(1 + tables.fractions):
        for letter in range(len(tables.operators)):
            result = _result(tables, left, letter, right, swap)
            if result != ILLEGAL:
                miss, scored = miss_of(tables, result), scored + 1
                if miss < least:
                    least, best = miss, (swap, letter, 0)
    return least, best, scored


@kernel
def _look_ahead(tables: TilesTables, row: Array, step: int) -> tuple[float, int]:
    """Write the best two steps from a pool of three. Return their miss and the count scored."""
    least, scored = _STUCK, 0
    for spare in range(3):
        low, high = int(spare == 0), 2 - (spare == 2)
        left, right = value_at(tables, step, low), value_at(tables, step, high)
        for swap in range(1 + tables.fractions):
            for letter in range(len(tables.operators)):
                result = _result(tables, left, letter, right, swap)
                if result == ILLEGAL:
                    continue
                miss, last, count = _best_last_step(tables, value_at(tables, step, spare), result)
                if not tables.use_all:
                    miss, count = min(miss, miss_of(tables, result)), count + 1
                scored += count
                if miss < least:
                    least = miss
                    _write(row, step, (high, letter, low) if swap else (low, letter, high - 1))
                    _write(row, step + 1, last)
    return least, scored


@apart
def _finish(tables: TilesTables, row: Bytes, early: int) -> tuple[float, int]:
    """Play the early steps and choose the rest. Return the miss, and how many were scored."""
    outcome = play(tables, row, early)
    if outcome.played < early or outcome.miss == 0:
        return min(outcome.miss, _STUCK * (1 + early - outcome.played)), 1
    miss, scored = _look_ahead(tables, row, early)
    return min(miss, outcome.miss), scored + 1


@inlined
def _redraw_step(tables: TilesTables, rng: Array, row: Array, step: int) -> None:
    size, operators = len(tables.pools) - step, len(tables.operators)
    _write(row, step, (below(rng, size), below(rng, operators), below(rng, size - 1)))


@inlined
def _climb(tables: TilesTables, rng: Array, row: Array, early: int) -> int:
    trial, least, scored = tables.trial, math.inf, 0
    for attempt in range(TRIES if early else 1):
        copy(row[: len(trial)], trial)
        if attempt:
            _redraw_step(tables, rng, trial, below(rng, early))
        miss, count = _finish(tables, trial, early)
        scored += count
        if miss <= least:
            least = miss
            copy(trial, row)
        if least == 0:
            break
    return scored


@implements(improve, TilesTables)
@apart
def improve_tiles(tables: TilesTables, letters: ByteRows, rng: Rng, fresh: bool) -> int:
    early, scored = len(tables.moves) - 2, 0
    if early >= 0:  # two tiles have one step, which the first population covers
        for row in range(len(letters)):
            scored += _climb(tables, rng, letters[row], early)
    return scored
