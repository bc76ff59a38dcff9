"""How each individual came to be, for `history: "lineage"`. Noting it never changes a run.

A birth is a row of three numbers: its making, and the places of its parents in the generation
before. The making is an origin plus flags.
"""

from typing import Any, NamedTuple

import numpy as np

from genepool.engine.arrays import ByteRows, IndexRows
from genepool.engine.jit import Array, inlined, kernel
from genepool.engine.rng import Rng
from genepool.engine.units import apart

MAKING, PARENT, MATE = range(3)

ORIGINS = ("drawn", "given", "kept", "copied", "crossed")
DRAWN, GIVEN, KEPT, COPIED, CROSSED = range(5)
_PARENTS = (0, 0, 1, 1, 2)  # how many each origin has

_ORIGIN = 7
MUTATED, IMPROVED = 8, 16  # mutation changed its genes; local search changed its letters
UNCHANGED = 32  # it has the letters of its first parent
BEST = 64  # of its generation


class Birth(NamedTuple):
    origin: str
    mutated: bool
    improved: bool
    parents: list[int]

    @classmethod
    def of(cls, row: list[int]) -> "Birth":
        making, *parents = row
        origin, mutated, improved = making & _ORIGIN, making & MUTATED, making & IMPROVED
        return cls(ORIGINS[origin], bool(mutated), bool(improved), parents[: _PARENTS[origin]])


class Notebook(NamedTuple):
    """The births of the generation under way, and scratch. Without lineage it has no rows."""

    births: IndexRows
    genes: ByteRows  # as they would be without mutation
    letters: ByteRows
    rng: Rng

    @classmethod
    def for_rows(cls, count: int, gene_width: int, letter_width: int) -> "Notebook":
        genes, letters = (np.empty((count, w), np.uint8) for w in (gene_width, letter_width))
        return cls(np.empty((count, 3), np.uint32), genes, letters, np.empty(1, np.uint64))


NO_NOTEBOOK = Notebook.for_rows(0, 0, 0)


@inlined
def note(births: Array, row: int, origin: int, parent: Any, mate: Any) -> None:
    births[row, MAKING], births[row, PARENT], births[row, MATE] = origin, parent, mate


@inlined
def swap(births: Array, row: int, other: int) -> None:
    for part in range(births.shape[1]):
        births[row, part], births[other, part] = births[other, part], births[row, part]


@inlined
def _distance(these: Array, row: int, those: Array, other_row: int) -> int:
    count = 0
    for column in range(these.shape[1]):
        count += these[row, column] != those[other_row, column]
    return count


@apart
def note_founders(births: IndexRows, given: int) -> None:
    for row in range(len(births)):
        note(births, row, GIVEN if row < given else DRAWN, 0, 0)


@apart
def note_changes(births: IndexRows, flag: int, before: ByteRows, after: ByteRows) -> None:
    for row in range(len(births)):
        if _distance(before, row, after, row):
            births[row, MAKING] |= flag


@kernel
def note_likeness(births: Array, old_letters: Array, letters: Array) -> None:
    """Put the parent that a child is most like first, and flag the children that equal it."""
    for row in range(len(births)):
        parent, mate = births[row, PARENT], births[row, MATE]
        distance = _distance(letters, row, old_letters, parent)
        if births[row, MAKING] & _ORIGIN == CROSSED:
            from_mate = _distance(letters, row, old_letters, mate)
            if from_mate < distance:
                births[row, PARENT], births[row, MATE], distance = mate, parent, from_mate
        if distance == 0:
            births[row, MAKING] |= UNCHANGED
