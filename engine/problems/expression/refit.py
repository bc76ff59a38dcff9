"""Choose one slot's operator and number, given what is left of the target.

The slots after it are settled, and those before it are still to be chosen.
"""

from genepool.engine.arrays import IntRows
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.expression.numerals import (
    allows,
    congruent,
    divisor,
    largest,
    rounded,
)
from genepool.engine.problems.expression.remainder import Remainder
from genepool.engine.problems.expression.slots import draw_symbol, is_sign
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    MULTIPLY,
    NUMBER,
    OPERATOR,
    SUBTRACT,
    WIDTH,
    ExpressionTables,
)
from genepool.engine.rng import Rng, below, uniform
from genepool.engine.units import apart

Choice = tuple[int, int]  # an operator and a number


@apart
def _draw_number(allowed: int, rng: Rng, width: int, near: float, far: float) -> int:
    """A number between two ends, more likely at the near one."""
    share = uniform(rng)
    wanted = int(near + (far + 1 - near) * share * share)
    return rounded(allowed, width, wanted, below(rng, 2) == 0)


@kernel
def _signs(allowed: int) -> int:
    return allows(allowed, ADD) + allows(allowed, SUBTRACT)


@kernel
def _sign_for(allowed: int, rest: int) -> int:
    return SUBTRACT if allows(allowed, SUBTRACT) and (rest < 0 or not allows(allowed, ADD)) else ADD


@kernel
def _addend(allowed: int, width: int, left: Remainder, sign: int, last: bool) -> int:
    """The number that leaves least, on a side from which the allowed signs can go on."""
    wanted = left.rest if sign == ADD else -left.rest
    whole = wanted // left.weight
    part = wanted - whole * left.weight
    low = rounded(allowed, width, whole, False)
    high = rounded(allowed, width, whole + (part > 0), True)
    if not last and _signs(allowed) == 1:
        return low if allows(allowed, sign) else high
    return low if whole - low + part / left.weight <= (high - low) / 2 else high


@kernel
def _factor(allowed: int, rng: Array, slots: Array, at: int, size: float) -> int:
    """A factor after which the fewest more, or now and then one extra, can reach `size`.

    Small ones are likelier, as they leave the term's last factor a finer adjustment.
    """
    most, spare = float(largest(allowed, slots[at, WIDTH])), below(rng, 8) == 0
    for earlier in range(at - 1, -1, -1):
        size /= largest(allowed, slots[earlier, WIDTH])
        if size <= most:
            if not spare:
                break
            spare = False
    return _draw_number(allowed, rng, slots[at, WIDTH], min(max(size + 1, 2.0), most), most)


@kernel
def _horner_step(allowed: int, rng: Array, slots: Array, at: int, goal: int) -> Choice:
    """Left to right: multiply if that comes out even, or else add so that it next will."""
    if slots[at, NUMBER] > 1 and goal % slots[at, NUMBER] == 0:
        return MULTIPLY, slots[at, NUMBER]
    width, next_width = slots[at, WIDTH], slots[at - 1, WIDTH]
    most = largest(allowed, min(width, next_width))
    factor = _draw_number(allowed, rng, next_width, float(most), 0.0)
    slots[at - 1, NUMBER], factor = factor, max(factor, 1)
    sign = _sign_for(allowed, below(rng, 2) - 1)
    return sign, congruent(allowed, width, (goal if sign == ADD else -goal) % factor, factor)


@kernel
def _should_divide(allowed: int, left: Remainder, following: int, is_due: bool) -> bool:
    """A term clears the denominator first, unless there is a large whole part to take."""
    if left.weight == 1 or following == MULTIPLY or not allows(allowed, DIVIDE):
        return False
    return (is_due or following == DIVIDE or _signs(allowed) == 0) and left.rest % left.weight != 0


@kernel
def _exact_factor(allowed: int, factors: Array, rng: Array, width: int, goal: int) -> Choice:
    """With nothing to add or subtract, only a divisor of the goal helps."""
    operator = MULTIPLY if allows(allowed, MULTIPLY) else DIVIDE
    most = largest(allowed, width) if operator == MULTIPLY else 1
    return operator, rounded(allowed, width, divisor(factors, rng, abs(goal), most), True)


@kernel
def _leave_some(allowed: int, rng: Array, slots: Array, at: int, number: int) -> int:
    """Fall short of an exact finish, so that the slots still to fill are not all "+0"."""
    gap = 1 + below(rng, min(max(number, 9), largest(allowed, slots[at - 1, WIDTH]), 999))
    wanted = abs(number - gap) if _signs(allowed) == 2 else number - gap
    return rounded(allowed, slots[at, WIDTH], wanted, False)


@kernel
def _by_chance(allowed: int, rng: Array, width: int, leads: bool) -> Choice:
    """Chance reaches what no rule would, such as 4/4 for 1."""
    operator = draw_symbol(allowed, rng, True)
    number = _draw_number(allowed, rng, width, 0.0, float(largest(allowed, width)))
    return ADD if leads and is_sign(operator) else operator, number


@apart
def refit(
    tables: ExpressionTables, rng: Rng, slots: IntRows, at: int, left: Remainder, leads: bool
) -> Choice:
    """`leads` says that the slot's term will be written first, and so cannot be subtracted."""
    allowed, width = tables.allowed, slots[at, WIDTH]
    most, size = largest(allowed, width), abs(left.rest) / left.weight
    following = slots[at + 1, OPERATOR] if at + 1 < len(slots) else ADD
    if at > 0:
        if below(rng, 4 * len(slots)) == 0:
            return _by_chance(allowed, rng, width, leads)
        if _should_divide(allowed, left, following, size <= most or tables.left_to_right):
            part = divisor(tables.factors, rng, left.weight, most)
            if part > 1:
                return DIVIDE, congruent(allowed, width, part, part)
        if _signs(allowed) == 0:
            return _exact_factor(allowed, tables.factors, rng, width, left.rest // left.weight)
        if size > most and allows(allowed, MULTIPLY):
            if tables.left_to_right:
                return _horner_step(allowed, rng, slots, at, left.rest // left.weight)
            return MULTIPLY, _factor(allowed, rng, slots, at, size)
    sign = ADD if leads else _sign_for(allowed, left.rest)
    number = _addend(allowed, width, left, sign, at == 0)
    ends_too_soon = at > 0 and number == size and (is_sign(following) or tables.bans_restating)
    if ends_too_soon and below(rng, 64):
        number = _leave_some(allowed, rng, slots, at, number)
    return sign, number
