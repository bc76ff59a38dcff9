"""What the engine asks of a problem: a `Problem` subclass and its compiled hooks."""

import builtins
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_type_hints

from genepool.engine.arrays import copy
from genepool.engine.genome import Genome
from genepool.engine.jit import Array, hook
from genepool.engine.limits import Limits
from genepool.engine.requests import Settings

if TYPE_CHECKING:
    from genepool.engine.strategy import Strategy

PRESETS = ("tuned", "classic")


@hook
def score(tables: Any, letters: Array, fitness: Array) -> None:
    """Hook: give each row of `letters` its fitness in [0, 1]. Only an exact solution gets 1."""
    raise NotImplementedError


@hook
def judge(tables: Any, letters: Array, fitness: Array, merit: Array, known: int) -> None:
    """Hook: give each row the merit that selection reads. It is never negative, and more is better.

    The first `known` rows still have theirs from the last generation. By default it is the fitness.
    """
    copy(fitness[known:], merit[known:])


@hook
def improve(tables: Any, letters: Array, rng: Array, fresh: bool) -> int:
    """Hook: local search on each row, in place. Return how many scorings it made.

    `fresh` rows were just drawn at random; the others were just bred. The result must depend
    only on the rows and `rng`, never on what an earlier call left in the tables.
    """
    return 0


def settings_of(part: Any) -> dict[str, Any]:
    """The fields of a dataclass that apply, which are those that are not None."""
    values = ((name, getattr(part, name)) for name in _field_names(part.__class__))
    return {name: value for name, value in values if value is not None}


@cache
def _field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


@dataclass(frozen=True)
class Problem(ABC):
    """A resolved problem. Its fields are its JSON settings."""

    type: ClassVar[str]
    example: ClassVar[Settings]
    detail_fields: ClassVar[
        tuple[str, ...]
    ] = ()  # settings and solution fields that lists leave out
    zero_is_invalid: ClassVar[bool] = False  # a population that all scores 0 is extinct
    wheel_by_odds: ClassVar[bool] = False  # roulette weighs by f / (1 - f)
    tournament_steps: ClassVar[int] = 1  # the work that each rival adds for one individual

    @classmethod
    @abstractmethod
    def resolve(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        """Fill in and check the given settings. A `genome` decides the problem's size."""

    @abstractmethod
    def ga_preset(self, preset: str) -> dict[str, Any]:
        """The `ga` values in which this problem differs from `engine.presets.PLAIN_GA`."""

    @abstractmethod
    def budget(self, local_search: bool) -> int:
        """The default `max_evaluations`."""

    @abstractmethod
    def steps(self, local_search: bool) -> int:
        """The most work that one individual takes, in steps of about a nanosecond."""

    @property
    @abstractmethod
    def genome(self) -> Genome: ...

    @abstractmethod
    def tables(self) -> tuple[Any, ...]:
        """A NamedTuple of data and new scratch arrays. Its class selects the hooks."""

    @abstractmethod
    def parse(self, text: str) -> Array:
        """The letters of a genome. A ValueError says what is wrong with the text."""

    @abstractmethod
    def describe(self, letters: Array, genes: Array) -> dict[str, Any]:
        """What a solution shows besides its genome and fitness."""

    def canonical(self, genome: str | Settings) -> str | dict[str, Any]:
        """A genome of `initial_population`, as a resolved spec has it."""
        if not isinstance(genome, str):
            raise ValueError("Must be a string.")
        return self.genome.codec.text(self.parse(genome))

    def costs(self, letters: Array, fitness: Array) -> Array:
        """For choosing among stored rows as `judge` would. Less is better, and NaN has failed."""
        return -fitness

    @property
    def result_columns(self) -> int:
        """How many objectives and constraints a history keeps beside the fitness."""
        return 0

    @property
    def reported(self) -> tuple[int, int]:
        """How many objectives and how many constraints workers report."""
        return 0, 0

    @property
    def scored_outside(self) -> bool:
        return any(self.reported)

    def trace(self, letters: Array) -> dict[str, Any]:
        """What an evaluation shows besides that."""
        return {}

    def solutions(self, letters: Array, results: Array) -> list[dict[str, Any]]:
        """Stored rows as answers, for a problem that has `result_columns`."""
        raise NotImplementedError

    @classmethod
    def tables_class(cls) -> Any:
        return get_type_hints(cls.tables)["return"]

    @classmethod
    def strategy_class(cls) -> "builtins.type[Strategy]":
        from genepool.engine.strategy import Strategy  # which builds on specs, as they do on this

        return Strategy

    @property
    def strategy(self) -> "Strategy":
        return self.strategy_class()(self)

    def analysis(self) -> dict[str, Any]:
        """What is known before any search."""
        return {"type": self.type}

    def settings(self) -> dict[str, Any]:
        return {"type": self.type} | settings_of(self)
