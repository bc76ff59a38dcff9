"""How a kind of genome is searched: what Python prepares for the loop, and reads from its state."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, Floats
from genepool.engine.errors import Fault
from genepool.engine.genome import inherit
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.operators.breeding import Plan
from genepool.engine.operators.crossover import CROSSOVERS
from genepool.engine.presets import fill_ga
from genepool.engine.problem import Problem, score
from genepool.engine.requests import Settings
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.engine.units import entry


class Filled(NamedTuple):
    ga: dict[str, Any]
    stop: dict[str, Any]
    faults: list[Fault]


class Strategy:
    """Breeding rows of small integers. A problem with another kind of genome has a subclass."""

    plan_class: ClassVar[type] = Plan  # it selects the loop's stages

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def fill(
        self,
        preset: str,
        ga: dict[str, Any],
        stated: Settings,
        stop: dict[str, Any],
        limits: Limits,
    ) -> Filled:
        """Complete `ga`. A setting with no effect is a fault if it is among those `stated`."""
        ga = fill_ga(self.problem, preset, ga, limits)
        return Filled(ga, stop, [*_unsuited(ga, stop)])

    def history_faults(self, history: str | None) -> Iterator[Fault]:
        """Only the loop's own stages note births, and a plan of another kind replaces them."""
        if history == "lineage" and self.plan_class is not Plan:
            detail = (
                f"A {self.problem.type} problem has a search of its own, which does not record "
                'parents. Use "full" to keep every individual.'
            )
            yield Fault("/history", detail)

    def memory(self, spec: Spec) -> tuple[tuple[int, int], int]:
        """The shape of a state's `front`, and the length of its `memory`."""
        return (0, 0), 0

    def plan(self, spec: Spec, state: State, reported: Array) -> tuple[Any, ...]:
        """A `plan_class`. `reported` comes from workers."""
        return Plan.of(spec)

    def best(self, state: State) -> dict[str, Any]:
        return self._solution(state.best_letters[0], state.best_genes[0], state.best_fitness[0])

    def solved(self, state: State) -> bool:
        return state.solved

    def evaluate(self, letters: Array) -> dict[str, Any]:
        """Score one row, with the kernel that runs use."""
        problem, genome, fitness = self.problem, self.problem.genome, np.empty(1)
        genes = np.zeros((1, genome.gene_width), np.uint8)
        assess = _assess_for(type(problem))
        assess(problem.tables(), genome.code, genome.length, letters[np.newaxis], genes, fitness)
        return self._solution(letters, genes[0], fitness[0]) | problem.trace(
            letters[: genome.length]
        )

    def _solution(self, letters: Array, genes: Array, fitness: float) -> dict[str, Any]:
        genome = self.problem.genome
        letters, genes = letters[: genome.length], genes[: len(genome.alleles)]
        basics = {"genome": genome.codec.text(letters), "fitness": float(fitness)}
        return basics | self.problem.describe(letters, genes)

    def front(self, state: State) -> tuple[Array, Array] | None:
        """The letters and results of the feasible solutions that nothing beats, the best first."""
        return None

    def failure(self, state: State) -> str | None:
        """Why a run has failed, unless only its workers know."""
        return None

    def handed(self, spec: Spec, state: State) -> Array:
        """Which rows of the generation that was asked for are for workers."""
        raise NotImplementedError


def _unsuited(ga: Settings, stop: Settings) -> Iterator[Fault]:
    for name in ("min_population_size", "permutation_mutation"):
        if name in ga:
            yield Fault(f"/ga/{name}", "Has no effect on a problem without variables.")
    if ga["crossover"] not in CROSSOVERS:
        yield Fault("/ga/crossover", f"Must be one of: {', '.join(CROSSOVERS)}.")
    if not 0 <= stop.get("target_fitness", 0) <= 1:
        yield Fault("/stop/target_fitness", "Must be a number from 0 to 1.")


def _assess(
    tables: Any, code: Bytes, length: int, letters: ByteRows, genes: ByteRows, fitness: Floats
) -> None:
    inherit(code, length, letters, genes)
    score(tables, letters, fitness)


@cache
def _assess_for(kind: type[Problem]) -> Callable[..., None]:
    return entry(_assess, kind.type, tables=kind.tables_class())
