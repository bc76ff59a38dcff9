"""Description length: the bits that it takes to send a flib, and then the sequence by its help.

A state that only fits noise costs more bits than it saves. All here reads the last tally.
"""

import numpy as np

from genepool.engine.arrays import Bytes
from genepool.engine.jit import kernel
from genepool.engine.problems.flib.charges import luck_bits, transition_bits, weight_bits
from genepool.engine.problems.flib.labelling import argmax
from genepool.engine.problems.flib.logarithms import log2_rising
from genepool.engine.problems.flib.prior import imagined_visits
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart

# A forecast is a cell's counts plus the prior, which weighs as much as this many visits.
_WEIGHTS = np.array([4096, 256, 64, 16, 8, 4, 2, 1, 0.25])

# One state pays this to depart from the prior. So where the source is plainly no noise, it has
# no head start over a history table.
_DEPARTURE_BITS = 2.0


@kernel
def _pool(bench: Workbench) -> None:
    """Fill the columns for any input. A ring forecasts by them, since its inputs are only noise."""
    first = bench.firsts[bench.symbols]
    for state in range(bench.states):
        counts = bench.counts[state]
        for column in range(first, len(counts)):
            counts[column] = 0
        for column in range(first):
            counts[first + bench.seconds[column]] += counts[column]


@kernel
def _symbol_bits(bench: Workbench, weight: float, ring: bool) -> tuple[float, int]:
    """The bits to send the symbols, and how many they are.

    Each is sent by its cell's forecast so far, which is the Dirichlet-multinomial code.
    """
    first, last = (bench.symbols, bench.symbols + 1) if ring else (0, bench.symbols)
    bits, sent = 0.0, 0
    for state in range(bench.states):
        for symbol in range(first, last):
            visits = 0
            for column in range(bench.firsts[symbol], bench.firsts[symbol + 1]):
                count = int(np.int64(bench.counts[state, column]))
                if count:
                    chance = bench.prior[symbol, bench.seconds[column]]
                    bits -= log2_rising(imagined_visits(chance, weight, bench.symbols), count)
                    visits += count
            if visits:
                bits, sent = bits + log2_rising(weight, visits), sent + visits
    return bits, sent


@apart
def description_length(bench: Workbench, flib: Bytes, weight: float) -> tuple[float, float, bool]:
    """The bits, the prior's weight, and whether the flib is a ring. Weight 0 asks for the best."""
    machine, ring, contexts = transition_bits(bench, flib)
    if ring:
        _pool(bench)
    least, best, as_noise = np.inf, weight, np.inf
    for trial in _WEIGHTS:
        if weight and trial != weight:
            continue
        bits, sent = _symbol_bits(bench, trial, ring)
        if not machine and trial == _WEIGHTS[0]:
            as_noise = bits
        bits += machine + weight_bits(trial, bench.symbols) if machine else _DEPARTURE_BITS
        if contexts:
            bits += luck_bits(contexts, bench.symbols, sent, trial)
        if bits < least - 1e-6:
            least, best = bits, trial
    return min(least, as_noise), best, ring


@apart
def likeliest_outputs(
    bench: Workbench, flib: Bytes, weight: float, ring: bool, target: Bytes
) -> float:
    """Write each forecast's likeliest symbol to `target`. Return the hits that `flib` forgoes."""
    forgone, symbols = 0.0, bench.symbols
    for symbol in range(symbols):
        row = symbols if ring else symbol
        prior, pairs = bench.prior[row], bench.pairs[row]
        favourite = argmax(prior)
        for state in range(bench.states):
            counts, cell, best = bench.counts[state], state * symbols + symbol, favourite
            most = counts[pairs[best]] + imagined_visits(prior[best], weight, symbols)
            total = weight
            for column in range(bench.firsts[row], bench.firsts[row + 1]):
                chance = prior[bench.seconds[column]]
                support = counts[column] + imagined_visits(chance, weight, symbols)
                total += counts[column]
                if support > most:
                    best, most = int(np.int64(bench.seconds[column])), support
            output = flib[2 * cell]
            support = counts[pairs[output]] + imagined_visits(prior[output], weight, symbols)
            forgone += bench.visits[cell] * (most - support) / total
            target[2 * cell] = best
    return forgone
