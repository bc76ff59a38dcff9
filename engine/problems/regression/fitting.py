"""Fitting a formula's numbers: the outer ones by a linear solve, then Levenberg-Marquardt."""

import math

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import exp, log
from genepool.engine.formulas.terms import DENOMINATOR, NUMERATOR
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression import functions
from genepool.engine.problems.regression.algebra import gather, solve
from genepool.engine.problems.regression.complexity import complexity, size_of
from genepool.engine.problems.regression.evaluating import differentiate, fetch, output, work_out
from genepool.engine.problems.regression.functions import finite_or_zero
from genepool.engine.problems.regression.lanes import absolute, load, total
from genepool.engine.problems.regression.shape import (
    count_terms,
    has_denominator,
    list_free,
)
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store, where

ROUNDING = 1e-25  # a mean square this small, beside the target's, is rounding alone
_MOST_ROUNDS, _TRIAL_ROUNDS = 30, 10


@kernel
def least_error(w: Work) -> float:
    return float(ROUNDING * w.energy[w.weighting] / w.variance)


@kernel
def misfit(w: Work, error: float) -> float:
    """The nats that it takes to state the residuals. Each free number uses up one row.

    Among exact formulas it does not, or a long one with round numbers would beat a short one.
    """
    spare = w.count - w.frees
    if error <= least_error(w):
        return float(0.5 * w.count * log(least_error(w)) + w.frees)
    return float(0.5 * spare * log(error * w.count / spare))


@kernel
def loosen(f: Formula) -> None:
    """Free the outer coefficients, but for one of the denominator."""
    first = count_terms(f, DENOMINATOR)[1]
    for term in range(f.terms):
        if f.sum[term] >= NUMERATOR:
            f.fixed[term] = term == first


@apart
def _solve_outer(f: Formula, w: Work, blocks: FloatRows) -> float:
    """With the link undone and the denominator multiplied out, the formula is linear in these."""
    link, (above, leading) = f.function[NUMERATOR], count_terms(f, NUMERATOR)
    first = count_terms(f, DENOMINATOR)[1]
    pinned, count = leading if above == 1 and first >= 0 else first, 0
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, True)
        goal, weight = load(w.target, 0), load(w.weight, 0)
        if link != terms.IDENTITY:
            y, goal = goal, functions.inverse(link, goal)
            slope = absolute(finite_or_zero(functions.slope(link, goal, y, 0.0)))
            if link in (terms.SQRT, terms.ASIN):  # whose slopes have no bound
                most = total(slope) / 16.0
                slope = where(slope < most, slope, most)
            goal, weight = finite_or_zero(goal), weight * slope
            w.steps += 150
        if pinned >= 0:  # an error there is one in the ratio, times the denominator
            weight = finite_or_zero(
                (weight * goal if pinned == leading else weight) / load(w.term, pinned)
            )
        count = 0
        for term in range(f.terms):
            if f.sum[term] >= NUMERATOR and term != pinned:
                factor = weight if f.sum[term] == NUMERATOR else 0.0 - weight * goal
                store(w.column, count, factor * load(w.term, term))
                count += 1
        known = 0.0 - weight if pinned == leading else weight * goal
        store(w.column, count, known * load(w.term, pinned) if pinned >= 0 else known)
        gather(w, count + 1, count + 1, block == w.first)
    squares, count = solve(w, count, 0.0), 0
    for term in range(f.terms):
        if f.sum[term] >= NUMERATOR:
            f.number[term] = 1.0 if term == pinned else w.step[count]
            count += term != pinned
    scale = f.number[first] if first >= 0 else 1.0
    for term in range(f.terms):
        if f.sum[term] >= NUMERATOR:
            f.number[term] /= scale
    return squares


@kernel
def _squares(f: Formula, w: Work, blocks: Array, features: bool) -> float:
    squares = 0.0
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, features or w.end - w.first > 1)
        residual = load(w.weight, 0) * (load(w.target, 0) - output(f, w))
        squares += total(residual * residual)
    return squares if squares < math.inf else math.inf


