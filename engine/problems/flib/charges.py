"""What a flib pays, in bits, before it sends any symbol. All here reads the last tally."""

import math

from genepool.engine.arrays import Bytes
from genepool.engine.jit import kernel
from genepool.engine.problems.flib.labelling import busiest_cell
from genepool.engine.problems.flib.logarithms import BITS_A_NAT, log2, log2_rising
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart

_TABLE_BITS = 1.0
_USUAL_ORDER = 3  # of a history table
_BITS_AN_ORDER = 3  # past the usual one
_SPARSE_BITS = 2  # for more cells than symbols, where a few coincidences go a long way
_RING_BITS = 3.5
_BITS_A_DOUBLING = 2  # of the prior's weight, past one visit for each symbol
_DEVIATIONS = 1.85  # noise gains more than this in about one sequence of 30


@apart
def transition_bits(bench: Workbench, flib: Bytes) -> tuple[float, bool, int]:
    """The shortest code for the next states of the used cells, and whether it is a ring's.

    Last comes the number of cells if it is a history table's, and otherwise 0.
    """
    states = cells = highest = predictions = 0
    for state in range(bench.states):
        states += bench.visits[busiest_cell(bench, state)] > 0
    if states == 1:
        return 0.0, False, 0
    for cell in range(len(bench.visits)):
        if bench.visits[cell]:
            cells, highest = cells + 1, max(highest, flib[2 * cell + 1])
            predictions += bench.visits[cell]
    histories, order = 1, 1
    while histories <= highest and bench.symbols > 1:
        histories, order = histories * bench.symbols, order + 1
    ring = table = True
    for cell in range(len(bench.visits)):
        if bench.visits[cell]:
            ring &= flib[2 * cell + 1] == (cell // bench.symbols + 1) % states
            table &= flib[2 * cell + 1] == cell % histories
    if table:
        contexts = histories * bench.symbols
        size = _TABLE_BITS + _BITS_AN_ORDER * max(order - _USUAL_ORDER, 0)
        return size + _SPARSE_BITS * (contexts > predictions), False, contexts
    naming = log2(float(states))
    size = _RING_BITS + 2 * naming
    if ring:
        return size, True, 0
    # Any naming of the states but the first gives the same flib.
    return size + cells * naming - log2_rising(1.0, states - 1), False, 0


@kernel
def weight_bits(weight: float, symbols: int) -> float:
    """States that hardly differ from the prior gain little, and are easily found in noise."""
    return _BITS_A_DOUBLING * log2(max(weight / symbols, 1.0))


@kernel
def luck_bits(contexts: int, symbols: int, predictions: int, weight: float) -> float:
    """What a history table could save on noise, beyond the bit that every table pays.

    That saving is about a scaled chi-square less the cost of learning the cells. Once the cells
    have many visits, learning costs more than luck brings, and no guard is needed.
    """
    trust = predictions / (predictions + contexts * (weight + 1))  # of a cell in its own counts
    half_freedom = contexts * (symbols - 1) / 2
    mean = half_freedom * (BITS_A_NAT * trust + log2(1 - trust))
    deviation = BITS_A_NAT * trust * math.sqrt(half_freedom)
    return max(mean + _DEVIATIONS * deviation - _TABLE_BITS, 0.0)
