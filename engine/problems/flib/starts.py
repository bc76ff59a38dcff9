"""Structured machines for a fresh population, which random transitions almost never form."""

from engine.jit import Array, kernel
from engine.problems.flib.labelling import label, tally
from engine.problems.flib.tables import Workbench


@kernel
def make_history_table(bench: Workbench, flib: Array) -> None:
    """Let the state spell as many of the latest inputs as fit."""
    histories = 1
    while histories < histories * bench.symbols <= bench.states:
        histories *= bench.symbols
    for cell in range(len(bench.visits)):
        flib[2 * cell + 1] = cell % histories


@kernel
def _make_ring(bench: Workbench, flib: Array, length: int) -> None:
    for state in range(bench.states):
        for cell in range(state * bench.symbols, (state + 1) * bench.symbols):
            flib[2 * cell + 1] = state + 1 if state + 1 < length else 0


@kernel
def make_best_ring(bench: Workbench, sequence: Array, flib: Array, trials: int) -> int:
    """Let the state count time, which no noise can upset. Return how many lengths were tried.

    Short rings need no trial, since none predicts better than a ring of twice its length.
    """
    too_short = max(bench.states // 2, bench.states - trials)
    best_length, best_hits = 1, -1
    for length in range(too_short + 1, bench.states + 1):
        _make_ring(bench, flib, length)
        tally(bench, sequence, flib)
        hits = label(bench, flib)
        if hits > best_hits:
            best_length, best_hits = length, hits
    _make_ring(bench, flib, best_length)
    return bench.states - too_short
