"""Newcomers: what they start from, and by what standards they climb.

Almost any smooth table has ever better approximations of ever greater size, which lead away from
its law. So most newcomers may grow only to a small size of their own, drawn at random.
"""

import math
from typing import Any

from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import exp
from genepool.engine.formulas.terms import NUMERATOR
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression.climbing import BEST, CURRENT, any_move, change
from genepool.engine.problems.regression.complexity import size_of
from genepool.engine.problems.regression.drawing import any_link, chance, pick
from genepool.engine.problems.regression.evaluating import use_rows
from genepool.engine.problems.regression.fitting import fit
from genepool.engine.problems.regression.guidance import power_law
from genepool.engine.problems.regression.lanes import LANES
from genepool.engine.problems.regression.outliers import ODD, set_aside
from genepool.engine.problems.regression.plan import CHEAPEST, Plan
from genepool.engine.problems.regression.scoring import R2, SIZE
from genepool.engine.problems.regression.shape import (
    calls_in,
    reset,
)
from genepool.engine.problems.regression.tidying import tidy
from genepool.engine.problems.regression.workspace import (
    MOST_CLIMBED_BLOCKS,
    MOST_FEATURES,
    ROUGH,
    WEIGHTINGS,
    Work,
)
from genepool.engine.rng import Rng, uniform
from genepool.engine.units import apart

_ATTEMPTS = 4  # the last is a constant, which cannot fail
_NOISY_CLIMBS = 400  # a table whose best is still rough after so many is noisy


@kernel
def any_member(plan: Plan, rng: Array, most_size: int) -> int:
    """A size at which the front is better than at any smaller one, or 0."""
    chosen, seen, least = 0, 0, math.inf
    for size in range(1, most_size + 1):
        if plan.front_scores[size].cost < least:
            seen, least = seen + 1, plan.front_scores[size].cost
            chosen = size if pick(rng, seen) == 0 else chosen
    return chosen


@kernel
def _draw_standards(climber: Any, w: Work, rng: Array, weighting: int, is_thorough: bool) -> None:
    """One block of rows shows a law. Faint effects in noisy data need many."""
    if is_thorough:
        climber.blocks, climber.is_careful = MOST_CLIMBED_BLOCKS, True
        climber.first = pick(rng, max(1, w.blocks - MOST_CLIMBED_BLOCKS))
        climber.pressure, climber.weighting = exp(1.2 * uniform(rng) - 0.7), weighting
        climber.most_size, climber.most_features = w.max_size, 1 + pick(rng, MOST_FEATURES)
    else:
        climber.blocks, climber.is_careful = 1, chance(rng, 0.3)
        climber.first = pick(rng, max(1, w.rows // LANES))
        climber.pressure = exp(2.2 * uniform(rng) - 0.9) * min(w.rows, LANES) / LANES
        climber.weighting = weighting if chance(rng, 0.5) else pick(rng, WEIGHTINGS)
        climber.most_size = min(w.max_size, 13 + pick(rng, 28))
        climber.most_features = int(0.3 + 4.0 * uniform(rng) * uniform(rng) + 2.0 * uniform(rng))
    climber.temperature = climber.pressure * (3.0 if is_thorough else 12.0) * uniform(rng)
    climber.idle = 0


@kernel
def use_standards(plan: Plan, climber: Any) -> None:
    """One that sees many rows would chase their outliers, so it does without those of the best."""
    w = plan.works[0]
    use_rows(w, climber.first, climber.blocks, climber.weighting)
    w.pressure, w.most_features = climber.pressure, climber.most_features
    if climber.blocks > 1 and plan.front_scores[CHEAPEST].cost < math.inf:
        set_aside(plan.front[CHEAPEST], w, plan.blocks, ODD)


@kernel
def _inherit(plan: Plan, index: int, rng: Array) -> bool:
    """A changed copy of the best, of a member of the front, or of the one that it replaces."""
    w, f, climber = plan.works[0], plan.scratch[CURRENT], plan.climbers[index]
    takes_best = chance(
        rng, 0.7 if plan.front_scores[CHEAPEST].is_exact else 0.1 * min(climber.blocks, 4)
    )
    plan.scratch[CURRENT] = plan.front[
        CHEAPEST if takes_best else any_member(plan, rng, climber.most_size)
    ]
    if not takes_best and plan.scores[index].results[SIZE] < climber.most_size and chance(rng, 0.4):
        plan.scratch[CURRENT] = plan.population[index]
    size = size_of(f, w) + 2 * f.terms * takes_best  # its round coefficients are about to be freed
    climber.most_size = min(w.max_size, max(climber.most_size, size))
    features = max(climber.most_features, calls_in(f) + pick(rng, 2 + takes_best))
    w.most_features = climber.most_features = min(MOST_FEATURES, features)
    is_valid = tidy(f, w)
    for _ in range(pick(rng, 3)):
        is_valid = is_valid and change(f, w, plan.blocks, rng, any_move(rng), plan.front[CHEAPEST])
    return is_valid


@apart
def start(plan: Plan, index: int, rng: Rng, generation: int) -> None:
    """Put a newcomer in the scratch, as both the current formula and the best."""
    w, f, best = plan.works[0], plan.scratch[CURRENT], plan.front_scores[CHEAPEST]
    climber, size = plan.climbers[index], len(plan.climbers)
    is_noisy = generation * size > _NOISY_CLIMBS and best.results[R2] < 1.0 - ROUGH
    # Places decide it, or the slow and thorough would come to fill them all.
    is_thorough = w.blocks > 1 and index < int((0.6 if is_noisy else 0.07) * size)
    _draw_standards(climber, w, rng, best.weighting, is_thorough)
    use_standards(plan, climber)
    climber.cost = math.inf
    for attempt in range(1, _ATTEMPTS + 1):
        if attempt < _ATTEMPTS and best.cost < math.inf and chance(rng, 0.65):
            is_valid = _inherit(plan, index, rng)
        else:
            reset(
                f, any_link(w, rng) if attempt < _ATTEMPTS and chance(rng, 0.5) else terms.IDENTITY
            )
            if attempt < _ATTEMPTS and f.function[NUMERATOR] != terms.EXP and chance(rng, 0.7):
                power_law(f, w, plan.blocks, rng)
            is_valid = tidy(f, w)
        if is_valid:
            climber.cost = fit(f, w, plan.blocks, climber.most_size, math.inf)
        if climber.cost < math.inf:
            break
    climber.least_cost, plan.scratch[BEST] = climber.cost, f
