"""The next generation: each candidate is proposed by the search, and then made new and feasible."""

import math
from typing import Any

import numpy as np

from genepool.engine import loop
from genepool.engine.arrays import ByteRows, copy, view
from genepool.engine.jit import Array, implements, kernel
from genepool.engine.loop import LoopSettings
from genepool.engine.operators.variation import draw
from genepool.engine.problems.custom.scoring import CustomTables
from genepool.engine.problems.custom.search import (
    annealing,
    cma,
    pool,
    quadratic,
    restarts,
    sweeping,
)
from genepool.engine.problems.custom.search.plan import ANNEALING, CMA, Cma, Search
from genepool.engine.problems.custom.search.repair import repair, violation
from genepool.engine.problems.custom.search.seen import claim
from genepool.engine.state import State
from genepool.engine.units import apart


@kernel
def _start(options: Any, counters: Any, space: Array, best: Array, own: Cma, given: int) -> None:
    for column in range(len(best)):
        best[column] = math.inf
    counters.size = options.least_size if options.method == CMA else options.most_size
    if given > counters.size:
        counters.size = given
    if options.method == CMA and not given:
        restarts.start(own, options, counters, space)


@kernel
def _forget_if_full(options: Any, counters: Any, seen: Array) -> None:
    """A full filter would turn new points away. Workers' budgets never fill one."""
    if not (options.outside or options.points) and counters.seen > 8 * len(seen):
        counters.seen = 0
        for word in range(len(seen)):
            seen[word] = 0


@implements(loop.ask, Search)
@apart
def ask(
    plan: Search, tables: CustomTables, settings: LoopSettings, state: State, letters: ByteRows
) -> tuple[int, int]:
    options, counters, progress = plan.options[0], plan.counters[0], state.progress[0]
    space, seen, rng, trial = plan.space, plan.seen, state.rng, plan.trial
    genes, given = view(state.genes, np.float64), view(settings.given, np.float64)
    best, is_exact, count = state.front[0][: len(space)], options.points > 0, 0
    if counters.asked:
        copy(state.genes[: counters.asked], letters)
        return 0, counters.asked
    if progress.generations == 0:
        _start(options, counters, space, plan.best, plan.cma, len(given))
    _forget_if_full(options, counters, seen)
    has_model = counters.phase == restarts.DESCENDING and quadratic.propose(
        plan.model, plan.cma, counters, plan.sorter, plan.cma.samples[0]
    )
    left = options.max_evaluations - progress.evaluations
    for turn in range(counters.size if counters.size < left else left):
        row, is_good = genes[count], False
        is_given = progress.generations == 0 and turn < len(given)
        for attempt in range(1 if is_given else options.proposals):
            if is_given:
                copy(given[turn], row)
            elif counters.phase == restarts.SWEEPING:
                sweeping.propose(plan.cma.template, rng, counters, space, best, turn + attempt, row)
            elif has_model and turn + attempt == 0:
                cma.inject(plan.cma, space, row)
            elif counters.phase == restarts.DESCENDING:
                cma.sample(plan.cma, rng, space, counters.age, count, row)
            elif counters.members == 0:
                draw(rng, space, row)
            elif options.method == ANNEALING:
                annealing.neighbour(rng, options, space, plan.pool.genes[0], row)
            else:
                pool.breed(rng, options, space, plan.pool.genes[: counters.members], row, trial)
            is_good = violation(tables, row) == 0.0 and claim(seen, is_exact, space, row)
            if is_good:
                break
        if not (is_good or is_given):
            is_good = repair(tables, rng, options, counters, space, seen, row, plan.anchor, trial)
        counters.feasible_known |= is_good
        plan.handed[count] = is_good
        # Until a feasible point is known, the nearest misses are all that there is to learn from.
        keeps_miss = is_given or not counters.feasible_known
        count += is_good or (keeps_miss and claim(seen, is_exact, space, row))
    counters.barren = 0 if count or is_exact else counters.barren + 1
    counters.asked = count or 1  # a generation is never empty, but that row is not handed out
    counters.seen += count
    copy(state.genes[: counters.asked], letters)
    return 0, counters.asked
