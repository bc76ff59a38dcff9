"""Running 256 small flibs at once, by bit-slicing (Biham, 1997).

A plane holds one bit of each flib: the same bit of the same cell, say, or of its present state.
Looking a cell up is then a circuit of "and" and "or" over whole planes.
"""

from typing import Any

import numba
import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, Floats, Words, clear, view
from genepool.engine.jit import Array, aligned, inlined, kernel
from genepool.engine.units import apart
from genepool.engine.vectors import Vector, store

LANES = 256
MOST = 16  # states and symbols, so that a cell fits a byte

Plane = Any
Four = tuple[Plane, Plane, Plane, Plane]

_PLANE = Vector(numba.int64, LANES // 64)
_load, _spread = _PLANE.loader(), _PLANE.spreader()

# Flibs come in groups of as many as a plane has bytes. Group g has bit g of each byte.
_GROUP = LANES // 8
_LOWEST_BITS = 0x0101010101010101
_STATE_BITS, _CELL_BITS = 4, 8
_MOST_COUNTED = 255  # in a byte


def slicing_scratch(symbols: int) -> tuple[Array, Array]:
    """Room for the planes of every cell, and for a byte of each flib."""
    room = aligned((1 + min(symbols, MOST) * _CELL_BITS * MOST // 8) * _GROUP, np.uint64)
    return room[_GROUP:], room[:_GROUP].view(np.uint8)


@inlined
def _first_plane(symbol: int, bit: int) -> int:
    """That of state 0. Those of the other states follow it."""
    return (symbol * _CELL_BITS + bit) * MOST


@kernel
def _slice(letters: Array, symbols: int, states: int, bits: int, planes: Array, row: Array) -> None:
    cells, groups = view(letters, np.uint16), (len(letters) + _GROUP - 1) // _GROUP
    for state in range(states):
        for symbol in range(symbols):
            cell = np.uint64(state * symbols + symbol)
            for lane in range(len(cells)):
                row[lane] = cells[lane, cell] << _STATE_BITS | cells[lane, cell] >> 8
            for bit in range(bits):
                plane = _spread(0)
                for group in range(groups):
                    plane |= (_load(row, group) >> bit & _LOWEST_BITS) << group
                store(planes, _first_plane(symbol, bit) + state, plane)


@inlined
def _decoded(low: Plane, high: Plane) -> Four:
    """The flibs for which these two bits are 0, 1, 2 and 3."""
    both = low & high
    return (low | high) ^ -1, low ^ both, high ^ both, both


@inlined
def _among_four(planes: Array, at: int, low: Four) -> Plane:
    earlier = _load(planes, at) & low[0] | _load(planes, at + 1) & low[1]
    return earlier | _load(planes, at + 2) & low[2] | _load(planes, at + 3) & low[3]


@inlined
def _look_up(planes: Array, at: int, states: int, low: Four, high: Four) -> Plane:
    """For each flib, its bit in the plane of the state that it is in."""
    bit = _among_four(planes, at, low)
    if states > 4:
        bit = bit & high[0] | _among_four(planes, at + 4, low) & high[1]
    if states > 8:
        bit |= _among_four(planes, at + 8, low) & high[2]
        bit |= _among_four(planes, at + 12, low) & high[3]
    return bit


@apart
def count_by_slices(
    sequence: Bytes,
    symbols: int,
    states: int,
    letters: ByteRows,
    planes: Words,
    row: Bytes,
    hits: Floats,
) -> None:
    """Put the number of each flib's right predictions in `hits`."""
    bits, groups = _STATE_BITS, (len(letters) + _GROUP - 1) // _GROUP
    while 1 << (bits - _STATE_BITS) < symbols:
        bits += 1
    _slice(letters, symbols, states, bits, planes, row)
    low = high = _decoded(_spread(0), _spread(0))
    for start in range(0, len(sequence) - 1, _MOST_COUNTED):
        stretch = sequence[start : start + _MOST_COUNTED + 1]
        clear(row)
        for time in range(len(stretch) - 1):
            at, right = _first_plane(stretch[time], 0), _spread(-1)
            for bit in range(_STATE_BITS, bits):
                unwanted = (stretch[time + 1] >> (bit - _STATE_BITS) & 1) - 1
                right &= _look_up(planes, at + bit * MOST, states, low, high) ^ unwanted
            for group in range(groups):
                store(row, group, _load(row, group) + (right & _LOWEST_BITS))
                right >>= 1
            first = _look_up(planes, at, states, low, high)
            second = _look_up(planes, at + MOST, states, low, high)
            third = _look_up(planes, at + 2 * MOST, states, low, high)
            fourth = _look_up(planes, at + 3 * MOST, states, low, high)
            low, high = _decoded(first, second), _decoded(third, fourth)
        for lane in range(len(hits)):
            hits[lane] = row[lane] + (hits[lane] if start else 0.0)
