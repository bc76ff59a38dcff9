"""What the tiles kernels read.

A genome is a list of steps, each three letters: a place in the pool, one of the allowed operators,
and a place in what is then left of the pool. The step's result goes to the pool's end.
"""

from typing import NamedTuple

from genepool.engine.arrays import Bytes, IntRows, Ints, IntStack

OPERATORS = "+-*/"
ADD, SUBTRACT, MULTIPLY, DIVIDE = range(4)

FIRST, OPERATOR, SECOND = range(3)
STEP = 3


class TilesTables(NamedTuple):
    operators: Ints  # those allowed
    use_all: bool
    fractions: bool
    numerator: int  # of the target
    denominator: int
    pools: IntStack  # by steps taken and place, a numerator and a denominator. Scratch from row 1
    moves: IntRows  # scratch: the steps as they were played, both places being in the whole pool
    trial: Bytes  # scratch: the genome that local search tries
