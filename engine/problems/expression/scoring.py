"""Exact fitness for many expressions at once.

Each is folded into a numerator and a denominator, held in floats so that the loop vectorises.
Floats are exact integers below 2^53. Past that, `doubt` grows with the numbers that were rounded,
and unless the miss is so large that they cannot matter, the expression is redone in wide integers.
"""

import numpy as np

from engine.jit import Array, implements, inlined, kernel
from engine.problems.base import score
from engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    LANES,
    MULTIPLY,
    SUBTRACT,
    ExpressionTables,
)
from engine.problems.expression.wide import exact_fitness

# Where each running value starts in `tables.lanes`. Fixed offsets show that they do not overlap.
SUM, TERM, BELOW, NUMBER, DOUBT = range(0, 5 * LANES, LANES)
LANE_VALUES = 5 * LANES
# The same for `tables.words`.
LETTERS, OPERATOR, DIGITS, OPERATORS = range(0, 4 * LANES, LANES)
LANE_WORDS = 4 * LANES

_Values = tuple[float, float, float, float, float]
_Syntax = tuple[int, int, int]

_EXACT_BELOW = 2.0**53
_UNSURE = -1.0
_CLOSING = ADD * 0x11111111111111  # reads every letter as "+"


@inlined
def _read(
    values: _Values, syntax: _Syntax, symbol: int, max_digits: int, in_order: bool
) -> tuple[_Values, _Syntax]:
    """Take one symbol. A malformed expression gets a denominator of 0, as division by 0 does."""
    (total, term, below, number, doubt), (operator, digits, operators) = values, syntax
    ends = symbol >= ADD
    due = operator if ends else 0
    scaled = number * below
    term = term * number if due == MULTIPLY else term
    term = scaled if due == ADD else term
    term = -scaled if due == SUBTRACT else term
    total = total * number if due == DIVIDE else total
    below = scaled if due == DIVIDE else below
    below = 0.0 if ends & (np.uint64(digits - 1) >= np.uint64(max_digits)) else below
    size = abs(total) + abs(term)
    doubt += doubt * number if due & 1 else 0.0  # MULTIPLY and DIVIDE are odd
    doubt += size if size >= _EXACT_BELOW else 0.0
    both = total + term
    term = both if ends & in_order else term
    total = 0.0 if ends & in_order else total
    total = both if (symbol == ADD) | (symbol == SUBTRACT) else total
    number = 0.0 if ends else number * 10.0 + symbol
    syntax = (symbol if ends else operator, 0 if ends else digits + 1, operators + ends)
    return (total, term, below, number, doubt), syntax


@inlined
def _meanings_at(tables: ExpressionTables, position: int) -> int:
    """A closing "+" ends the last number, and a 0 after that changes nothing."""
    return tables.meanings if position < tables.length else _CLOSING * (position == tables.length)


@kernel
def _fold_lanes(tables: ExpressionTables, rows: Array) -> None:
    lanes, words = tables.lanes, tables.words
    max_digits, in_order = tables.max_digits, tables.left_to_right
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
            values = (
                lanes[SUM + lane],
                lanes[TERM + lane],
                lanes[BELOW + lane],
                lanes[NUMBER + lane],
                lanes[DOUBT + lane],
            )
            syntax = words[OPERATOR + lane], words[DIGITS + lane], words[OPERATORS + lane]
            first, second = (this >> (letters & 60)) & 15, (following >> (letters >> 8 & 60)) & 15
            values, syntax = _read(values, syntax, first, max_digits, in_order)
            values, syntax = _read(values, syntax, second, max_digits, in_order)
            (
                lanes[SUM + lane],
                lanes[TERM + lane],
                lanes[BELOW + lane],
                lanes[NUMBER + lane],
                lanes[DOUBT + lane],
            ) = values
            words[OPERATOR + lane], words[DIGITS + lane], words[OPERATORS + lane] = syntax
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
def score_expressions(tables: ExpressionTables, letters: Array, fitness: Array) -> None:
    rows = letters.view(np.int64)
    for first in range(0, len(rows), LANES):
        _fold_lanes(tables, rows[first : first + LANES])
        _judge_lanes(tables, fitness[first : first + LANES])
    for row in range(len(rows)):
        if fitness[row] == _UNSURE:
            fitness[row] = exact_fitness(tables, letters[row])
