"""Outputs need no search: given the transitions, each cell takes its commonest next symbol.

This is the smart state labelling of Lucas and Reynolds (2005).
"""

import numpy as np

from genepool.engine.arrays import Bytes, clear
from genepool.engine.jit import Array, inlined, kernel
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart


@kernel
def argmax(values: Array) -> int:
    best, most = 0, values[0]
    for index in range(1, len(values)):
        if values[index] > most:
            best, most = index, values[index]
    return best


@inlined
def next_cell(flib: Array, cell: int, symbol: int, symbols: int) -> int:
    return int(np.int64(flib[np.uint64(2 * cell + 1)]) * symbols + np.int64(symbol))


@apart
def tally(bench: Workbench, sequence: Bytes, flib: Bytes) -> None:
    """One pass from state A, which fills `counts` and `visits`."""
    counts, state, symbol = bench.counts, 0, sequence[0]
    clear(counts)
    for following in sequence[1:]:
        counts[np.uint64(state), bench.pairs[symbol, following]] += 1
        state = int(np.int64(flib[np.uint64(2 * (state * bench.symbols + symbol) + 1)]))
        symbol = following
    for state in range(bench.states):
        for each in range(bench.symbols):
            visits = 0
            for column in range(bench.firsts[each], bench.firsts[each + 1]):
                visits += counts[state, np.uint64(column)]
            bench.visits[state * bench.symbols + each] = visits


@kernel
def busiest_cell(bench: Workbench, state: int) -> int:
    first = state * bench.symbols
    return first + argmax(bench.visits[first : first + bench.symbols])


@inlined
def _commonest(bench: Workbench, state: int, symbol: int, favourite: int) -> int:
    """A cell's commonest follower. A tie goes to the `favourite`, or else to the first."""
    counts, best = bench.counts[state], favourite
    most = counts[bench.pairs[symbol, favourite]]
    for column in range(bench.firsts[symbol], bench.firsts[symbol + 1]):
        if counts[column] > most:
            best, most = int(np.int64(bench.seconds[column])), counts[column]
    return best


@apart
def label(bench: Workbench, flib: Bytes) -> int:
    """Write the outputs that suit the last tally, and return how many predictions they get right.

    A cell that cannot decide, as when it was never used, sides with its state's busiest cell.
    """
    hits = 0
    for state in range(bench.states):
        counts, first = bench.counts[state], state * bench.symbols
        usual = _commonest(bench, state, busiest_cell(bench, state) - first, 0)
        for symbol in range(bench.symbols):
            flib[2 * (first + symbol)] = best = _commonest(bench, state, symbol, usual)
            hits += counts[bench.pairs[symbol, best]]
    return hits
