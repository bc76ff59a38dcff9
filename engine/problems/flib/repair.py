"""Guided mutation, for sequences that can be predicted perfectly."""

import numpy as np

from genepool.engine.arrays import Bytes, clear
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.flib.effort import Effort
from genepool.engine.problems.flib.labelling import next_cell
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart


@kernel
def _state_with_room(bench: Workbench, symbol: int, rng: Array) -> int:
    """A state whose cell for `symbol` is unused or, failing that, any state."""
    first = below(rng, bench.states)
    for offset in range(bench.states):
        state = (first + offset) % bench.states
        if not bench.visits[state * bench.symbols + symbol]:
            return state
    return first


@apart
def repair(bench: Workbench, sequence: Bytes, flib: Bytes, rng: Rng, effort: Effort) -> int:
    """Walk until a cell is asked for a second output, and redirect the last newly used cell.

    The next walk starts at that cell, since nothing before it has changed. Return how many walks
    there were.
    """
    clear(bench.visits)
    cell = newest = int(np.int64(sequence[0]))
    at = newest_at = walks = 1
    for _ in range(effort.stride):
        if not bench.visits[cell]:
            bench.visits[cell], flib[2 * cell] = 1, sequence[at]
            newest, newest_at = cell, at
        elif flib[2 * cell] != sequence[at]:
            if walks == effort.trials:
                break
            cell, at, walks = newest, newest_at, walks + 1
            flib[2 * cell + 1] = _state_with_room(bench, sequence[at], rng)
        cell, at = next_cell(flib, cell, sequence[at], bench.symbols), at + 1
        if at == len(sequence):
            break
    return walks
