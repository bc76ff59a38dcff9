"""The custom problem: its settings and solutions."""

import builtins
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import orjson

from genepool.engine.errors import SpecError, refuse
from genepool.engine.genome import Genome
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.problem import Problem
from genepool.engine.problems.custom import checks, effort
from genepool.engine.problems.custom.scoring import CustomTables, Formulas
from genepool.engine.requests import Settings
from genepool.engine.space import NUMBER, gene_table
from genepool.engine.strategy import Strategy
from genepool.engine.variables import Variables

_WORKER_BUDGET = 1000


@dataclass(frozen=True, kw_only=True)
class Custom(Problem):
    type: ClassVar[str] = "custom"
    example: ClassVar[Settings] = {
        "type": "custom",
        "variables": {name: {"type": "real", "min": -5, "max": 5} for name in "xy"},
        "objectives": [{"formula": "100*(y - x^2)^2 + (1 - x)^2"}],
    }
    detail_fields: ClassVar[tuple[str, ...]] = ("variables", "data")
    tournament_steps: ClassVar[int] = 50  # a child may be bred several times

    variables: dict[str, dict[str, Any]]
    objectives: list[dict[str, Any]]
    constraints: list[dict[str, Any]] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    noisy: bool = False

    @classmethod
    def resolve(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        variables, data = Variables(given["variables"]), dict(given.get("data", {}))
        lists = {
            "objectives": checks.named(given.get("objectives", [{}]), "objective", goal="minimize"),
            "constraints": checks.named(given.get("constraints", []), "constraint"),
        }
        if faults := list(checks.faults_of(variables, data, **lists)):
            raise SpecError(*faults)
        noisy = given.get("noisy", False)
        problem = cls(variables=variables.settings(), data=data, noisy=noisy, **lists)
        problem.formulas  # noqa: B018 (compiling them finds their faults)
        if noisy and not problem.scored_outside:
            raise refuse("/problem/noisy", "Has no effect: a formula always gives one result.")
        return problem

    @cached_property
    def codec(self) -> Variables:
        return Variables(self.variables)

    @cached_property
    def genome(self) -> Genome:
        return Genome(np.full(8 * self.codec.length, 256), self.codec)

    @cached_property
    def space(self) -> Array:
        return gene_table(self.codec)

    @cached_property
    def formulas(self) -> Formulas:
        return Formulas(self.codec, self.data, self.objectives, self.constraints)

    @cached_property
    def signs(self) -> Array:
        """What turns each objective into a cost, of which less is better."""
        return np.array([-1.0 if item["goal"] == "maximize" else 1.0 for item in self.objectives])

    @cached_property
    def reported_columns(self) -> Array:
        return np.flatnonzero(["formula" not in i for i in self.objectives + self.constraints])

    @cached_property
    def latest_layout(self) -> dict[Any, Any]:
        """Of a search's memory, by the settings that decide it."""
        return {}

    @cached_property
    def reported(self) -> tuple[int, int]:
        objectives = sum("formula" not in item for item in self.objectives)
        return objectives, len(self.reported_columns) - objectives

    def costs(self, letters: Array, fitness: Array) -> Array:
        return fitness * float(self.signs[0])

    @property
    def result_columns(self) -> int:
        return len(self.objectives) + len(self.constraints)

    @cached_property
    def numbers(self) -> int:
        return len(self.number_places)

    @cached_property
    def suits_cma(self) -> bool:
        return effort.suits_cma(self.codec, len(self.objectives))

    @cached_property
    def number_places(self) -> Array:
        return np.flatnonzero(self.space["kind"] == NUMBER)

    @cached_property
    def suits_annealing(self) -> bool:
        return len(self.objectives) == 1 and effort.has_order(self.codec)

    def ga_preset(self, preset: str) -> dict[str, Any]:
        if preset == "tuned":
            return {"local_search": self.scored_outside and self.can_model}
        return {"crossover": "simulated_binary", "tournament_size": 2}

    @property
    def can_model(self) -> bool:
        return self.suits_cma and self.numbers <= effort.MOST_CORRELATED

    def budget(self, local_search: bool) -> int:
        if self.scored_outside:
            return _WORKER_BUDGET
        genes = self.codec.length
        # The last two keep a history's size and a run's time within reason.
        most = min(200_000, 50_000_000 // genes, 60 * 10**9 // self.formulas.steps)
        return min(10_000 * max(genes, 2), most)

    def steps(self, local_search: bool) -> int:
        formulas, objectives = self.formulas, len(self.objectives)
        model = local_search and self.can_model
        search = effort.search_steps(self.codec, objectives, formulas.check_steps, model)
        return formulas.steps + search + 50 * self.result_columns

    def tables(self) -> CustomTables:
        return self.formulas.tables()

    def parse(self, text: str | Settings) -> Array:
        return self.codec.parse(text)

    def canonical(self, genome: str | Settings) -> dict[str, Any]:
        return self.codec.objects(self.parse(genome)[np.newaxis])[0]

    def describe(self, letters: Array, genes: Array) -> dict[str, Any]:
        results = self.formulas.results(letters)
        return self.solutions(letters[np.newaxis], results[np.newaxis])[0]

    def solutions(self, letters: Array, results: Array) -> list[dict[str, Any]]:
        """Rows of genomes and their results as answers. A failed one has null results."""
        count, solutions = len(self.objectives), []
        for variables, row in zip(self.codec.objects(letters), results.tolist(), strict=True):
            succeeded = all(map(math.isfinite, row))
            solutions.append(
                {
                    "genome": orjson.dumps(variables).decode(),
                    "fitness": row[0] if succeeded else None,
                    "variables": variables,
                    "objectives": row[:count] if succeeded else None,
                    "constraints": row[count:] if succeeded else None,
                    "feasible": succeeded and all(value <= 0 for value in row[count:]),
                }
            )
        return solutions

    @classmethod
    def strategy_class(cls) -> builtins.type[Strategy]:
        from genepool.engine.problems.custom.strategy import VariableSearch  # it builds on this

        return VariableSearch

    def analysis(self) -> dict[str, Any]:
        points = self.codec.points
        return {
            "type": self.type,
            "genes": self.codec.length,
            "points": None if math.isinf(points) else points,
            "scored_by": "workers" if self.scored_outside else "server",
        }
