"""Using an evolved flib on a sequence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from genepool.engine.errors import refuse
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.problems.flib.answer_size import check_outputs
from genepool.engine.problems.flib.problem import Flib
from genepool.engine.problems.flib.rereading import read_as_run
from genepool.engine.problems.flib.scoring import cells_used
from genepool.engine.problems.flib.sequence import options_of
from genepool.engine.problems.flib.spelling import STATE_NAMES
from genepool.engine.requests import Settings

_UNSEEN = -1  # in place of an index into the alphabet
_NO_CELL = -1  # what guesses until the flib has read a symbol


@dataclass(frozen=True)
class Walk:
    """A flib's way through some symbols."""

    cells: Array  # the cell whose guess stands before the first symbol, and after each
    missed: Array  # for each symbol but the first, whether the guess was wrong
    end_state: int


class Machine:
    """A run's flib, with what it met in the run's own sequence."""

    def __init__(self, flib: Flib, genome: str) -> None:
        self.flib, self.symbols = flib, len(flib.alphabet)
        self.table = flib.parse(genome).reshape(-1, 2)
        self.training = flib.inputs[: flib.training_length]
        # The guess of _NO_CELL comes last, where its index finds it.
        self.guesses = np.append(self.table[:, 0], np.bincount(self.training).argmax())

    @cached_property
    def own(self) -> Walk:
        return self.walk(self.flib.inputs.astype(np.int16), 0)

    def walk(self, inputs: Array, state: int, standing: int = _NO_CELL) -> Walk:
        """An unseen symbol changes neither the state nor the guess."""
        seen = inputs != _UNSEEN
        used = self._cells(inputs[seen], state)
        cells = np.append(standing, used)[np.append(0, np.cumsum(seen))]
        end_state = int(self.table[used[-1], 1]) if len(used) else state
        return Walk(cells, self.guesses[cells[1:-1]] != inputs[1:], end_state)

    def walk_from(self, start: str, inputs: Array) -> Walk:
        if start == "end":
            return self.walk(inputs, self.own.end_state, self.own.cells[-1])
        names = STATE_NAMES[: self.flib.states]
        if start != "beginning" and start not in names:
            raise refuse("/start", f'Must be "beginning", "end" or a state from A to {names[-1]}.')
        return self.walk(inputs, 0 if start == "beginning" else names.index(start))

    def ahead(self, walk: Walk, count: int) -> Array:
        """The standing guess, and what follows when the flib reads its own guesses."""
        first = self.guesses[walk.cells[-1:]]
        later = self._cells(first, walk.end_state, max(count - 2, 0))
        return np.append(first, self.guesses[later])[:count]

    def probabilities(self, cell: int) -> dict[str, float]:
        """Krichevsky-Trofimov: what followed this cell in training, plus a half for each symbol."""
        followers = self.training
        if cell != _NO_CELL:
            followers = followers[1:][self.own.cells[1 : len(followers)] == cell]
        counts = np.bincount(followers, minlength=self.symbols) + 0.5
        return dict(zip(self.flib.alphabet, (counts / counts.sum()).tolist(), strict=True))

    def tally(self, walk: Walk) -> tuple[list[int], list[int]]:
        """For each cell, its guesses and its misses."""
        cells = walk.cells[1:-1]
        uses, misses = (
            np.bincount(some[some != _NO_CELL], minlength=len(self.table)).tolist()
            for some in (cells, cells[walk.missed])
        )
        return uses, misses

    def _cells(self, inputs: Array, state: int, further: int = 0) -> Array:
        """The kernel starts in state A, so A and `state` trade names for the trip."""
        names = np.arange(self.flib.states)
        names[[0, state]] = state, 0
        renamed = (names[:, None] * self.symbols + np.arange(self.symbols)).ravel()
        table = self.table[renamed]
        table[:, 1] = names[table[:, 1]]
        return renamed[cells_used(table.ravel(), self.symbols, inputs.astype(np.uint8), further)]


def predict(flib: Flib, genome: str, request: Settings, limits: Limits) -> dict[str, Any]:
    """Run over the request's sequence, or the flib's own, and then `ahead` of it."""
    if request["ahead"] > limits.sequence_length:
        raise refuse("/ahead", f"Is over the sequence_length limit of {limits.sequence_length:,}.")
    machine, start = Machine(flib, genome), request.get("start")
    unseen: list[str] = []
    if "sequence" in request:
        inputs, unseen = _encode(flib, read_as_run(flib, request, limits))
    elif stray := options_of(request):
        raise refuse(f"/{min(stray)}", "Has no effect without a sequence.")
    else:
        start = start or "beginning"
        inputs = flib.inputs[: 0 if start == "end" else None].astype(np.int16)
    starts = [start] if start else ["beginning", "end"]
    walks = {name: machine.walk_from(name, inputs) for name in starts}
    start = min(walks, key=lambda name: np.count_nonzero(walks[name].missed))
    walk = walks[start]
    outputs, following = machine.guesses[walk.cells[1:]], machine.ahead(walk, request["ahead"])
    check_outputs(flib.alphabet, outputs, "/sequence")
    check_outputs(flib.alphabet, np.append(outputs, following), "/ahead")
    uses, misses = machine.tally(walk)
    return {
        "start": start,
        "end_state": STATE_NAMES[walk.end_state],
        "outputs": flib.decode(outputs),
        "accuracy": float(np.mean(~walk.missed)) if len(walk.missed) else None,
        "next": flib.decode(following),
        "probabilities": machine.probabilities(walk.cells[-1]),
        "unseen": unseen,
        "uses": uses,
        "misses": misses,
    }


def _encode(flib: Flib, symbols: Sequence[str]) -> tuple[Array, list[str]]:
    if not symbols:
        raise refuse("/sequence", "Needs at least one symbol.")
    index = dict.fromkeys(symbols, _UNSEEN) | {name: at for at, name in enumerate(flib.alphabet)}
    inputs = np.fromiter(map(index.__getitem__, symbols), np.int16, len(symbols))
    return inputs, [symbol for symbol, at in index.items() if at == _UNSEEN]
