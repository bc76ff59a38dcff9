"""Moves that let a flib tell more situations apart."""

from genepool.engine.arrays import Bytes, clear
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.flib.forecasts import estimate_gains, loss
from genepool.engine.problems.flib.labelling import busiest_cell, tally
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart


@kernel
def _used_cell(bench: Workbench, rng: Array) -> int:
    cell = below(rng, len(bench.visits))
    while not bench.visits[cell]:
        cell = (cell + 1) % len(bench.visits)
    return cell


@apart
def split_states(bench: Workbench, sequence: Bytes, flib: Bytes, rng: Rng) -> int:
    """Make each unused state a copy of a used one, which hands it one of its ways in. One pass."""
    tally(bench, sequence, flib)
    width = 2 * bench.symbols
    for spare in range(bench.states):
        if not bench.visits[busiest_cell(bench, spare)]:
            way_in = 2 * _used_cell(bench, rng) + 1
            original, flib[way_in] = flib[way_in], spare
            for letter in range(width):
                flib[spare * width + letter] = flib[original * width + letter]
    return 1


@apart
def climb(bench: Workbench, sequence: Bytes, flib: Bytes, trials: int) -> int:
    """Try the most promising redirections, keep those that lower the loss, and count passes."""
    least = loss(bench, sequence, flib)
    passes = 1 + estimate_gains(bench, sequence, flib)
    for _ in range(trials):
        cell, state, most = 0, 0, 0.0
        for candidate in range(len(bench.visits)):
            if bench.gain_rows[candidate]:
                gains = bench.gains[bench.gain_rows[candidate]]
                for target in range(bench.states):
                    if gains[target] > most:
                        cell, state, most = candidate, target, gains[target]
        if not most:
            break
        former, flib[2 * cell + 1] = flib[2 * cell + 1], state
        trial, passes = loss(bench, sequence, flib), passes + 1
        if trial < least:
            least = trial
            clear(bench.gains[bench.gain_rows[cell]])
        else:
            flib[2 * cell + 1], bench.gains[bench.gain_rows[cell], state] = former, 0
    return passes
