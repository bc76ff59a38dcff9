"""Exact fitness for many expressions at once.

Each is folded into a numerator and a denominator, held in floats so that the loop vectorises.
Floats are exact integers below 2^53. Past that, `doubt` grows with the numbers that were rounded,
and unless the miss is so large that they cannot matter, the expression is redone in wide integers.
"""

import numpy as np

from genepool.engine.arrays import ByteRows, Floats
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.problem import score
from genepool.engine.problems.expression.restating import row_restates
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    LANES,
    MULTIPLY,
    SUBTRACT,
    ExpressionTables,
)
from genepool.engine.problems.expression.wide import exact_fitness
from genepool.engine.units import apart

# Where each running value starts in `tables.lanes`. Fixed offsets show that they do not overlap.
SUM, TERM, BELOW, NUMBER, DOUBT = range(0, 5 * LANES, LANES)
LANE_VALUES = 5 * LANES
# The same for `tables.words`.
LETTERS, OPERATOR, DIGITS, OPERATORS = range(0, 4 * LANES, LANES)
LANE_WORDS = 4 * LANES

_Values = tuple[float, float, float, float]

_EXACT_BELOW = 2.0**53
_UNSURE = -1.0
_CLOSING = ADD * 0x11111111111111  # reads every letter as "+"


@inlined
def _apply(values: _Values, due: int, number: float, sign: int, in_order: bool) -> _Values:
    """Apply the operator that is `due` to a number that `sign` ends. Both are 0 if none does."""
    total, term, below, doubt = values
    scaled = number * below
    term = term * number if due == MULTIPLY else term
    term = scaled if due == ADD else term
    term = -scaled if due == SUBTRACT else term
    total = total * number if due == DIVIDE else total
    below = scaled if due == DIVIDE else below
    size = abs(total) + abs(term)
    doubt += doubt * number if due & 1 else 0.0  # MULTIPLY and DIVIDE are odd
    doubt += size if size >= _EXACT_BELOW else 0.0
    both, folds = total + term, in_order & (sign != 0)
    total = both if (sign == ADD) | (sign == SUBTRACT) else (0.0 if folds else total)
    return total, both if folds else term, below, doubt


@inlined
def _read_two(tables: ExpressionTables, lane: int, first: int, second: int) -> None:
    """At most one is an operator. If malformed, it gets a denominator of 0, as if divided by 0."""
    lanes, words = tables.lanes, tables.words
    early, late = first >= ADD, second >= ADD
    sign, ends = first if early else (second if late else 0), early | late
    number, digits = lanes[NUMBER + lane], words[DIGITS + lane] + (not early)
    number = number if early else number * 10.0 + first
    values = lanes[SUM + lane], lanes[TERM + lane], lanes[BELOW + lane], lanes[DOUBT + lane]
    due = words[OPERATOR + lane]
    total, term, below, doubt = _apply(values, due * ends, number, sign, tables.left_to_right)
    malformed = (early & late) | (ends & (np.uint64(digits - 1) >= np.uint64(tables.max_digits)))
    lanes[SUM + lane], lanes[TERM + lane], lanes[DOUBT + lane] = total, term, doubt
    lanes[BELOW + lane] = below * (not malformed)
    lanes[NUMBER + lane] = (0.0 if ends else number * 10.0) + (0 if late else second)
    words[DIGITS + lane] = (0 if ends else digits) + (not late)
    words[OPERATOR + lane] = sign + (0 if ends else due)
    words[OPERATORS + lane] += ends


@inlined
def _meanings_at(tables: ExpressionTables, position: int) -> int:
    """A closing "+" ends the last number, and a 0 after that changes nothing."""
    return tables.meanings if position < tables.length else _CLOSING * (position == tables.length)


@kernel
def _fold_lanes(tables: ExpressionTables, rows: Array) -> None:
    lanes, words = tables.lanes, tables.words
    count = min((len(rows) + 7) & ~7, LANES)
    for lane in range(count):
        lanes[SUM + lane] = lanes[TERM + lane] = lanes[NUMBER + lane] = lanes[DOUBT + lane] = 0.0
        words[DIGITS + lane] = words[OPERATORS + lane] = 0
        lanes[BELOW + lane], words[OPERATOR + lane] = 1.0, ADD
    for position in range(0, tables.length + 1, 2):
        this, following = _meanings_at(tables, position), _meanings_at(tables, position + 1)
        if position & 7 == 0 and position < tables.length:
            for lane in range(len(rows)):
                words[LETTERS + lane] = rows[lane, np.uint64(position >> 3)] << 2
        for lane in range(count):
            letters = words[LETTERS + lane]
            first, second = (this >> (letters & 60)) & 15, (following >> (letters >> 8 & 60)) & 15
            _read_two(tables, lane, first, second)
            words[LETTERS + lane] = letters >> 16


@kernel
def _judge_lanes(tables: ExpressionTables, fitness: Array) -> None:
    lanes = tables.lanes
    for lane in range(len(fitness)):
        ours = lanes[SUM + lane] * tables.denominator
        wanted = lanes[BELOW + lane] * tables.numerator
        below = lanes[BELOW + lane] * tables.denominator
        miss = abs(ours - wanted)
        at_stake = lanes[DOUBT + lane] * tables.denominator + abs(ours) + abs(wanted) + below
        sure = (at_stake < _EXACT_BELOW) | (at_stake < 16.0 * miss)
        valid = (below != 0.0) & (tables.words[OPERATORS + lane] > tables.min_operators)
        value = below / (below + miss) if sure else _UNSURE
        fitness[lane] = value if valid else 0.0


@implements(score, ExpressionTables)
@apart
def score_expressions(tables: ExpressionTables, letters: ByteRows, fitness: Floats) -> None:
    rows = letters.view(np.int64)
    for first in range(0, len(rows), LANES):
        _fold_lanes(tables, rows[first : first + LANES])
        _judge_lanes(tables, fitness[first : first + LANES])
    for row in range(len(rows)):
        if fitness[row] == _UNSURE:
            fitness[row] = exact_fitness(tables, letters[row])
    for row in range(len(rows) if tables.bans_restating else 0):
        if fitness[row] == 1.0 and row_restates(tables, letters[row]):
            fitness[row] = 0.0
