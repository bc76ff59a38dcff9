"""Judging transitions by the Brier loss of each cell's frequencies, taken as a forecast.

Accuracy is flat until a cell's commonest symbol changes. This loss falls whenever a change sorts
the symbols better, so it gives a climb a slope.
"""

import numpy as np

from genepool.engine.arrays import Bytes, clear
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.flib.labelling import next_cell, tally
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart


@kernel
def _squares(counts: Array) -> int:
    total = 0
    for index in range(len(counts)):
        total += int(np.int64(counts[index]) * counts[index])
    return total


@apart
def loss(bench: Workbench, sequence: Bytes, flib: Bytes) -> float:
    """One pass, which also leaves its tally."""
    tally(bench, sequence, flib)
    total = 0.0
    for cell in range(len(bench.visits)):
        if bench.visits[cell]:
            state, symbol = divmod(cell, bench.symbols)
            counts = bench.counts[state, bench.firsts[symbol] : bench.firsts[symbol + 1]]
            total += bench.visits[cell] - _squares(counts) / bench.visits[cell]
    return total


@kernel
def _note_losses(bench: Workbench) -> None:
    """One imagined visit that foretells nothing keeps a seldom used cell from looking certain."""
    for cell in range(len(bench.visits)):
        state, symbol = divmod(cell, bench.symbols)
        first, end = bench.firsts[symbol], bench.firsts[symbol + 1]
        counts, share = bench.counts[state, first:end], 1.0 / (bench.visits[cell] + 1)
        base = 1.0 + _squares(counts) * share * share
        for index in range(len(counts)):
            bench.losses[bench.loss_rows[first + index], state] = base - 2.0 * share * counts[index]


@apart
def estimate_gains(bench: Workbench, sequence: Bytes, flib: Bytes) -> int:
    """Fill `gains` from the last tally, and return the passes made: one forward, one a state back.

    A gain is the loss saved by leading a cell to another state on just one of its visits, summed
    over its visits, with every forecast kept as it is.
    """
    symbols, cell, pairs, cells = bench.symbols, int(np.int64(sequence[0])), 0, 0
    clear(bench.loss_rows)
    for at in range(len(sequence) - 1):
        bench.path[at], cell = cell, next_cell(flib, cell, sequence[at + 1], symbols)
        pair = bench.pairs[sequence[at], sequence[at + 1]]
        if not bench.loss_rows[pair]:
            bench.loss_rows[pair] = pairs = pairs + 1
    for cell in range(len(bench.visits)):
        cells += bench.visits[cell] > 0
        bench.gain_rows[cell] = cells if bench.visits[cell] else 0
    _note_losses(bench)
    clear(bench.gains[: cells + 1])
    clear(bench.ahead)
    for at in range(len(sequence) - 2, -1, -1):
        now, later, used = bench.ahead[at & 1], bench.ahead[1 - (at & 1)], bench.path[at]
        gains = bench.gains[bench.gain_rows[used]]
        losses = bench.losses[bench.loss_rows[bench.pairs[sequence[at], sequence[at + 1]]]]
        # Only differences matter, and they stay small enough for single precision.
        actual, column = later[flib[2 * used + 1]], flib[2 * sequence[at] + 1 :]
        for state in range(bench.states):
            gains[state] += actual - later[state]
            now[state] = losses[state] + later[column[np.uint64(2 * symbols * state)]] - actual
    return bench.states + 1
