"""The loop's stages. Each individual climbs, and one that is stuck makes way for a newcomer.

The front is the gene pool: most newcomers descend from it, and it is the other parent in crossover.
"""

import math
from typing import Any

from genepool.engine import loop
from genepool.engine.arrays import ByteRows, FloatRows, copy
from genepool.engine.jit import Array, implements, inlined, kernel
from genepool.engine.loop import LoopSettings
from genepool.engine.problems.regression.choosing import TIE, displaces
from genepool.engine.problems.regression.climbing import BEST, CURRENT, climb
from genepool.engine.problems.regression.finishing import MOST_FITS, finish
from genepool.engine.problems.regression.line import GENEROUS, MEAN, SPARSE, straight_line
from genepool.engine.problems.regression.plan import ANSWER, CHEAPEST, LINE, Plan
from genepool.engine.problems.regression.scoring import R2, SIZE, is_solved, judge
from genepool.engine.problems.regression.shape import arrange
from genepool.engine.problems.regression.starting import any_member, start, use_standards
from genepool.engine.problems.regression.workspace import CLIMB_STEPS, RELATIVE
from genepool.engine.state import State
from genepool.engine.statistics import Statistics, summarise_results
from genepool.engine.stopping import SOLVED, TARGET_FITNESS
from genepool.engine.units import apart

_MOST_IDLE = 200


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
def _keep(plan: Plan, index: int, place: int) -> None:
    plan.front[place], plan.front_scores[place] = plan.population[index], plan.scores[index]


@kernel
def _found(plan: Plan, given: ByteRows, genes: ByteRows) -> int:
    """Generation 0 has the given formulas, the mean and a sparse line, and a generous one last.

    Return where the newcomers between them start.
    """
    w, last = plan.works[0], len(genes) - 1
    for place in range(len(plan.front)):
        score = plan.front_scores[place]
        score.cost, score.weighting, score.risk = math.inf, RELATIVE, math.inf
    for kind in (MEAN, SPARSE, GENEROUS):
        index = last if kind == GENEROUS else min(len(given) + kind, last)
        w.steps, w.most_steps = 0, 2 * CLIMB_STEPS
        straight_line(plan.scratch[BEST], w, plan.blocks, kind)
        finish(plan, index, 1 if kind == GENEROUS else MOST_FITS)
        if kind == MEAN:
            _keep(plan, index, 1)
        if kind != SPARSE and plan.scores[index].risk < plan.front_scores[LINE].risk:
            _keep(plan, index, LINE)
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
def _is_record(plan: Plan, index: int, place: int) -> bool:
    return bool(plan.scores[index].cost < plan.front_scores[place].cost - TIE)


@kernel
def _choose(plan: Plan, fitness: Array, generation: int) -> tuple[int, bool]:
    """The generation's leader, and whether it is a new answer. If none is, the cheapest leads."""
    cheapest, chosen = 0, -1
    for index in range(len(fitness)):
        score = plan.scores[index]
        if score.cost < plan.scores[cheapest].cost or math.isnan(fitness[cheapest]):
            cheapest = index
        # Only a record for its size may challenge, since every further try is a chance for luck.
        may_challenge = score.cost < math.inf and (
            generation == 0 or _is_record(plan, index, int(score.results[SIZE]))
        )
        if may_challenge and displaces(plan, index):
            _keep(plan, chosen := index, ANSWER)
    if plan.front_scores[ANSWER].cost == math.inf > plan.scores[cheapest].cost:
        _keep(plan, chosen := cheapest, ANSWER)  # the given formulas have left the line no room
    return cheapest if chosen < 0 else chosen, chosen >= 0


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
    leader, is_answer = _choose(plan, state.fitness, progress.generations)
    row.generation, row.evaluations = progress.generations, progress.evaluations
    summarise_results(state.fitness, leader, -1.0, row)
    row.improved = is_answer
    if is_answer:
        progress.best_generation, state.best_fitness[0] = row.generation, row.best_fitness
        copy(letters[leader], state.best_letters)
    for index in range(len(letters)):
        for place in (CHEAPEST, int(scores[index].results[SIZE])):
            if scores[index].cost < math.inf and _is_record(plan, index, place):
                _keep(plan, index, place)
    # An exact formula may still have a shorter form, and the longer it is the likelier that is.
    climbs = (row.generation - progress.best_generation) * len(letters)
    is_settled = climbs >= 10.0 * best.results[SIZE] + 25.0 * best.constants * best.constants
    if is_settled and plan.stops_when_solved and is_solved(plan.front_scores):
        progress.stop = SOLVED
    elif state.best_fitness[0] >= plan.target_fitness:
        progress.stop = TARGET_FITNESS
    progress.generations += 1
    return int(progress.best_generation)
