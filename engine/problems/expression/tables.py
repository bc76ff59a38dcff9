"""What the expression kernels read. A letter is an index into the allowed symbols."""

from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import Floats, IntRows, Ints
from genepool.engine.jit import inlined

# A symbol's meaning: 0 to 9 are the digits, and the operators follow in the classic order.
SYMBOLS = "0123456789+*-/"
ADD, MULTIPLY, SUBTRACT, DIVIDE = range(10, 14)

GROUP = 128  # expressions that are scored together

# Local search sees an expression as slots: rows of an operator, a number and its width in digits.
OPERATOR, NUMBER, WIDTH = range(3)
WIDEST = 18  # so that a number fits in 64 bits


class ExpressionTables(NamedTuple):
    meanings: int  # four bits a letter
    length: int
    max_digits: int
    min_operators: int
    left_to_right: bool
    bans_restating: bool
    numerator: int  # of the target
    denominator: int
    words: Ints  # scratch: a group's letters, eight to a word, with like places side by side
    lanes: Floats  # scratch: its fitness
    wide: IntRows  # scratch: wide integers
    allowed: int  # a bit for each allowed symbol
    factors: Ints  # of the target, above and below the line
    slots: IntRows  # scratch: the expression that local search holds,
    trial: IntRows  # and the one that it tries


@inlined
def meaning(tables: ExpressionTables, letter: int) -> int:
    return int((tables.meanings >> (4 * np.int64(letter))) & 15)
