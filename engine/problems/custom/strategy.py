"""The search over variables, as the loop's caller sees it."""

from typing import Any

import numpy as np

from genepool.engine.errors import quote
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.problems.custom.problem import Custom
from genepool.engine.problems.custom.search import asking, telling  # noqa: F401 (they implement the loop's stages)
from genepool.engine.problems.custom.search.memory import front_shape, handed_rows, memory_size
from genepool.engine.problems.custom.search.plan import Search
from genepool.engine.problems.custom.search.settings import fill_budget, fill_search
from genepool.engine.requests import Settings
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.engine.strategy import Filled, Strategy


class VariableSearch(Strategy):
    plan_class = Search
    problem: Custom

    def fill(
        self,
        preset: str,
        ga: dict[str, Any],
        stated: Settings,
        stop: dict[str, Any],
        limits: Limits,
    ) -> Filled:
        stop = fill_budget(self.problem, stop)
        budget = stop.get("max_evaluations") or self.problem.budget(False)
        ga, faults = fill_search(self.problem, preset, ga, stated, budget, limits)
        return Filled(ga, stop, faults)

    def memory(self, spec: Spec) -> tuple[tuple[int, int], int]:
        return front_shape(spec, self.problem), memory_size(spec, self.problem)

    def plan(self, spec: Spec, state: State, reported: Array) -> Search:
        return Search.of(spec, self.problem, state, reported)

    def best(self, state: State) -> dict[str, Any]:
        results = state.front[:1, self.problem.codec.length :]
        return self.problem.solutions(state.best_letters, results)[0]

    def evaluate(self, letters: Array) -> dict[str, Any]:
        return self.problem.describe(letters, letters)

    def front(self, state: State) -> tuple[Array, Array]:
        genes, objectives = self.problem.codec.length, len(self.problem.objectives)
        rows = state.front[1:] if objectives > 1 else state.front
        rows = rows[~np.isnan(rows[:, -1])]
        if self.problem.constraints:
            rows = rows[(rows[:, genes + objectives :] <= 0).all(axis=1)]
        if objectives > 1:
            costs = rows[:, genes : genes + objectives] * self.problem.signs
            rows = rows[np.lexsort(costs.T[::-1])]
        return rows[:, :genes].copy().view(np.uint8), rows[:, genes:].copy()

    def failure(self, state: State) -> str | None:
        problem, letters = self.problem, state.genes[0]
        if fault := problem.formulas.fault(letters):
            shown = quote(problem.codec.text(letters), 200)
            return f"All {state.evaluations:,} candidates failed. For {shown}, {fault}."
        if (problem.formulas.results(letters)[len(problem.objectives) :] > 0).any():
            return "No candidate could be found that keeps to the constraints' formulas."
        return None

    def handed(self, spec: Spec, state: State) -> Array:
        return handed_rows(spec, self.problem, state.memory)
