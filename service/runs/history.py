"""Reading one run's history in short transactions, however long it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sqlite_utils import Database

from genepool.engine.births import Birth
from genepool.engine.codec import Codec
from genepool.engine.jit import Array
from genepool.engine.problem import Problem
from genepool.queries import GenerationChoice, GenerationRange
from genepool.service import memory
from genepool.service.errors import ApiError, not_found
from genepool.service.runner.slices import problem_of
from genepool.storage import births, generations, inputs, populations, runs
from genepool.storage.blocks import Individuals
from genepool.storage.populations import Block
from genepool.storage.runs import Head
from genepool.storage.store import Store

Row = tuple[Any, ...]

_ALL = GenerationChoice()
_BATCH_ROWS = 2000
_BATCH_CHARACTERS = 2**18
_PAGE_CHARACTERS = 16 * 2**20
_LARGEST_FRONT = 1000


class Batch(NamedTuple):
    """Some individuals, with the generation of each and its place there."""

    generations: list[int]
    places: list[int]
    individuals: Individuals
    births: Array | None


@dataclass(frozen=True)
class History:
    """The generations that a run had when this was made. Those never change."""

    store: Store
    head: Head

    @classmethod
    def of(cls, store: Store, run_id: str) -> "History":
        with store.read(one_statement=True) as db:
            head = runs.head(db, run_id)
        if head is None:
            raise not_found("run")
        return cls(store, head)

    @cached_property
    def codec(self) -> Codec:
        with self.store.read() as db:
            self._check_present(db)
            return inputs.codec(db, self.head.input)

    @cached_property
    def problem(self) -> Problem:
        """For what the stored numbers mean. Nothing is scored again."""
        try:
            with self.store.read(one_statement=True) as db:
                settings = inputs.problem(db, self.head.input)
        except LookupError:
            raise not_found("run") from None
        return problem_of(settings)

    def _check_present(self, db: Database) -> None:
        """A history that is deleted halfway through a read must not pass for a short one."""
        if runs.is_deleted(db, self.head.key):
            raise not_found("run")

    def page(self, choice: GenerationChoice, limit: int) -> tuple[list[Row], bool]:
        """Up to `limit` generations, and whether there are more."""
        limit = page_limit(self.codec, limit)
        memory.expect(bytes_to_show(self.codec, min(limit, self.head.generations - choice.after)))
        with self.store.read() as db:
            self._check_present(db)
            key, end = self.head.key, self.head.generations
            rows = generations.read(db, key, choice, end, limit + 1)
        return rows[:limit], len(rows) > limit

    @property
    def _batch_rows(self) -> int:
        return max(1, min(_BATCH_ROWS, _BATCH_CHARACTERS // self.codec.width))

    def batches(self, choice: GenerationChoice = _ALL) -> Iterator[list[Row]]:
        more = True
        while more:
            rows, more = self.page(choice, self._batch_rows)
            if rows:
                yield rows
                choice = replace(choice, after=rows[-1][0])

    def require(self, generation: int) -> None:
        if generation >= self.head.generations:
            detail = f"The run has {self.head.generations} generations, numbered from 0."
            raise ApiError(404, "not_found", detail)

    def require_individuals(self) -> None:
        if self.head.history == "summary":
            detail = (
                'The run kept only a summary. Post its spec with "history": "full" to see more.'
            )
            raise ApiError(409, "summary_history", detail)

    @property
    def has_lineage(self) -> bool:
        return self.head.history == "lineage"

    def require_lineage(self) -> None:
        if not self.has_lineage:
            detail = (
                'The run kept no parents. Its spec with "history": "lineage" gives the same run '
                "with them, if its problem can."
            )
            raise ApiError(409, "no_lineage", detail)

    def best_generation(self) -> int:
        with self.store.read() as db:
            self._check_present(db)
            return generations.last_improved(db, self.head.key, self.head.generations)

    def births_block(self, generation: int) -> Block:
        with self.store.read() as db:
            self._check_present(db)
            return populations.block_with(db, self.head.key, generation, "births")

    def births_in(self, generation: int) -> Array | None:
        """A row for each individual, if the run keeps them."""
        if not self.has_lineage:
            return None
        block = self.births_block(generation)
        found: Array = births.unpack(block)[generation - block.generation]
        return found

    def block(self, generation: int) -> Block:
        memory.expect(max(memory.ORDINARY, bytes_to_show(self.codec, self.head.population_size)))
        with self.store.read() as db:
            self._check_present(db)
            return populations.block_with(db, self.head.key, generation)

    def population(self, generation: int) -> Individuals:
        return self.block(generation).population(generation)

    def last_population(self) -> Individuals:
        return self.population(self.head.generations - 1)

    def front(self) -> Individuals | None:
        memory.expect(bytes_to_show(self.codec, _LARGEST_FRONT))
        with self.store.read() as db:
            self._check_present(db)
            return populations.front(db, self.head.key)

    def shown(self, individuals: Individuals, born: Array | None = None) -> list[dict[str, Any]]:
        """Each member's genome and fitness, and its results or its birth if the run keeps them."""
        letters, fitness, members, results = individuals
        if results is not None:
            return self.problem.solutions(letters[members], results[members])
        pairs = zip(self.codec.texts(letters[members]), fitness[members].tolist(), strict=True)
        items = [{"genome": genome, "fitness": score} for genome, score in pairs]
        if born is not None:
            for item, row in zip(items, born.tolist(), strict=True):
                item |= Birth.of(row)._asdict()
        return items

    def individuals(self) -> Iterator[Batch]:
        generation = 0
        while generation < self.head.generations:
            block, born = self.block(generation), None
            everyone, starts = block.unpack()
            held = len(block.data) + 2 * everyone.letters.nbytes + 16 * len(everyone.members)
            if self.has_lineage:
                born = births.unpack(self.births_block(generation)).reshape(-1, 3)
                held += born.nbytes
            with memory.ANSWERS.holding(held):
                for start in range(0, len(everyone.members), self._batch_rows):
                    chosen = everyone.members[start : start + self._batch_rows]
                    places = np.arange(start, start + len(chosen))
                    offsets = np.searchsorted(starts, places, "right") - 1
                    numbers = (generation + offsets).tolist(), (places - starts[offsets]).tolist()
                    theirs = None if born is None else born[places]
                    yield Batch(*numbers, everyone._replace(members=chosen), theirs)
            generation += block.generations
            del block, everyone, born  # before waiting for the next one's memory

    def within(self, wanted: GenerationRange) -> range:
        """Those of the generations that exist."""
        end = None if wanted.last is None else wanted.last + 1
        return range(self.head.generations)[wanted.first : end]

    def curve(self, shown: range, points: int) -> tuple[int, list[Row]]:
        """Generations thinned to at most `points` rows, and how many of them each spans."""
        memory.expect(1000 * min(points, len(shown)))
        span = max(1, -(-len(shown) // points))
        starts, rows = shown[::span], []
        for first in range(0, len(starts), 100):
            with self.store.read() as db:
                self._check_present(db)
                for start in starts[first : first + 100]:
                    rows.append(
                        generations.span(db, self.head.key, start, min(start + span, shown.stop))
                    )
        return span, rows


def page_limit(codec: Codec, limit: int) -> int:
    """A page of very long genomes is short."""
    return max(1, min(limit, _PAGE_CHARACTERS // codec.width))


def bytes_to_show(codec: Codec, rows: int) -> int:
    """The memory that this many genomes take, each in a row of an answer."""
    return rows * (1000 + 20 * codec.width)
