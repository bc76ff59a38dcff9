"""Structured machines for a fresh population, which random transitions almost never form."""

import numpy as np

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.flib.description import description_length
from genepool.engine.problems.flib.labelling import label, tally
from genepool.engine.problems.flib.tables import Workbench, narrowed
from genepool.engine.units import apart

_MOST_LUCK = 16  # hits


@kernel
def make_history_table(bench: Workbench, flib: Array) -> None:
    """Let the state spell as many of the latest inputs as fit."""
    histories = 1
    while histories < histories * bench.symbols <= bench.states:
        histories *= bench.symbols
    for cell in range(len(bench.visits)):
        flib[2 * cell + 1] = cell % histories


@kernel
def make_ring(bench: Workbench, flib: Array, length: int) -> None:
    """Let the state count time, which no noise can upset."""
    for state in range(bench.states):
        for cell in range(state * bench.symbols, (state + 1) * bench.symbols):
            flib[2 * cell + 1] = state + 1 if state + 1 < length else 0


@apart
def best_ring(bench: Workbench, sequence: Bytes, lengths: int) -> tuple[int, int, int]:
    """The best of the longest rings: its length, its hits, and the lead over it that may be luck.

    Short rings need no trial, since none predicts better than a ring of twice its length. The ring
    of one state shows whether counting helps at all: if it hardly does, no lead counts as luck.
    """
    best_length = best_hits = plain_hits = 0
    for trial in range(lengths + 1):
        length = bench.states - lengths + trial if trial else 1
        make_ring(bench, bench.ring, length)
        tally(bench, sequence, bench.ring)
        hits = label(bench, bench.ring)
        plain_hits = plain_hits if trial else hits
        if hits > best_hits:
            best_length, best_hits = length, hits
    return best_length, best_hits, min(_MOST_LUCK, (best_hits - plain_hits) ** 2 // len(sequence))


@apart
def make_shortest_start(bench: Workbench, sequence: Bytes, flib: Bytes) -> int:
    """Make the history table or ring that has the shortest description. Return the passes made."""
    least, passes, histories = np.inf, 0, 1
    for states in range(1, bench.states + 1):
        part = narrowed(bench, states)
        for as_table in (True, False):
            if as_table and states == histories:
                make_history_table(part, bench.ring)
                histories *= bench.symbols
            elif not as_table and states > 1:
                make_ring(part, bench.ring, states)
            else:
                continue
            tally(part, sequence, bench.ring)
            bits, passes = description_length(part, bench.ring, 0.0)[0], passes + 1
            if bits < least:
                least = bits
                for cell in range(len(part.visits)):
                    flib[2 * cell + 1] = bench.ring[2 * cell + 1]
    return passes
