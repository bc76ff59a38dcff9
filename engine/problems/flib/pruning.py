"""Moves that take out what a flib has learnt from noise.

To reproduce, the fittest flib is the answer however it came by its score, so this comes first.
"""

import numpy as np

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.flib.description import description_length
from genepool.engine.problems.flib.effort import STEADYINGS
from genepool.engine.problems.flib.forecasts import estimate_gains, loss
from genepool.engine.problems.flib.labelling import busiest_cell, tally
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart

# A state must cut the loss by this share, or by the loss of this many predictions if that is less.
_CHARGE = 0.005
_CHARGE_IN_PREDICTIONS = 40

# A cell is rare with at most this many visits, if its state's busiest has this many times more.
_RARE_VISITS = 4
_RARE_RATIO = 4
_SYMBOLS_A_RARE_VISIT = 100  # in a short sequence even one visit is not rare


@kernel
def _cost(bench: Workbench, sequence: Array, flib: Array, weight: float) -> float:
    """One pass for the description length or, with no prior, the loss and a charge a state."""
    if weight:
        tally(bench, sequence, flib)
        return description_length(bench, flib, weight)[0]
    total, in_use = loss(bench, sequence, flib), 0
    for state in range(bench.states):
        in_use += bench.visits[busiest_cell(bench, state)] > 1
    return (total + 1) * (1 + in_use * min(_CHARGE, _CHARGE_IN_PREDICTIONS / len(sequence)))


@kernel
def _bypass(bench: Workbench, flib: Array, doomed: int) -> None:
    """Lead each way into a state to the most promising of the other live states."""
    for cell in range(len(bench.visits)):
        bench.saved[cell] = flib[2 * cell + 1]
        if bench.saved[cell] == doomed:
            most, gains = -np.inf, bench.gains[bench.gain_rows[cell]]
            for state in range(bench.states):
                if bench.live[state] and state != doomed and gains[state] > most:
                    most, flib[2 * cell + 1] = gains[state], state


@apart
def prune(bench: Workbench, sequence: Bytes, flib: Bytes, trials: int, weight: float) -> int:
    """Bypass the states that do not earn their charge. Return the passes made."""
    least = _cost(bench, sequence, flib, weight)
    passes = 1 + estimate_gains(bench, sequence, flib)
    for state in range(bench.states):
        bench.live[state] = bench.visits[busiest_cell(bench, state)] > 1
    for state in range(bench.states - 1, bench.states - 1 - trials, -1):
        if bench.live[state]:
            _bypass(bench, flib, state)
            trial, passes = _cost(bench, sequence, flib, weight), passes + 1
            if trial < least:
                least, bench.live[state] = trial, False
            else:
                for cell in range(len(bench.visits)):
                    flib[2 * cell + 1] = bench.saved[cell]
    return passes


@kernel
def _follow_busiest(bench: Workbench, flib: Array, few: int) -> bool:
    """Lead each rare cell where its state usually leads. Return whether the tally is now stale."""
    stale = False
    for state in range(bench.states):
        busiest = busiest_cell(bench, state)
        rare = min(few, bench.visits[busiest] // _RARE_RATIO)
        for cell in range(state * bench.symbols, (state + 1) * bench.symbols):
            if bench.visits[cell] <= rare and flib[2 * cell + 1] != flib[2 * busiest + 1]:
                flib[2 * cell + 1] = flib[2 * busiest + 1]
                stale |= bench.visits[cell] > 0
    return stale


@apart
def steady(bench: Workbench, sequence: Bytes, flib: Bytes) -> int:
    """Let rare inputs count as noise. Return the passes made.

    A detour that training meets only near its end, or never, costs nothing there, but later it
    throws a counting flib out of phase for good.
    """
    few = min(_RARE_VISITS, len(sequence) // _SYMBOLS_A_RARE_VISIT)
    for passes in range(1, STEADYINGS + 1):
        tally(bench, sequence, flib)
        if not _follow_busiest(bench, flib, few):
            return passes
    return STEADYINGS
