"""Exact evaluation in integers that are wide enough for any expression.

A wide integer is a row of 32-bit limbs, lowest first, in two's complement.
"""

from fractions import Fraction

import numpy as np

from genepool.engine.arrays import Bytes, clear
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    MULTIPLY,
    ExpressionTables,
    meaning,
)
from genepool.engine.problems.target import NEARLY_ONE
from genepool.engine.units import apart, entry

# The value so far is (SUM + TERM) / BELOW. The other rows are for products in the making.
SUM, TERM, BELOW, FIRST, SECOND = range(5)


def wide_scratch(length: int, target: Fraction) -> Array:
    largest = 10**length * (abs(target.numerator) + target.denominator)
    return np.empty((5, largest.bit_length() // 32 + 1), np.int64)


@kernel
def _combine(wide: Array, row: int, keep: int, other: int, take: int) -> None:
    """wide[row] = keep * wide[row] + take * wide[other], for factors of at most 2^30."""
    carry = 0
    for limb in range(wide.shape[1]):
        carry += keep * wide[row, limb] + take * wide[other, limb]
        wide[row, limb] = carry & 0xFFFFFFFF
        carry >>= 32


@kernel
def _magnitude(wide: Array, row: int) -> float:
    if wide[row, -1] >> 31:
        _combine(wide, row, -1, row, 0)
    size = 0.0
    for limb in range(wide.shape[1] - 1, -1, -1):
        size = size * 2.0**32 + wide[row, limb]
    return size


@kernel
def _multiply(wide: Array, row: int, factor: int) -> None:
    """For a factor of at most 2^60."""
    _combine(wide, FIRST, 0, row, factor >> 30)
    _combine(wide, row, factor & (2**30 - 1), FIRST, 2**30)


@apart
def _fold(tables: ExpressionTables, letters: Bytes) -> None:
    """Leave the value of a well-formed expression as wide[SUM] / wide[BELOW]."""
    wide, operator, digits, scale = tables.wide, ADD, 0, 1
    clear(wide)
    wide[BELOW, 0] = 1
    for position in range(tables.length + 1):
        symbol = meaning(tables, letters[position]) if position < tables.length else ADD
        if symbol < ADD:
            digits, scale = 10 * digits + symbol, 10 * scale
        if symbol >= ADD or scale == 10**9:  # Horner's rule multiplies by nine digits at a time
            _combine(wide, FIRST, scale, TERM if operator == MULTIPLY else BELOW, digits)
            if operator == DIVIDE:
                _combine(wide, SECOND, scale, SUM, digits)
            digits, scale = 0, 1
        if symbol < ADD:
            continue
        if operator == DIVIDE:
            _combine(wide, BELOW, 0, FIRST, 1)
            _combine(wide, SUM, 0, SECOND, 1)
            _combine(wide, SECOND, 0, SECOND, 0)
        else:
            _combine(wide, TERM, 0, FIRST, 1 if operator <= MULTIPLY else -1)
        _combine(wide, FIRST, 0, FIRST, 0)
        operator = symbol
        if operator != MULTIPLY and operator != DIVIDE:
            _combine(wide, SUM, 1, TERM, 1)
        elif tables.left_to_right:
            _combine(wide, TERM, 1, SUM, 1)
            _combine(wide, SUM, 0, SUM, 0)


@apart
def exact_fitness(tables: ExpressionTables, letters: Bytes) -> float:
    """1 / (1 + |target - value|) of a well-formed expression."""
    wide = tables.wide
    _fold(tables, letters)
    _combine(wide, TERM, 0, BELOW, 1)
    _multiply(wide, TERM, tables.numerator)
    _multiply(wide, SUM, tables.denominator)
    _multiply(wide, BELOW, tables.denominator)
    _combine(wide, SUM, 1, TERM, -1)
    miss, below = _magnitude(wide, SUM), _magnitude(wide, BELOW)
    return min(below / (below + miss), NEARLY_ONE) if miss else 1.0


@entry
def _fold_entry(tables: ExpressionTables, letters: Bytes) -> None:
    _fold(tables, letters)


def exact_value(tables: ExpressionTables, letters: Array) -> Fraction:
    """The value of a well-formed expression."""
    _fold_entry(tables, letters)
    above, below = (
        int.from_bytes(tables.wide[row].astype("<u4").tobytes(), "little", signed=True)
        for row in (SUM, BELOW)
    )
    return Fraction(above, below)
