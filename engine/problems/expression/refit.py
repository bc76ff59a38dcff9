"""Choose one slot's operator and number, given what is left of the target.

The slots after it are settled, and those before it are still to be chosen.
"""

import numpy as np

from engine.jit import Array, inlined, kernel
from engine.problems.expression.numerals import allows, congruent, divisor, largest, rounded
from engine.problems.expression.remainder import Remainder
from engine.problems.expression.slots import draw_symbol, is_sign
from engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    MULTIPLY,
    NUMBER,
    OPERATOR,
    SUBTRACT,
    WIDTH,
    ExpressionTables,
)
from engine.rng import below, uniform

Choice = tuple[int, int]  # an operator and a number


@inlined
def _draw_number(tables: ExpressionTables, rng: Array, width: int, low: float, high: float) -> int:
    """Low numbers are likelier: small factors leave the last one a finer adjustment."""
    share = uniform(rng)
    wanted = int(low + (high + 1 - low) * share * share)
    return rounded(tables, width, wanted, below(rng, 2) == 0)


@inlined
def _sign_for(tables: ExpressionTables, rest: int) -> int:
    return SUBTRACT if allows(tables, SUBTRACT) and (rest < 0 or not allows(tables, ADD)) else ADD


@inlined
def _addend(tables: ExpressionTables, width: int, left: Remainder, sign: int, last: bool) -> int:
    """The number that leaves least, on a side from which the allowed signs can go on."""
    wanted = left.rest if sign == ADD else -left.rest
    whole = wanted // left.weight
    low = rounded(tables, width, whole, np.False_)
    high = rounded(tables, width, whole + (whole * left.weight != wanted), np.True_)
    if not last and allows(tables, ADD) != allows(tables, SUBTRACT):
        return low if allows(tables, sign) else high
    return low if whole - low + (wanted - whole * left.weight) / left.weight <= (high - low) / 2 else high


@inlined
def _factor(tables: ExpressionTables, rng: Array, slots: Array, at: int, size: float) -> int:
    """A factor after which as few more as possible, or now and then one extra, can reach `size`."""
    most, spare = largest(tables, slots[at, WIDTH]), below(rng, 8) == 0
    for earlier in range(at - 1, -1, -1):
        size /= largest(tables, slots[earlier, WIDTH])
        if size <= most:
            if not spare:
                break
            spare = False
    return _draw_number(tables, rng, slots[at, WIDTH], min(max(size + 1, 2.0), most), most)


@inlined
def _horner_step(tables: ExpressionTables, rng: Array, slots: Array, at: int, goal: int) -> Choice:
    """Left to right: multiply if that comes out even, or else add so that it next will."""
    if slots[at, NUMBER] > 1 and goal % slots[at, NUMBER] == 0:
        return MULTIPLY, slots[at, NUMBER]
    width, next_width = slots[at, WIDTH], slots[at - 1, WIDTH]
    factor = _draw_number(tables, rng, next_width, largest(tables, min(width, next_width)) - 1, 0)
    slots[at - 1, NUMBER], factor = factor, max(factor, 1)
    sign = _sign_for(tables, below(rng, 2) - 1)
    return sign, congruent(tables, width, (goal if sign == ADD else -goal) % factor, factor)


@inlined
def _should_divide(tables: ExpressionTables, left: Remainder, following: int, small: bool) -> bool:
    """A term clears the denominator first, unless there is a large whole part to take."""
    if left.weight == 1 or following == MULTIPLY or not allows(tables, DIVIDE):
        return False
    return (small or following == DIVIDE or tables.left_to_right) and left.rest % left.weight != 0


@kernel
def refit(
    tables: ExpressionTables, rng: Array, slots: Array, at: int, left: Remainder, leads: bool
) -> Choice:
    """`leads` says that the slot's term will be written first, and so cannot be subtracted."""
    width, sign = slots[at, WIDTH], ADD if leads else _sign_for(tables, left.rest)
    if at == 0:
        return sign, _addend(tables, width, left, sign, np.True_)
    most, size = largest(tables, width), abs(left.rest) / left.weight
    following = slots[at + 1, OPERATOR] if at + 1 < len(slots) else ADD
    has_signs = allows(tables, ADD) or allows(tables, SUBTRACT)
    if below(rng, 4 * len(slots)) == 0:  # chance reaches what no rule below would
        operator = draw_symbol(tables, rng, np.True_)
        operator = ADD if leads and is_sign(operator) else operator
        return operator, _draw_number(tables, rng, width, 0, most)
    if _should_divide(tables, left, following, size <= most or not has_signs):
        part = divisor(tables, rng, left.weight, most)
        if part > 1:
            return DIVIDE, congruent(tables, width, part, part)
    if not has_signs:
        if not allows(tables, MULTIPLY):
            return DIVIDE, rounded(tables, width, np.int64(1), np.True_)
        part = divisor(tables, rng, abs(left.rest) // left.weight, most)
        return MULTIPLY, rounded(tables, width, part, np.True_)
    if size > most and allows(tables, MULTIPLY):
        if tables.left_to_right:
            return _horner_step(tables, rng, slots, at, left.rest // left.weight)
        return MULTIPLY, _factor(tables, rng, slots, at, size)
    number = _addend(tables, width, left, sign, np.False_)
    if number == size and is_sign(following) and below(rng, 16):
        number = _draw_number(tables, rng, width, 1, max(size, 9.0))  # so the rest is not "+0+0"
    return sign, number
