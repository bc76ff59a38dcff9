"""The search for a formula, as the loop's caller sees it."""

import math
from typing import Any

import numpy as np

from genepool.engine.errors import Fault
from genepool.engine.formulas.terms import FORMULA
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.presets import most_individuals
from genepool.engine.problems.regression import evolution  # noqa: F401 (it has the stages)
from genepool.engine.problems.regression.climbing import BEST, CLIMBER
from genepool.engine.problems.regression.plan import ANSWER, LINE, Plan
from genepool.engine.problems.regression.problem import Regression
from genepool.engine.problems.regression.scoring import R2, SCORE, SIZE, is_solved
from genepool.engine.requests import Settings
from genepool.engine.spec import BUDGETS, Spec
from genepool.engine.state import State
from genepool.engine.strategy import Filled, Strategy

_READ = ("population_size", "local_search", "initial_population")
_POPULATION = 16
_CLIMBS = 4000  # in a run; it keeps costly formulas from making their evaluations last too long
_FEWER, _ROWS = 160, 10_000  # climbs for so many rows, since all rows score what each one finds

_FORMULA_WORDS, _SCORE_WORDS = FORMULA.itemsize // 8, SCORE.itemsize // 8


class FormulaSearch(Strategy):
    plan_class = Plan
    problem: Regression

    def fill(
        self,
        preset: str,
        ga: dict[str, Any],
        stated: Settings,
        stop: dict[str, Any],
        limits: Limits,
    ) -> Filled:
        detail = f"Has no effect on a regression, which reads only {', '.join(_READ)}."
        faults = [Fault(f"/ga/{name}", detail) for name in stated if name not in _READ]
        ga = self.problem.ga_preset(preset) | {name: ga[name] for name in _READ if name in ga}
        most = most_individuals(self.problem, self.problem.steps(ga["local_search"]), limits)
        least = max(2, len(ga.get("initial_population", ())))
        size = ga.setdefault("population_size", max(least, min(_POPULATION, most)))
        if not any(budget in stop for budget in BUDGETS):
            stop = stop | {"max_evaluations": self.problem.budget(ga["local_search"])}
            if ga["local_search"]:
                climbs = _CLIMBS - min(self.problem.row_count // _ROWS * _FEWER, _CLIMBS // 2)
                stop["max_generations"] = min(max(1, climbs // size), limits.generations)
        if stop.get("target_fitness", 0) > 1:
            faults.append(Fault("/stop/target_fitness", "Must be at most 1, as R² is."))
        return Filled(ga, stop, faults)

    def memory(self, spec: Spec) -> tuple[tuple[int, int], int]:
        """The front has its formulas, then their scores. The memory's first word stays 0."""
        an_individual = CLIMBER.itemsize // 8 + _FORMULA_WORDS + _SCORE_WORDS
        front = self.problem.max_size + 1 - LINE, _FORMULA_WORDS + _SCORE_WORDS
        return front, 1 + spec.ga.population_size * an_individual

    def plan(self, spec: Spec, state: State, reported: Array) -> Plan:
        problem, size, target = self.problem, spec.ga.population_size, spec.stop.target_fitness
        climbers, current, scores = _records(state.memory[1:], size, CLIMBER, FORMULA, SCORE)
        if not state.generations:
            state.front[:] = 0
        front, front_scores = _front_of(state)
        rows = problem.rows(spec.seed)
        return Plan(
            works=rows.work(problem.allowed, problem.max_size),
            blocks=rows.blocks,
            scratch=np.zeros(BEST + 1, FORMULA),
            climbers=climbers,
            current=current,
            population=state.genes.reshape(-1).view(FORMULA),
            scores=scores,
            front=front,
            front_scores=front_scores,
            stops_when_solved=spec.stop.on_solution,
            target_fitness=math.inf if target is None else float(target),
        )

    def best(self, state: State) -> dict[str, Any]:
        (best,) = self.problem.solutions(
            state.best_letters, _front_of(state)[1]["results"][ANSWER:]
        )
        return best | {"holdout_rows": self.problem.held}

    def solved(self, state: State) -> bool:
        return bool(state.generations and is_solved(_front_of(state)[1]))

    def evaluate(self, letters: Array) -> dict[str, Any]:
        return self.problem.describe(letters, letters)

    def front(self, state: State) -> tuple[Array, Array]:
        """The best, and each formula that is more accurate than all shorter ones."""
        formulas, scores = _front_of(state)
        results, reached = scores["results"], -math.inf
        places = [ANSWER] if scores["cost"][ANSWER] < math.inf else []
        for size in (np.flatnonzero(scores["cost"][1:LINE] < math.inf) + 1).tolist():
            place = ANSWER if size == results[ANSWER, SIZE] else size
            if results[place, R2] > reached:
                reached = results[place, R2]
                places += [place] * (place != ANSWER)
        places.sort(key=lambda place: results[place, SIZE])
        letters = formulas.view(np.uint8).reshape(len(formulas), -1)
        return letters[places], results[places]

    def failure(self, state: State) -> str | None:
        return "No formula was finite over the range of the inputs and within max_size."


def _records(words: Array, count: int, *kinds: np.dtype[Any]) -> list[Array]:
    """So many of each kind, one kind after another."""
    ends = np.cumsum([count * kind.itemsize // 8 for kind in kinds])
    return [part.view(kind) for part, kind in zip(np.split(words, ends), kinds, strict=False)]


def _front_of(state: State) -> list[Array]:
    return _records(state.front.reshape(-1), len(state.front), FORMULA, SCORE)
