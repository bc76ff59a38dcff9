"""What the expression kernels read. A letter is an index into the allowed symbols."""

from typing import NamedTuple

from engine.jit import Array

# A symbol's meaning: 0 to 9 are the digits, and the operators follow in the classic order.
SYMBOLS = "0123456789+*-/"
ADD, MULTIPLY, SUBTRACT, DIVIDE = range(10, 14)

LANES = 128


class ExpressionTables(NamedTuple):
    meanings: int  # four bits a letter
    length: int
    max_digits: int
    min_operators: int
    left_to_right: bool
    numerator: int  # of the target
    denominator: int
    words: Array  # scratch: eight letters of each lane
    lanes: Array  # scratch: the running values of each lane
    wide: Array  # scratch: wide integers
