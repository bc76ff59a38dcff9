"""What the flib kernels read.

Cell `state * symbols + input` of a genome is two letters: the output, then the next state.
"""

from typing import NamedTuple

from engine.jit import Array


class FlibTables(NamedTuple):
    sequence: Array  # the training part, as indices into the alphabet
    symbols: int
    states: int
    columns: Array  # scratch: each lane's table, a word for each input
    lanes: Array  # scratch: each lane's state and score
