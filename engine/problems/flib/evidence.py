"""What a flib's score on its training data says about new data."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array
from genepool.engine.problems.flib.analysis import Repetition
from genepool.engine.problems.flib.charges import transition_bits
from genepool.engine.problems.flib.description import description_length
from genepool.engine.problems.flib.labelling import tally
from genepool.engine.problems.flib.prior import fit_prior, imagined_visits
from genepool.engine.problems.flib.scoring import cells_used
from genepool.engine.problems.flib.tables import Workbench, number_pairs
from genepool.engine.units import entry

_LEAST_RECURRING = 12  # fewer symbols often come twice by chance
_MOST_WASTE = 0.1  # bits a symbol, beyond the description by a history table
_MOST_HISTORIES = 64
_LUCK = 0.25  # hits that the choice of states gains by chance, per root of their cells and bits
_KEPT = 1 / 3  # of the hits that a ring loses when each symbol is left out


class Model(NamedTuple):
    """A flib's transitions, taken as an account of the source."""

    bits: float
    weight: float
    ring: bool
    transition_bits: float
    letters: Array


@entry
def _measure(bench: Workbench, sequence: Bytes, flib: Bytes) -> tuple[float, float, bool, float]:
    tally(bench, sequence, flib)
    bits, weight, ring = description_length(bench, flib, 0.0)
    return bits, weight, ring, transition_bits(bench, flib)[0]


@dataclass(frozen=True)
class Evidence:
    sequence: Array
    symbols: int
    states: int
    repetition: Repetition

    def expected_accuracy(self, letters: Array, cells: Array, hits: Array) -> float | None:
        """None if the flib has memorised the sequence. `cells` and `hits` may run on past it."""
        total, (_, period, repeats, recurring, _) = len(self.sequence) - 1, self.repetition
        perfect = bool(hits[:total].all())
        if perfect and not (repeats and recurring >= _LEAST_RECURRING):
            return None
        if perfect and period:
            return (recurring + 0.5) / (recurring + 1)  # the rule of succession
        own, simple = self.model(letters), self._history_table
        if own.bits - simple.bits > _MOST_WASTE * total:
            return None
        # Where a table explains the data better, the flib's departures from it are mistakes.
        source = own if own.bits <= simple.bits else simple
        used = cells_used(source.letters, self.symbols, self.sequence[:-1]).astype(np.int32)
        if source.ring:
            expected = self._hits_left_out(source, used // self.symbols, hits[:total])
        else:
            expected = self._hits_forecast(source, used, letters[::2][cells[:total]])
            expected -= expected * (1 - expected / total) * self._drift() / total
        return round(expected / total, 6)  # the last bits of a sum vary by processor

    def model(self, letters: Array) -> Model:
        numbering, prior = self._statistics
        bench = Workbench.of(numbering, prior, len(letters) // (2 * self.symbols), 0)
        return Model(*_measure(bench, self.sequence, letters), letters)

    @cached_property
    def _statistics(self) -> tuple[tuple[Array, Array, Array], Array]:
        return number_pairs(self.sequence, self.symbols), fit_prior(self.sequence, self.symbols)

    @cached_property
    def _history_table(self) -> Model:
        """The one with the shortest description."""
        models, most = [], min(self.states, _MOST_HISTORIES)
        for histories in {self.symbols**order for order in range(most.bit_length())}:
            if histories <= most:
                letters = np.zeros(2 * histories * self.symbols, np.uint8)
                letters[1::2] = np.arange(histories * self.symbols) % histories
                models.append(self.model(letters))
        return min(models, key=lambda model: model.bits)

    def _hits_forecast(self, source: Model, cells: Array, outputs: Array) -> float:
        """Add up the chance that the source's forecasts give to each of the outputs."""
        seen = np.sort(cells << 8 | self.sequence[1:])
        said, times = np.unique(cells << 8 | outputs, return_counts=True)
        right = seen.searchsorted(said, "right") - seen.searchsorted(said)
        visits = seen.searchsorted(said | 255, "right") - seen.searchsorted(said & ~255)
        chances = self._statistics[1][(said >> 8) % self.symbols, said & 255]
        prior = imagined_visits(chances, source.weight, self.symbols)
        # Cells that were met once stand for those that new data will be the first to meet.
        forecasts = np.where(
            visits > 1, (right + prior) / (visits + source.weight), prior / source.weight
        )
        hits = float((times * forecasts).sum())
        choices = source.transition_bits and source.transition_bits + len(np.unique(said >> 8))
        return max(0.0, hits - _LUCK * math.sqrt(choices))

    def _drift(self) -> float:
        """How far the two halves differ in their symbols: a chi-square, less what chance gives.

        A source that drifts has moods that the sequence has not shown, and its hits vary together.
        """
        half = len(self.sequence) // 2
        early = np.bincount(self.sequence[:half], minlength=self.symbols)
        late = np.bincount(self.sequence[-half:], minlength=self.symbols)
        both = early + late
        return float(((early - late) ** 2 / both.clip(1)).sum() - (np.count_nonzero(both) - 1))

    def _hits_left_out(self, ring: Model, phases: Array, hits: Array) -> float:
        """The hits that stay when each symbol in turn is left out of its phase's counts.

        A period's phases are all about equally sure, which forecasts one by one underrate. The
        ring itself has one more symbol to go by in each phase, so it keeps some of the rest.
        """
        pairs = phases * self.symbols + self.sequence[1:]
        counts = np.bincount(pairs, minlength=len(ring.letters) // 2).reshape(-1, self.symbols)
        support = counts + imagined_visits(self._statistics[1][-1], ring.weight, self.symbols)
        lead = support - 1 - np.sort(support)[:, -2:-1]
        stays = np.heaviside(lead.round(9), 0.5).reshape(-1)[pairs[hits]]
        return float((stays + _KEPT * (1 - stays)).sum())
