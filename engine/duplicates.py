"""Finding equal rows: for a generation's `distinct`, and to store each genome only once."""

from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import ByteRows, Indices, Ints, view
from genepool.engine.jit import Array, inlined
from genepool.engine.units import apart, entry


class Duplicates(NamedTuple):
    """The result of `find_duplicates`, and its scratch."""

    original: Indices  # for each row, the first row that equals it
    pending: Indices
    slots: Indices
    table: Indices

    @classmethod
    def for_rows(cls, count: int) -> "Duplicates":
        original, pending, slots = np.empty((3, count), np.uint32)
        return cls(
            original, pending, slots, np.empty(min(16 * count, max(count, 2**16)), np.uint32)
        )


@inlined
def _slot(words: Array, width: int, row: int, salt: np.uint64, size: int) -> np.uint64:
    mixed = salt
    for word in range(width):
        mixed = (mixed ^ words[row, word]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return ((mixed >> np.uint64(32)) * np.uint64(size)) >> np.uint64(32)


@inlined
def _find(words: Array, width: int, duplicates: Duplicates) -> int:
    """Each round hashes the pending rows into a table, where the first one in a slot stays.

    Rows equal to it are settled and the rest wait for a new hash, so no branch depends on the data.
    """
    original, pending, slots, table = duplicates
    count, distinct, salt = len(words), 0, np.uint64(0)
    for row in range(count):
        pending[row] = row
    while count:
        for step in range(count):
            index = np.uint64(count - 1 - step)
            slot = _slot(words, width, pending[index], salt, len(table))
            slots[index], table[slot] = slot, pending[index]
        unsettled = np.uint64(0)
        for place in range(count):
            this, first, difference = pending[place], table[slots[place]], np.uint64(0)
            for word in range(width):
                difference |= words[this, word] ^ words[first, word]
            original[this], pending[unsettled] = first, this
            distinct += this == first
            unsettled += np.uint64(difference != 0)
        count, salt = int(np.int64(unsettled)), salt + np.uint64(0xD1B54A32D192ED03)
    return distinct


@apart
def find_duplicates(rows: ByteRows, duplicates: Duplicates) -> int:
    """Fill `duplicates.original` and return the number of distinct rows."""
    words = view(rows, np.uint64)
    # Short rows take a quarter less time where their width is a constant.
    if words.shape[1] == 2:
        return _find(words, 2, duplicates)
    if words.shape[1] == 3:
        return _find(words, 3, duplicates)
    return _find(words, words.shape[1], duplicates)


@entry
def _number_rows(rows: ByteRows, duplicates: Duplicates, firsts: Ints, numbers: Indices) -> int:
    find_duplicates(rows, duplicates)
    count = np.uint64(0)
    for row in range(len(rows)):
        firsts[count], numbers[row] = row, count
        numbers[row] = numbers[duplicates.original[row]]
        count += np.uint64(duplicates.original[row] == row)
    return int(count)


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """Where each distinct row first stands, and for each row its place in that list."""
    firsts, numbers = np.empty(len(rows), np.intp), np.empty(len(rows), np.uint32)
    count = _number_rows(rows, Duplicates.for_rows(len(rows)), firsts, numbers)
    return firsts[:count], numbers
