"""Exact fitness for many expressions at once.

Each is folded into a numerator and a denominator, held in vectors of floats.
Floats are exact integers below 2^53. Past that, `doubt` grows with the numbers that were rounded,
and unless the miss is so large that they cannot matter, the expression is redone in wide integers.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir

from genepool.engine.arrays import ByteRows, Floats, copy, view
from genepool.engine.formulas.elementary import BITS_OF_2_TO_52
from genepool.engine.jit import Array, implements, inlined
from genepool.engine.problem import score
from genepool.engine.problems.expression.restating import row_restates
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    GROUP,
    MULTIPLY,
    SUBTRACT,
    ExpressionTables,
)
from genepool.engine.problems.expression.wide import exact_fitness
from genepool.engine.units import apart
from genepool.engine.vectors import REGISTER_BYTES, Vector, any_lane, store, where

LANES = REGISTER_BYTES // 8

Lanes = Any  # a vector, with a number for each expression

_FLOATS, _INTEGERS = Vector(numba.float64, LANES), Vector(numba.int64, LANES)
_floats, _integers, _load = _FLOATS.spreader(), _INTEGERS.spreader(), _INTEGERS.loader()
_absolute = _FLOATS.standard("fabs")
_as_floats = _INTEGERS.function(
    lambda builder, x: builder.bitcast(x, ir.VectorType(ir.DoubleType(), LANES)), _FLOATS
)

_EXACT_BELOW = 2.0**53
_UNSURE = -1.0
# Two spare letters close every expression: a "+" that ends its last number, and a 0.
_CLOSING, _CLOSING_MEANINGS = 0x0F0E, ADD << 4 * 0x0E


class _Value(NamedTuple):
    """It is (total + term) / below."""

    total: Lanes
    term: Lanes
    below: Lanes
    doubt: Lanes


@inlined
def _digit(symbol: Lanes) -> Lanes:
    """As a float. AVX2 has no instruction for that, but it is the last bits of 2^52 + symbol."""
    return _as_floats(symbol | BITS_OF_2_TO_52) - 2.0**52


@inlined
def _rounded(total: Lanes, term: Lanes) -> Lanes:
    """Their size, if it is too large to be exact."""
    size = _absolute(total) + _absolute(term)
    return where(size >= _EXACT_BELOW, size, 0.0)


@inlined
def _apply(value: _Value, due: Lanes, number: Lanes, sign: Lanes, in_order: bool) -> _Value:
    """Apply the operator that is `due` to a number that `sign` ends. Both are 0 if none does."""
    total, term, below, doubt = value
    multiplies, divides, scaled = due == MULTIPLY, due == DIVIDE, number * below
    term = where(multiplies, term * number, term)
    term = where(due == SUBTRACT, scaled * -1.0, where(due == ADD, scaled, term))
    total, below = where(divides, total * number, total), where(divides, scaled, below)
    doubt = doubt + where(multiplies | divides, doubt * number, 0.0) + _rounded(total, term)
    both, folds = total + term, sign > (0 if in_order else DIVIDE)
    total = where((sign == ADD) | (sign == SUBTRACT), both, where(folds, 0.0, total))
    return _Value(total, where(folds, both, term), below, doubt)


@inlined
def _fold(tables: ExpressionTables, place: int) -> _Value:
    """Read two symbols at a time, of which at most one is an operator.

    A malformed expression gets a denominator of 0, as if it divided by 0.
    """
    total = term = doubt = rounded = number = _floats(0)
    below, due = _floats(1), _integers(ADD)
    letters = digits = operators = _integers(0)
    meanings = _integers(tables.meanings | _CLOSING_MEANINGS)
    for position in range(0, tables.length + 1, 2):
        if position & 7 == 0:
            letters = _load(tables.words, position // 8 * (GROUP // LANES) + place) << 2
        first, second = meanings >> (letters & 60) & 15, meanings >> (letters >> 8 & 60) & 15
        early, late, letters = first >= ADD, second >= ADD, letters >> 16
        if not any_lane(early | late):  # relatives have their operators in the same places
            number = (number * 10.0 + _digit(first)) * 10.0 + _digit(second)
            digits, doubt = digits + 2, doubt + rounded
            continue
        sign, ends = where(early, first, where(late, second, 0)), early | late
        number = where(early, number, number * 10.0 + _digit(first))
        digits = where(early, digits, digits + 1)
        value, applied = _Value(total, term, below, doubt), where(ends, due, 0)
        total, term, below, doubt = _apply(value, applied, number, sign, tables.left_to_right)
        malformed = (early & late) | (ends & ((digits == 0) | (digits > tables.max_digits)))
        below, rounded = where(malformed, 0.0, below), _rounded(total, term)
        number = where(ends, 0.0, number * 10.0) + where(late, 0.0, _digit(second))
        digits = where(late, 0, where(early, 0, digits) + 1)
        due, operators = where(ends, sign, due), where(ends, operators + 1, operators)
    return _Value(total, term, where(operators > tables.min_operators, below, 0.0), doubt)


@inlined
def _fitness(tables: ExpressionTables, value: _Value) -> Lanes:
    ours, wanted = value.total * tables.denominator, value.below * tables.numerator
    below, miss = value.below * tables.denominator, _absolute(ours - wanted)
    at_stake = value.doubt * tables.denominator + _absolute(ours) + _absolute(wanted) + below
    sure = (at_stake < _EXACT_BELOW) | (at_stake < 16.0 * miss)
    return where(below != 0.0, where(sure, below / (below + miss), _UNSURE), 0.0)


@inlined
def _line_up(tables: ExpressionTables, group: Array, word: int) -> None:
    """Put this word of every expression side by side, with the closing letters after the last."""
    left, words = tables.length - 8 * word, tables.words[word * GROUP :]
    closing = _CLOSING << 8 * left if left < 8 else 0
    for row in range(len(group)):
        words[row] = closing | (group[row, np.uint64(word)] if left else 0)


@implements(score, ExpressionTables)
@apart
def score_expressions(tables: ExpressionTables, letters: ByteRows, fitness: Floats) -> None:
    rows = view(letters, np.int64)
    for first in range(0, len(rows), GROUP):
        group, scores = rows[first : first + GROUP], fitness[first : first + GROUP]
        for word in range(tables.length // 8 + 1):
            _line_up(tables, group, word)
        for place in range((len(group) + LANES - 1) // LANES):
            store(tables.lanes, place, _fitness(tables, _fold(tables, place)))
        copy(tables.lanes[: len(scores)], scores)
    unsure = 0
    for row in range(len(rows)):  # this vectorises, and the loop below does not
        unsure += fitness[row] == _UNSURE
    for row in range(len(rows) if unsure else 0):
        if fitness[row] == _UNSURE:
            fitness[row] = exact_fitness(tables, letters[row])
    for row in range(len(rows) if tables.bans_restating else 0):
        if fitness[row] == 1.0 and row_restates(tables, letters[row]):
            fitness[row] = 0.0
