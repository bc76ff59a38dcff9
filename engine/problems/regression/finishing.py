"""From what a climb has found to an individual that can be stored."""

import math

from genepool.engine.formulas import terms
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.climbing import BEST, SPARE
from genepool.engine.problems.regression.complexity import size_of
from genepool.engine.problems.regression.evaluating import use_rows
from genepool.engine.problems.regression.fitting import descend
from genepool.engine.problems.regression.outliers import GROSS, set_aside
from genepool.engine.problems.regression.plan import Plan
from genepool.engine.problems.regression.rounding import round_numbers
from genepool.engine.problems.regression.scoring import (
    judge,
    likeliest_weighting,
)
from genepool.engine.problems.regression.shape import list_free
from genepool.engine.problems.regression.tidying import tidy
from genepool.engine.problems.regression.workspace import (
    MOST_FEATURES,
    MOST_FITTED_BLOCKS,
    STEPS_A_BLOCK,
)
from genepool.engine.units import apart

MOST_FITS = 3


@kernel
def _tidy_if_possible(plan: Plan, index: int) -> None:
    w, f = plan.works[0], plan.scratch[SPARE]
    plan.scratch[SPARE], w.most_features = plan.population[index], MOST_FEATURES
    if tidy(f, w) and size_of(f, w) <= w.max_size:
        plan.population[index] = f


@apart
def finish(plan: Plan, index: int, fits: int) -> None:
    """Fit an individual's best to many rows, round its numbers and score it.

    Each fit after the first leaves out the outliers of the one before.
    """
    w, blocks, f = plan.works[0], plan.blocks, plan.population[index]
    plan.population[index], fitted = plan.scratch[BEST], min(w.blocks, MOST_FITTED_BLOCKS)
    w.most_steps = w.steps + STEPS_A_BLOCK * max(fitted, 8)
    _tidy_if_possible(plan, index)
    for term in range(f.terms):
        f.fixed[term] &= abs(f.number[term]) == 1.0
    if not f.bases:
        f.function[terms.NUMERATOR] = terms.IDENTITY
    list_free(f, w)
    for attempt in range(fits):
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
