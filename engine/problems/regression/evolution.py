"""The loop's stages. Each individual climbs, and one that is stuck makes way for a newcomer.

The front is the gene pool: most newcomers descend from it, and it is the other parent in crossover.
"""

import math
from typing import Any

from genepool.engine import loop
from genepool.engine.arrays import ByteRows, FloatRows, copy
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.loop import LoopSettings
from genepool.engine.problems.regression.climbing import BEST, CURRENT, climb
from genepool.engine.problems.regression.finishing import MOST_FITS, finish
from genepool.engine.problems.regression.line import GENEROUS, MEAN, SPARSE, straight_line
from genepool.engine.problems.regression.plan import ANSWER, CHEAPEST, LINE, Plan
from genepool.engine.problems.regression.scoring import (
    R2,
    SIZE,
    is_solved,
    judge,
)
from genepool.engine.problems.regression.shape import arrange
from genepool.engine.problems.regression.starting import any_member, start, use_standards
from genepool.engine.problems.regression.workspace import (
    CLIMB_STEPS,
    RELATIVE,
    ROUGH,
)
from genepool.engine.state import State
from genepool.engine.statistics import Statistics, summarise_results
from genepool.engine.stopping import SOLVED, TARGET_FITNESS
from genepool.engine.units import apart

_MOST_IDLE = 200
_TIE = 0.01  # nats
_LEEWAY = 0.003  # of R², which a shorter formula may give up to the line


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
def _found(plan: Plan, given: ByteRows, genes: ByteRows) -> int:
    """Generation 0 has the given formulas, the mean and a sparse line, and a generous one last.

    Return where the newcomers between them start.
    """
    w, last = plan.works[0], len(genes) - 1
    for place in range(len(plan.front)):
        score = plan.front_scores[place]
        score.cost, score.weighting, score.trend_r2 = math.inf, RELATIVE, -math.inf
    for kind in (GENEROUS, MEAN, SPARSE):
        index = last if kind == GENEROUS else len(given) + kind
        if kind == GENEROUS or index < last:
            w.steps, w.most_steps = 0, 2 * CLIMB_STEPS
            straight_line(plan.scratch[BEST], w, plan.blocks, kind)
            finish(plan, index, 1 if kind == GENEROUS else MOST_FITS)
            if kind != SPARSE and plan.scores[index].trend_r2 > plan.front_scores[LINE].trend_r2:
                plan.front_scores[LINE] = plan.scores[index]
    copy(given, genes)
    for index in range(len(genes)):
        plan.climbers[index].idle = _MOST_IDLE + 1
        if index < len(given):
            arrange(plan.population[index], w)
            judge(plan.population[index], w, plan.blocks, plan.scores[index])
    return len(given) + 2


@implements(loop.ask, Plan)
@apart
def ask(
    plan: Plan, tables: tuple[int], settings: LoopSettings, state: State, letters: ByteRows
) -> tuple[int, int]:
    """Individuals are scored here too, since only one that has changed needs it."""
    w, progress = plan.works[0], state.progress[0]
    generation, w.evaluations, first, end = progress.generations, 0, 0, len(letters)
    if generation == 0:
        first, end = _found(plan, settings.given, state.genes), end - 1
    for index in range(first, end):
        w.steps, w.most_steps = 0, 2 * CLIMB_STEPS
        if _search(plan, index, state.rng, generation, CLIMB_STEPS * settings.local_search):
            finish(plan, index, MOST_FITS)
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


@kernel
def _trails_the_line(plan: Plan, score: Any) -> bool:
    """Description length forgives outliers and drops weak effects, which a trend cannot afford."""
    needed = min(plan.front_scores[LINE].trend_r2, 1.0 - ROUGH) - _LEEWAY
    return bool(score.cost == math.inf or score.trend_r2 < needed)


@kernel
def _leader(plan: Plan, fitness: Array) -> int:
    """The individual of least cost, among those that match the line if any does."""
    leader, least = 0, (True, math.inf)
    for index in range(len(fitness)):
        rank = _trails_the_line(plan, plan.scores[index]), plan.scores[index].cost
        if rank < least or math.isnan(fitness[leader]):
            leader, least = index, rank
    return leader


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
    progress, scores, best = state.progress[0], plan.scores, plan.front_scores[ANSWER]
    leader = _leader(plan, state.fitness)
    row.generation, row.evaluations = progress.generations, progress.evaluations
    summarise_results(state.fitness, leader, -1.0, row)
    # A search finds many formulas that match the line by luck, so only a record in cost counts.
    row.improved = scores[leader].cost < plan.front_scores[CHEAPEST].cost - _TIE and (
        _trails_the_line(plan, best) or not _trails_the_line(plan, scores[leader])
    )
    if row.improved:
        plan.front[ANSWER], plan.front_scores[ANSWER] = plan.population[leader], scores[leader]
        progress.best_generation, state.best_fitness[0] = row.generation, row.best_fitness
        copy(letters[leader], state.best_letters)
    for index in range(len(letters)):
        cost = scores[index].cost
        for place in (CHEAPEST, int(scores[index].results[SIZE])):
            if cost < math.inf and cost < plan.front_scores[place].cost - _TIE:
                plan.front[place], plan.front_scores[place] = plan.population[index], scores[index]
    # An exact formula may still have a shorter form, and the longer it is the likelier that is.
    climbs = (row.generation - progress.best_generation) * len(letters)
    is_settled = climbs >= 10.0 * best.results[SIZE] + 25.0 * best.constants * best.constants
    if is_settled and plan.stops_when_solved and is_solved(plan.front_scores):
        progress.stop = SOLVED
    elif state.best_fitness[0] >= plan.target_fitness:
        progress.stop = TARGET_FITNESS
    progress.generations += 1
    return int(progress.best_generation)
