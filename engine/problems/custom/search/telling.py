"""Scoring a generation of variables, and taking in its results."""

import math
from typing import Any

import numpy as np

from genepool.engine import loop
from genepool.engine.arrays import ByteRows, FloatRows, Floats, copy, view
from genepool.engine.jit import Array, implements, kernel
from genepool.engine.loop import LoopSettings
from genepool.engine.problems.custom.scoring import CustomTables, violation_of, work_out
from genepool.engine.problems.custom.search import annealing, front, pool, quadratic, restarts
from genepool.engine.problems.custom.search.algebra import fill
from genepool.engine.problems.custom.search.plan import ANNEALING, CMA, Search
from genepool.engine.problems.custom.search.ranking import beats
from genepool.engine.problems.custom.search.repair import scan
from genepool.engine.state import State
from genepool.engine.statistics import Statistics, summarise_results
from genepool.engine.stopping import EXHAUSTED, FAILED, GOING, STAGNATION, TARGET_FITNESS
from genepool.engine.units import apart

MOST_FAILURES = 50  # before any success
_MOST_BARREN = 20


@implements(loop.measure, Search)
@apart
def measure(
    plan: Search,
    tables: CustomTables,
    letters: ByteRows,
    known: int,
    fitness: Floats,
    results: FloatRows,
) -> None:
    """Work out the formulas, and put what workers reported in the other columns."""
    genes, told, is_outside = view(letters, np.float64), 0, plan.options[0].outside
    for row in range(len(genes)):
        own, costs = results[row], plan.costs[row]
        work_out(tables, genes[row], len(tables.code))
        copy(tables.results, own)
        if is_outside and plan.handed[row]:
            for index in range(len(plan.reported_columns)):
                own[plan.reported_columns[index]] = plan.reported[told, index]
            told += 1
        costs[0] = violation_of(own, tables.objectives)
        failed = costs[0] == math.inf or (is_outside and not plan.handed[row])
        for objective in range(tables.objectives):
            costs[1 + objective] = plan.signs[objective] * own[objective]
            failed |= not math.isfinite(own[objective])
        if failed:
            fill(own, math.nan)
            fill(costs, math.inf)
        fitness[row] = own[0]


@kernel
def _reason_to_stop(options: Any, counters: Any, best: Array, evaluations: int) -> int:
    if best[0] == 0.0 and best[1] <= options.target:
        return TARGET_FITNESS
    if best[0] == math.inf and evaluations >= MOST_FAILURES:
        return FAILED
    if 0 < options.points == counters.cursor:
        return EXHAUSTED
    return STAGNATION if counters.barren >= _MOST_BARREN else GOING


@implements(loop.tell, Search)
@apart
def tell(
    plan: Search,
    tables: CustomTables,
    settings: LoopSettings,
    state: State,
    letters: ByteRows,
    known: int,
    results: FloatRows,
    row: Statistics,
) -> int:
    counters, progress, costs = plan.counters[0], state.progress[0], plan.costs
    genes, best, leader = view(letters, np.float64), state.front[0], 0
    options, space, rng, length = plan.options[0], plan.space, state.rng, len(plan.space)
    progress.evaluations += len(genes)
    row.generation, row.evaluations = progress.generations, progress.evaluations
    if options.method == CMA:
        quadratic.remember(plan.model, plan.cma.numbers, space, counters, genes, costs)
        restarts.learn(
            plan.cma,
            rng,
            options,
            counters,
            space,
            plan.sorter,
            best[:length],
            plan.best,
            genes,
            costs,
        )
    elif options.method == ANNEALING:
        annealing.anneal(plan.pool, rng, options, counters, progress.evaluations, genes, costs)
    else:
        scales = plan.front.scales
        pool.survive(plan.pool, rng, options, counters, plan.sorter, scales, genes, costs)
    for index in range(len(genes)):
        if beats(costs[index], costs[leader, 0], costs[leader, 1]):
            leader = index
        if len(plan.signs) > 1 and costs[index, 0] == 0.0:
            members, own = state.front[1:], costs[index][1:]
            if front.offer(plan.front, counters, members, genes[index], results[index], own):
                counters.last_progress = row.generation
    summarise_results(state.fitness[: len(genes)], leader, plan.signs[0], row)
    row.improved = beats(costs[leader], plan.best[0], plan.best[1])
    if row.improved:
        progress.best_generation = counters.last_progress = row.generation
        state.best_fitness[0] = row.best_fitness
        copy(costs[leader], plan.best)
        copy(genes[leader], best)
        copy(results[leader], best[length:])
        copy(genes[leader], view(state.best_letters, np.float64)[0])
    scan(tables, options, counters, space, plan.seen, counters.size, plan.trial)
    progress.stop = _reason_to_stop(options, counters, plan.best, progress.evaluations)
    progress.generations += 1
    counters.asked = 0
    return int(counters.last_progress)