@apart
def linearise(f: Formula, w: Work, blocks: FloatRows, features: bool) -> float:
    """Gather the normal equations of a step from here. Return the squared residuals."""
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        if features or w.end - w.first > 1:
            work_out(f, w, True)
        differentiate(f, w)
        gather(w, w.frees + 1, w.frees + 1, block == w.first)
    return float(w.gram[w.frees, w.frees])


@apart
def descend(f: Formula, w: Work, blocks: FloatRows, needed: float, is_loose: bool) -> float:
    """Improve the free numbers, unless the squares will not get below `needed`. Return those.

    If the formula `is_loose`, `_solve_outer` has just run.
    """
    squares, damping = linearise(f, w, blocks, not is_loose), 0.0
    enough = 1e-3 * least_error(w) * w.count * w.variance
    for attempt in range(_MOST_ROUNDS):
        hoped = solve(w, w.frees, 0.0)
        is_done = not enough < squares < math.inf or hoped > squares * (1.0 - 0.02 / w.count)
        # The right shape may start far off, so one that is still falling fast goes on.
        is_hopeless = hoped > needed and hoped > 0.4 * squares
        if is_done or is_hopeless or (attempt >= _TRIAL_ROUNDS and squares > needed):
            break
        if w.steps > w.most_steps:
            break
        if damping:
            solve(w, w.frees, damping)
        for index in range(w.frees):
            w.saved[index] = f.number[w.free[index]]
            f.number[w.free[index]] += w.step[index]
        reached = _squares(f, w, blocks, True)
        gathered = True
        if is_loose and 0.5 * (squares + hoped) < reached < math.inf and not has_denominator(f):
            # In a curved valley, the outer coefficients can often make up for the step.
            _solve_outer(f, w, blocks)
            reached, gathered = _squares(f, w, blocks, False), False
        if reached < squares:
            is_slow = reached > squares * (1.0 - 0.1 / w.count if reached < needed else 0.97)
            squares, damping = linearise(f, w, blocks, False), 0.1 * damping
            if is_slow:
                break
        else:
            for index in range(w.frees):
                f.number[w.free[index]] = w.saved[index]
            damping = max(30.0 * damping, 1e-3)
            if not gathered:
                linearise(f, w, blocks, True)
            if damping > (10.0 if squares < needed else 2.0) or squares < 1e3 * enough:
                break
    return squares if squares < math.inf else math.inf


@apart
def fit(f: Formula, w: Work, blocks: FloatRows, most_size: int, to_beat: float) -> float:
    """Fit a tidy formula and return its cost, which is rough if it is not below `to_beat`."""
    loosen(f)
    inner = list_free(f, w)
    for index in range(w.frees):  # its size must not profit from numbers that are equal by chance
        place = w.free[index]
        is_outer = place < terms.MOST_TERMS and f.sum[place] >= NUMERATOR
        f.number[place] = 2.0 + index if is_outer else f.number[place] * (1.0 + 1e-15 * (index + 1))
    size = size_of(f, w)
    w.steps += 300 + 30 * f.terms
    if size > most_size or w.frees > max(1, w.count // 2):
        return math.inf
    w.evaluations += 1
    stated, spare = w.pressure * complexity(f, w, size), w.count - w.frees
    if to_beat - stated < misfit(w, 0.0):
        return math.inf
    needed = (
        max(exp(2.0 * (to_beat - stated) / spare) * spare, least_error(w) * w.count) * w.variance
    )
    squares = _solve_outer(f, w, blocks)
    if not abs(squares) < math.inf:
        return math.inf
    is_linear = not inner and not has_denominator(f) and f.function[NUMERATOR] == terms.IDENTITY
    if not is_linear or squares < 1e-9 * w.energy[w.weighting] * w.count:
        squares = _squares(f, w, blocks, False)
        if squares < (math.inf if inner else 3.0 * needed + 1e-12 * w.count * w.variance):
            squares = descend(f, w, blocks, needed, True)
    w.error = squares / (w.count * w.variance)
    return float(misfit(w, w.error) + stated)
