"""The tuned search for numbers: descents by CMA-ES, and what follows when one has stalled.

A new best is swept, one gene at a time, and polished if that helped. Then descents with ever
larger populations take turns with short ones (as in Hansen's BIPOP-CMA-ES, 2009).
"""

import math
from typing import Any

from genepool.engine.arrays import FloatRows, Floats, copy
from genepool.engine.formulas.elementary import exp
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.variation import draw
from genepool.engine.problems.custom.search import sweeping
from genepool.engine.problems.custom.search.cma import begin, rescale, update
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import Cma, OptionsRecord, Sorter
from genepool.engine.problems.custom.search.ranking import beats, sort_rows
from genepool.engine.rng import Rng, uniform
from genepool.engine.space import Space, clip, unit_of, value_of
from genepool.engine.units import apart

DRAWING, DESCENDING, SWEEPING = range(3)

_FIRST_SIGMA, _POLISHING_SIGMA = 0.2, 0.01
_LARGE_FOR_SMALL = 3  # evaluations of large restarts, for each one of small restarts
_MOST_FAILED_SWEEPS = 2


@kernel
def _enter(counters: Any, phase: int, size: int) -> None:
    counters.phase, counters.size = phase, size
    counters.age = counters.idle = counters.points = 0
    counters.local_violation = counters.local_cost = math.inf


@kernel
def start(cma: Cma, options: Any, counters: Any, space: Array) -> None:
    """The first descent is from the middle of the box."""
    for place in range(len(space)):
        cma.template[place] = value_of(space[place], 0.5)
    begin(cma, space, counters, _FIRST_SIGMA)
    _enter(counters, DESCENDING, options.least_size)


@kernel
def _has_stalled(
    options: Any, counters: Any, numbers: int, best: Array, first: Array, middle: Array
) -> bool:
    """Judge a descent by the costs of its generation's best and median."""
    counters.age += 1
    counters.idle += 1
    if beats(first, counters.local_violation, counters.local_cost):
        counters.idle, counters.local_violation, counters.local_cost = 0, first[0], first[1]
    patience = (10 + 30 * numbers // counters.size) * (4 if options.noisy else 1)
    spread = middle[1] - first[1] if middle[0] == first[0] == 0.0 else math.inf
    # It has settled to the last digits, or into a hollow that is plainly not the deepest.
    behind = counters.local_cost - best[1] if best[0] == 0.0 else 0.0
    is_flat = spread <= 1e-12 * abs(first[1]) or spread < 0.01 * behind
    counters.flat = counters.flat + 1 if is_flat and counters.age > 1 else 0
    return bool(counters.flat >= 3 or counters.idle > patience + counters.age // 5)


@kernel
def _spread_of(cma: Cma, space: Array, best: Array, good: Array) -> float:
    """A step size for going on from the best of some rows: its distance from a good one."""
    squares = 0.0
    for place in cma.numbers:
        gap = unit_of(space[place], best[place]) - unit_of(space[place], good[place])
        squares += gap * gap
    spread = math.sqrt(squares / len(cma.numbers))
    return clip(spread, 1e-9, _FIRST_SIGMA) if spread else _FIRST_SIGMA


@kernel
def _restart(cma: Cma, rng: Array, options: Any, counters: Any, space: Array) -> tuple[float, int]:
    """The step size and population of the next descent. Its start replaces the template's best."""
    counters.is_small = counters.balance > 0
    if not counters.is_small or uniform(rng) < 0.5:
        draw(rng, space, cma.template)
    if counters.is_small:
        return _FIRST_SIGMA * exp(-3.0 * uniform(rng)), options.least_size
    for place in cma.numbers:
        gene = space[place]
        cma.template[place] = value_of(gene, 0.2 + 0.6 * unit_of(gene, cma.template[place]))
    size = 2 * counters.large_size or (4 if len(cma.numbers) > 4 else 2) * options.least_size
    counters.large_size = size if size < options.most_size else options.most_size
    return _FIRST_SIGMA, counters.large_size


@apart
def learn(
    cma: Cma,
    rng: Rng,
    options: OptionsRecord,
    counters: Counters,
    space: Space,
    sorter: Sorter,
    best: Floats,
    best_costs: Floats,
    genes: FloatRows,
    costs: FloatRows,
) -> None:
    """Take in a generation. `best` and `best_costs` are from before it."""
    count, phase = len(genes), counters.phase
    sort_rows(sorter, costs[:count], 0)
    order = sorter.order[:count]
    leader, leads = genes[order[0]], beats(costs[order[0]], best_costs[0], best_costs[1])
    sigma, size = _POLISHING_SIGMA, options.least_size
    if not leads and best_costs[0] == math.inf:  # nothing has succeeded, so look everywhere
        _enter(counters, DRAWING, size)
        return
    if phase == DRAWING:
        sigma = _spread_of(cma, space, leader, genes[order[(count + 2) // 4]])
    elif phase == SWEEPING:
        if sweeping.learn(cma.template, counters, best, best_costs, genes, costs, order):
            return
        counters.sweep_due = False
        counters.failed_sweeps += counters.age == 0
    else:
        copy(leader, cma.template)
        counters.sweep_due |= leads and not options.noisy
        model_won = order[0] == 0 and math.isnan(cma.samples[0, 0])
        counters.model_wins = counters.model_wins + 1 if model_won else 0
        if counters.large_size:
            counters.balance += -_LARGE_FOR_SMALL * count if counters.is_small else count
        first, middle = costs[order[0]], costs[order[count // 2]]
        if (
            not _has_stalled(options, counters, len(cma.numbers), best_costs, first, middle)
            and update(cma, space, counters, genes, order, sorter.keys[1])
            and 1e-15 < rescale(cma, space, counters.sigma) < 1e3
        ):
            return
    copy(leader if leads else best, cma.template)
    if phase == DESCENDING and counters.sweep_due and counters.failed_sweeps < _MOST_FAILED_SWEEPS:
        _enter(counters, SWEEPING, size)
        return
    if phase == DESCENDING or (phase == SWEEPING and counters.age == 0):
        sigma, size = _restart(cma, rng, options, counters, space)
    begin(cma, space, counters, sigma)
    _enter(counters, DESCENDING, size)
