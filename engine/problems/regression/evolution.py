"""The loop's stages. Each individual climbs, and one that is stuck makes way for a newcomer.

The front is the gene pool: most newcomers descend from it, and it is the other parent in crossover.
"""

import math
from typing import Any

from genepool.engine import loop
from genepool.engine.arrays import ByteRows, FloatRows, copy
from genepool.engine.formulas import terms
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.loop import LoopSettings
from genepool.engine.problems.regression.climbing import BEST, CURRENT, SPARE, climb
from genepool.engine.problems.regression.complexity import size_of
from genepool.engine.problems.regression.evaluating import use_rows
from genepool.engine.problems.regression.fitting import descend
from genepool.engine.problems.regression.line import straight_line
from genepool.engine.problems.regression.outliers import GROSS, set_aside
from genepool.engine.problems.regression.plan import Plan
from genepool.engine.problems.regression.rounding import round_numbers
from genepool.engine.problems.regression.scoring import (
    R2,
    SIZE,
    is_solved,
    judge,
    likeliest_weighting,
)
from genepool.engine.problems.regression.shape import arrange, list_free
from genepool.engine.problems.regression.starting import any_member, start, use_standards
from genepool.engine.problems.regression.tidying import tidy
from genepool.engine.problems.regression.workspace import (
    CLIMB_STEPS,
    MOST_FEATURES,
    MOST_FITTED_BLOCKS,
    RELATIVE,
    STEPS_A_BLOCK,
)
from genepool.engine.state import State
from genepool.engine.statistics import Statistics, summarise_results
from genepool.engine.stopping import SOLVED, TARGET_FITNESS
from genepool.engine.units import apart

_MOST_IDLE = 200
_MOST_FITS = 3
_TIE = 0.01  # nats


@kernel
def _tidy_if_possible(plan: Plan, index: int) -> None:
    w, f = plan.works[0], plan.scratch[SPARE]
    plan.scratch[SPARE], w.most_features = plan.population[index], MOST_FEATURES
    if tidy(f, w) and size_of(f, w) <= w.max_size:
        plan.population[index] = f


@apart
def _finish(plan: Plan, index: int) -> None:
    """Fit an individual's best to many rows, round its numbers and score it."""
    w, blocks, f = plan.works[0], plan.blocks, plan.population[index]
    plan.population[index], fitted = plan.scratch[BEST], min(w.blocks, MOST_FITTED_BLOCKS)
    w.most_steps = w.steps + STEPS_A_BLOCK * max(fitted, 8)
    _tidy_if_possible(plan, index)
    for term in range(f.terms):
        f.fixed[term] &= abs(f.number[term]) == 1.0
    if not f.bases:
        f.function[terms.NUMERATOR] = terms.IDENTITY
    list_free(f, w)
    for attempt in range(_MOST_FITS):
        before = w.weighting, w.outliers
        use_rows(w, 0, fitted, likeliest_weighting(f, w, blocks, fitted))
        if attempt:  # a row is no outlier until a fit to all of them has missed it
            set_aside(f, w, blocks, GROSS)
            if (w.weighting, w.outliers) == before:
                break
        squares = descend(f, w, blocks, math.inf, False)
    if squares < math.inf and w.frees < w.count:
        round_numbers(f, w, blocks, plan.scratch[SPARE:])
        _tidy_if_possible(plan, index)
    if size_of(f, w) > w.max_size:  # numbers that were equal, and shared a place, no longer are
        plan.population[index] = plan.scratch[BEST]
    judge(f, w, blocks, plan.scores[index])


@kernel
def _search(plan: Plan, index: int, rng: Array, generation: int, steps: int) -> bool:
    """Return whether the scratch has a new best for this individual."""
    w, climber, scratch = plan.works[0], plan.climbers[index], plan.scratch
    has_failed = math.isnan(plan.scores[index].results[R2])
    is_new = generation == 0 or climber.idle > _MOST_IDLE or has_failed
    if is_new:
        start(plan, index, rng, generation)
    else:
        scratch[CURRENT] = plan.current[index]
        use_standards(plan, climber)
    member = any_member(plan, rng, w.max_size)
    donor = plan.front[member] if member else scratch[CURRENT]
    improved = climb(climber, w, plan.blocks, rng, scratch, donor, steps)
    plan.current[index] = scratch[CURRENT]
    return is_new or improved


