"""Solutions that only restate a fraction, as 22/7, 44/14 and 22*1/7+0 do for 22/7.

Padding hides nothing, because any number is tried over any divisor, wherever the two stand.
A number over itself counts as a 1, so 5/5/7 restates 1/7.
"""

from genepool.engine.arrays import Bytes, IntRows
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.expression.tables import (
    ADD,
    DIVIDE,
    NUMBER,
    OPERATOR,
    WIDEST,
    ExpressionTables,
    meaning,
)
from genepool.engine.units import apart, entry

_TOO_WIDE = 10**WIDEST  # such a number is passed over


@kernel
def _cancels_to_one(slots: Array, divisor: int) -> bool:
    """Whether a number is divided by itself, leaving this `divisor` aside."""
    for lower in range(len(slots)):
        if lower != divisor and slots[lower, OPERATOR] == DIVIDE and slots[lower, NUMBER] > 0:
            for upper in range(len(slots)):
                is_equal = slots[upper, NUMBER] == slots[lower, NUMBER]
                if is_equal and slots[upper, OPERATOR] != DIVIDE:
                    return True
    return False


@apart
def slots_restate(tables: ExpressionTables, slots: IntRows) -> bool:
    above, below = abs(tables.numerator), tables.denominator
    for divisor in range(len(slots)):
        times = slots[divisor, NUMBER] // below
        if slots[divisor, OPERATOR] == DIVIDE and 0 < times * below == slots[divisor, NUMBER]:
            if times == above == 1 and _cancels_to_one(slots, divisor):
                return True
            for other in range(len(slots)):
                if slots[other, NUMBER] % times == 0 and slots[other, NUMBER] // times == above:
                    return True
    return False


@apart
def row_restates(tables: ExpressionTables, row: Bytes) -> bool:
    slots, at = tables.trial, 0
    slots[0, OPERATOR], slots[0, NUMBER] = ADD, 0
    for position in range(tables.length):
        symbol, number = meaning(tables, row[position]), slots[at, NUMBER]
        if symbol >= ADD:
            at += 1
            slots[at, OPERATOR], slots[at, NUMBER] = symbol, 0
        else:
            slots[at, NUMBER] = 10 * number + symbol if 0 <= number < _TOO_WIDE // 10 else -1
    return slots_restate(tables, slots[: at + 1])


@entry
def restates(tables: ExpressionTables, row: Bytes) -> bool:
    return row_restates(tables, row)
