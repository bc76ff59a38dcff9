"""Exact fitness for many expressions at once.

Each is folded into a numerator and a denominator, held in floats so that the loop vectorises.
Floats are exact integers below 2^53; an expression that gets that far is redone in wide integers.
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
SUM, TERM, BELOW, NUMBER, DIGITS, OPERATOR, OPERATORS, PEAK = range(0, 8 * LANES, LANES)
LANE_VALUES = 8 * LANES

_UNSURE = -1.0


@inlined
def _read(lanes: Array, lane: int, symbol: int, max_digits: float, left_to_right: bool) -> None:
    """Take one symbol. A malformed expression gets a denominator of 0, as division by 0 does."""
    total, term, below = lanes[SUM + lane], lanes[TERM + lane], lanes[BELOW + lane]
    number, digits, operator = lanes[NUMBER + lane], lanes[DIGITS + lane], lanes[OPERATOR + lane]
    ends, value = symbol >= ADD, float(np.int32(symbol))
    adds = ends & (operator == ADD)
    subtracts = ends & (operator == SUBTRACT)
    divisor = number if ends & (operator == DIVIDE) else 1.0
    term *= number if ends & (operator == MULTIPLY) else 1.0
    term = number * below if adds else term
    term = -number * below if subtracts else term
    total *= divisor
    both = total + term
    closes = ends & ((symbol & 1) == 0)
    folds = ends & left_to_right
    malformed = ends & ((digits == 0.0) | (digits > max_digits))
    size = abs(total) + abs(term)
    lanes[PEAK + lane] = size if size > lanes[PEAK + lane] else lanes[PEAK + lane]
    lanes[SUM + lane] = both if closes else (0.0 if folds else total)
    lanes[TERM + lane] = both if folds else term
    lanes[BELOW + lane] = 0.0 if malformed else below * divisor
    lanes[NUMBER + lane] = 0.0 if ends else number * 10.0 + value
    lanes[DIGITS + lane] = 0.0 if ends else digits + 1.0
    lanes[OPERATOR + lane] = value if ends else operator
    lanes[OPERATORS + lane] += 1.0 if ends else 0.0


@kernel
def _fold_lanes(tables: ExpressionTables, rows: Array) -> None:
    lanes, words = tables.lanes, tables.words
    max_digits, left_to_right = float(tables.max_digits), tables.left_to_right
    count = min((len(rows) + 7) & ~7, LANES)
    for index in range(LANE_VALUES):
        lanes[index] = 0.0
    for lane in range(LANES):
        lanes[BELOW + lane], lanes[OPERATOR + lane] = 1.0, ADD
    for position in range(tables.length + 1):
        meanings, shift = tables.meanings, 8 * (position & 7)
        if position == tables.length:  # a closing "+" ends the last number
            meanings = ADD * 0x11111111111111
        elif shift == 0:
            for lane in range(len(rows)):
                words[lane] = rows[lane, position >> 3]
        for lane in range(count):
            symbol = (meanings >> (4 * ((words[lane] >> shift) & 15))) & 15
            _read(lanes, lane, symbol, max_digits, left_to_right)


@kernel
def _judge_lanes(tables: ExpressionTables, fitness: Array) -> None:
    lanes = tables.lanes
    for lane in range(len(fitness)):
        ours = lanes[SUM + lane] * tables.denominator
        wanted = lanes[BELOW + lane] * tables.numerator
        below = lanes[BELOW + lane] * tables.denominator
        exact = lanes[PEAK + lane] + abs(ours) + abs(wanted) + below < 2.0**53
        valid = (below != 0.0) & (lanes[OPERATORS + lane] > tables.min_operators)
        value = below / (below + abs(ours - wanted)) if exact else _UNSURE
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
