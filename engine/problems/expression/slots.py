"""From any row of letters to the slots of a valid expression, and back.

The first slot's operator is a "+" that is not written.
"""

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.expression.numerals import allows, rounded
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    MULTIPLY,
    NUMBER,
    OPERATOR,
    WIDEST,
    WIDTH,
    ExpressionTables,
    meaning,
)
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart


@kernel
def is_sign(operator: int) -> bool:
    return operator != MULTIPLY and operator != DIVIDE


@kernel
def draw_symbol(allowed: int, rng: Array, is_operator: bool) -> int:
    first, count = (ADD, 4) if is_operator else (0, 10)
    while True:
        symbol = first + below(rng, count)
        if allows(allowed, symbol):
            return symbol


@kernel
def _symbol(tables: ExpressionTables, rng: Array, letter: int, is_operator: bool) -> int:
    symbol = meaning(tables, letter)
    return (
        symbol if (symbol >= ADD) == is_operator else draw_symbol(tables.allowed, rng, is_operator)
    )


@kernel
def _width_at(tables: ExpressionTables, row: Array, start: int, owed: int, widen: bool) -> int:
    """The width of the number at `start`, mended so that the `owed` operators can follow."""
    left, width = tables.length - start, 1
    most = min(tables.max_digits, WIDEST, left - 2 * max(owed, 0))
    while width < most and (widen or meaning(tables, row[start + width]) < ADD):
        width += 1
    if width == left - 1:  # that would leave an operator at the end
        return width + 1 if width < most else width - 1
    return width


@kernel
def _avoid_zero_divisor(allowed: int, slot: Array) -> None:
    if slot[OPERATOR] == DIVIDE and slot[NUMBER] == 0:
        slot[NUMBER] = rounded(allowed, slot[WIDTH], 1, True)
        for operator in range(ADD, DIVIDE):
            if slot[NUMBER] == 0 and allows(allowed, operator):
                slot[OPERATOR] = operator


@apart
def read_slots(tables: ExpressionTables, row: Bytes, rng: Rng, widen: bool) -> int:
    """Fill `tables.slots`, changing only what grammar needs. Return how many there are.

    With `widen`, every number takes all the digits that it may.
    """
    count = start = 0
    while start < tables.length:
        slot, number = tables.slots[count], 0
        width = _width_at(tables, row, start, tables.min_operators - count, widen)
        for position in range(start, start + width):
            number = 10 * number + _symbol(tables, rng, row[position], False)
        slot[OPERATOR] = _symbol(tables, rng, row[start - 1], True) if count else ADD
        slot[NUMBER], slot[WIDTH] = number, width
        _avoid_zero_divisor(tables.allowed, slot)
        count, start = count + 1, start + width + 1
    return count


@kernel
def _letter(tables: ExpressionTables, symbol: int) -> int:
    letter = 0
    while meaning(tables, letter) != symbol:
        letter += 1
    return letter


@kernel
def write_slots(tables: ExpressionTables, slots: Array, row: Array) -> None:
    start = 0
    for slot in range(len(slots)):
        number, end = slots[slot, NUMBER], start + slots[slot, WIDTH]
        if slot:
            row[start - 1] = _letter(tables, slots[slot, OPERATOR])
        for position in range(end - 1, start - 1, -1):
            row[position] = _letter(tables, number % 10)
            number //= 10
        start = end + 1


@kernel
def copy_slots(source: Array, target: Array) -> None:
    for slot in range(len(source)):
        for field in range(3):
            target[slot, field] = source[slot, field]


@kernel
def reverse_terms(slots: Array, spare: Array) -> None:
    """Turn a*b-c+d into d-c+a*b."""
    end, filled = len(slots), 0
    for start in range(len(slots) - 1, -1, -1):
        if is_sign(slots[start, OPERATOR]):
            copy_slots(slots[start:end], spare[filled:])
            end, filled = start, filled + end - start
    copy_slots(spare[:filled], slots)