@kernel
def _renew(plan: Plan, settings: Any, index: int, rng: Array, generation: int) -> None:
    """Generation 0 has any given formulas, then the mean and a straight line, then newcomers."""
    w, given = plan.works[0], len(settings.given)
    w.steps, w.most_steps = 0, 2 * CLIMB_STEPS
    if generation == 0 and index < given + 2:
        plan.climbers[index].idle = _MOST_IDLE + 1
        if index < given:
            arrange(plan.population[index], w)
            judge(plan.population[index], w, plan.blocks, plan.scores[index])
            return
        straight_line(plan.scratch[BEST], w, plan.blocks, index > given)
    elif not _search(plan, index, rng, generation, CLIMB_STEPS * settings.local_search):
        return
    _finish(plan, index)


@implements(loop.ask, Plan)
@apart
def ask(
    plan: Plan, tables: tuple[int], settings: LoopSettings, state: State, letters: ByteRows
) -> tuple[int, int]:
    """Individuals are scored here too, since only one that has changed needs it."""
    w, progress = plan.works[0], state.progress[0]
    generation, w.evaluations = progress.generations, 0
    if generation == 0:
        copy(settings.given, state.genes)
        for size in range(len(plan.front)):
            plan.front_scores[size].cost, plan.front_scores[size].weighting = math.inf, RELATIVE
    for index in range(len(letters)):
        _renew(plan, settings, index, state.rng, generation)
    progress.evaluations += w.evaluations
    copy(state.genes, letters)
    return 0, len(letters)


@implements(loop.measure, Plan)
@inlined
def measure(
    plan: Plan, tables: Any, letters: Array, known: int, fitness: Array, results: Array
) -> None:
    for index in range(len(letters)):
        for column in range(results.shape[1]):
            results[index, column] = plan.scores[index].results[column]
        fitness[index] = results[index, R2]


@implements(loop.tell, Plan)
@apart
def tell(
    plan: Plan,
    tables: tuple[int],
    settings: LoopSettings,
    state: State,
    letters: ByteRows,
    known: int,
    results: FloatRows,
    row: Statistics,
) -> int:
    progress, scores, best, leader = state.progress[0], plan.scores, plan.front_scores[0], 0
    for index in range(len(letters)):
        cost, size = scores[index].cost, int(scores[index].results[SIZE])
        if cost < scores[leader].cost or math.isnan(state.fitness[leader]):
            leader = index
        if cost < math.inf and cost < plan.front_scores[size].cost - _TIE:
            plan.front[size], plan.front_scores[size] = plan.population[index], scores[index]
    row.generation, row.evaluations = progress.generations, progress.evaluations
    summarise_results(state.fitness, leader, -1.0, row)
    row.improved = scores[leader].cost < best.cost - _TIE
    if row.improved:
        for place in (0, int(scores[leader].results[SIZE])):
            plan.front[place], plan.front_scores[place] = plan.population[leader], scores[leader]
        progress.best_generation, state.best_fitness[0] = row.generation, row.best_fitness
        copy(letters[leader], state.best_letters)
    # An exact formula may still have a shorter form, and the longer it is the likelier that is.
    climbs = (row.generation - progress.best_generation) * len(letters)
    is_settled = climbs >= 10.0 * best.results[SIZE] + 25.0 * best.constants * best.constants
    if is_settled and plan.stops_when_solved and is_solved(plan.front_scores):
        progress.stop = SOLVED
    elif state.best_fitness[0] >= plan.target_fitness:
        progress.stop = TARGET_FITNESS
    progress.generations += 1
    return int(progress.best_generation)
