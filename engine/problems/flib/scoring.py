"""Running flibs over a sequence."""

from typing import Annotated

import numba
import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, Floats, view
from genepool.engine.jit import Array, implements, inlined
from genepool.engine.problem import score
from genepool.engine.problems.flib.slicing import LANES, MOST, count_by_slices
from genepool.engine.problems.flib.tables import FlibTables
from genepool.engine.units import apart, entry


@inlined
def _step(cells: Array, row: int, symbol: int, following: int, symbols: int) -> tuple[int, bool]:
    pair = np.int64(cells[np.uint64(row + symbol)])
    return int(pair >> 8) * symbols, pair & 255 == following


@apart
def _count_by_look_ups(sequence: Bytes, symbols: int, letters: ByteRows, hits: Floats) -> None:
    """Four flibs at a time, so that their look-ups overlap. The last fills an incomplete four."""
    cells, last = view(letters, np.uint16), len(letters) - 1
    for lane in range(0, len(cells), 4):
        second, third, fourth = min(lane + 1, last), min(lane + 2, last), min(lane + 3, last)
        one, two, three, four = cells[lane], cells[second], cells[third], cells[fourth]
        row1 = row2 = row3 = row4 = hits1 = hits2 = hits3 = hits4 = 0
        for at in range(len(sequence) - 1):
            symbol, following = sequence[at], sequence[at + 1]
            row1, hit1 = _step(one, row1, symbol, following, symbols)
            row2, hit2 = _step(two, row2, symbol, following, symbols)
            row3, hit3 = _step(three, row3, symbol, following, symbols)
            row4, hit4 = _step(four, row4, symbol, following, symbols)
            hits1, hits2, hits3, hits4 = hits1 + hit1, hits2 + hit2, hits3 + hit3, hits4 + hit4
        hits[lane], hits[second], hits[third], hits[fourth] = hits1, hits2, hits3, hits4


@implements(score, FlibTables)
@inlined
def score_flibs(tables: FlibTables, letters: Array, fitness: Array) -> None:
    sequence, symbols, states = tables.sequence, tables.symbols, tables.states
    for first in range(0, len(letters), LANES):
        group, hits = letters[first : first + LANES], fitness[first : first + LANES]
        # Slices take as long for one flib as for all of their lanes.
        if max(states, symbols) <= MOST and len(group) > 2 * states:
            count_by_slices(sequence, symbols, states, group, tables.planes, tables.lanes, hits)
        else:
            _count_by_look_ups(sequence, symbols, group, hits)
    for row in range(len(fitness)):
        fitness[row] /= len(sequence) - 1


@entry
def _walk(
    letters: Bytes, symbols: int, inputs: Bytes, cells: Annotated[Array, numba.uint16[::1]]
) -> None:
    state = output = 0
    for at in range(len(cells)):
        cell = cells[at] = state * symbols + (inputs[at] if at < len(inputs) else output)
        output, state = letters[2 * cell], letters[2 * cell + 1]


def cells_used(letters: Array, symbols: int, inputs: Array, further: int = 0) -> Array:
    """One flib's cell for each input, and `further` more from feeding it its own outputs."""
    cells = np.empty(len(inputs) + further, np.uint16)
    _walk(letters, symbols, inputs, cells)
    return cells


def outputs_of(letters: Array, symbols: int, inputs: Array) -> Array:
    outputs: Array = letters[::2][cells_used(letters, symbols, inputs)]
    return outputs
