"""What the flib kernels read.

Cell `state * symbols + input` of a genome is two letters: the output, then the next state.
"""

from typing import Annotated, NamedTuple

import numba
import numpy as np

from genepool.engine.arrays import Bytes, Flags, FloatRows, IndexRows, Indices, Words
from genepool.engine.jit import Array, inlined
from genepool.engine.problems.flib.effort import Effort

_Estimates = Annotated[Array, numba.float32[:, ::1]]


def number_pairs(sequence: Array, symbols: int) -> tuple[Array, Array, Array]:
    """Number the pairs of an input and its follower that occur, from 1. The others get 0.

    One more input, after the real ones, stands for any of them. Also return where each input's
    numbers start, and each number's follower.
    """
    seen = np.zeros((symbols + 1, symbols), np.bool_)
    seen[sequence[:-1], sequence[1:]] = seen[symbols] = True
    numbers, firsts = seen.cumsum(dtype=np.uint32), np.ones(symbols + 2, np.uint32)
    firsts[1:] += numbers[symbols - 1 :: symbols]
    seconds = np.zeros(firsts[-1], np.uint8)
    seconds[1:] = seen.nonzero()[1]
    return numbers.reshape(seen.shape) * seen, firsts, seconds


class Workbench(NamedTuple):
    """What local search works with. Its scratch, from `counts` on, never outlasts one flib.

    Only the pairs and cells that occur get room: a full table can have 16 million entries.
    """

    symbols: int
    states: int
    pairs: IndexRows  # the column of `counts` for each input and follower
    firsts: Indices  # each input's first column
    seconds: Bytes  # each column's follower
    prior: FloatRows  # each follower's chance after each input, whatever the state
    counts: Annotated[Array, numba.int32[:, ::1]]  # how often each state meets each pair
    visits: Annotated[Array, numba.int32[::1]]  # how often each cell is used
    loss_rows: Indices  # each pair's row of `losses`, or 0 if it is not in the stretch
    losses: _Estimates  # how badly each state forecasts a pair
    gain_rows: Indices  # each cell's row of `gains`, or 0 if it is not used
    gains: _Estimates  # what a cell might gain by leading to each state
    ahead: _Estimates  # the loss ahead of each state, at two neighbouring times
    path: Annotated[Array, numba.uint16[::1]]  # the cell used at each time
    live: Flags  # whether each state is in use
    saved: Bytes  # each cell's next state before a trial
    ring: Bytes  # the letters of a ring on trial

    @classmethod
    def of(
        cls, numbering: tuple[Array, Array, Array], prior: Array, states: int, stretch: int
    ) -> "Workbench":
        symbols, columns = prior.shape[1], len(numbering[2])
        cells = symbols * states
        return cls(
            symbols,
            states,
            *numbering,
            prior,
            counts=np.empty((states, columns), np.int32),
            visits=np.empty(cells, np.int32),
            loss_rows=np.empty(columns, np.uint32),
            losses=np.empty((min(columns, stretch) + 1, states), np.float32),
            gain_rows=np.empty(cells, np.uint32),
            gains=np.empty((min(cells, stretch) + 1, states), np.float32),
            ahead=np.empty((2, states), np.float32),
            path=np.empty(stretch, np.uint16),
            live=np.empty(states, np.bool_),
            saved=np.empty(cells, np.uint8),
            ring=np.empty(2 * cells, np.uint8),
        )


@inlined
def narrowed(bench: Workbench, states: int) -> Workbench:
    """The bench for a flib that stays in its first `states`, whose moves then cost less."""
    counts, visits = bench.counts[:states], bench.visits[: states * bench.symbols]
    return Workbench(bench.symbols, states, *bench[2:6], counts, visits, *bench[8:])


class FlibTables(NamedTuple):
    sequence: Bytes  # the training part, as indices into the alphabet
    symbols: int
    states: int
    planes: Words  # these two are scratch for bit-slicing
    lanes: Bytes
    effort: Effort
    bench: Workbench
