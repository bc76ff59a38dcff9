"""CMA-ES with active updates (Hansen, "The CMA Evolution Strategy: A Tutorial", 2016).

A sample is mean + scales * U'z, where U is the Cholesky factor of the covariance. The scales hold
the step size, and keep enough spread in a number with steps for it to change now and then.
"""

import math

from genepool.engine.arrays import FloatRows, Floats, Indices, copy
from genepool.engine.formulas.elementary import exp, log
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.variation import mutate_gene
from genepool.engine.problems.custom.search.algebra import (
    add_multiple,
    cholesky,
    colour,
    dot,
    fill,
    whiten,
)
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import Cma
from genepool.engine.rng import Rng, below, normal, uniform
from genepool.engine.space import CATEGORY, Space, clip, unit_of, unit_step, value_of
from genepool.engine.units import apart

MEAN, SCALES, VARIANCES, PATH, SIGMA_PATH = range(5)  # the rows of `vectors`

_MOST_SPREAD = 0.5  # of a number's range
_LEAST_STEPS = 0.2


@apart
def rescale(cma: Cma, space: Space, sigma: float) -> float:
    """Set the scales, and return the widest spread that the step size alone would give."""
    widest = 0.0
    for index in range(len(cma.numbers)):
        gene, own = space[cma.numbers[index]], math.sqrt(cma.vectors[VARIANCES, index])
        least = _LEAST_STEPS * unit_step(gene, cma.vectors[MEAN, index]) if gene.levels else 0.0
        spread = clip(sigma * own, least, _MOST_SPREAD)
        cma.vectors[SCALES, index] = spread / own if cma.matrices.size else spread
        widest = sigma * own if sigma * own > widest else widest
    return widest


@apart
def begin(cma: Cma, space: Space, counters: Counters, sigma: float) -> None:
    """Start from the template, with no preferred direction."""
    fill(cma.vectors.reshape(-1), 0.0)
    fill(cma.matrices.reshape(-1), 0.0)
    for index in range(len(cma.numbers)):
        place = cma.numbers[index]
        cma.vectors[MEAN, index] = unit_of(space[place], cma.template[place])
        cma.vectors[VARIANCES, index] = 1.0
        if cma.matrices.size:
            cma.matrices[0, index, index] = cma.matrices[1, index, index] = 1.0
    counters.sigma = sigma
    rescale(cma, space, sigma)


@kernel
def _place_step(cma: Cma, space: Array, step: Array, genes: Array) -> None:
    """Turn a step from the mean, in the scales' units, into a position and into genes."""
    copy(cma.template, genes)
    for index in range(len(step)):
        step[index] = cma.vectors[MEAN, index] + cma.vectors[SCALES, index] * step[index]
        genes[cma.numbers[index]] = value_of(space[cma.numbers[index]], step[index])


@kernel
def inject(cma: Cma, space: Array, genes: Array) -> None:
    """Make the first row from the step that was left in its sample."""
    _place_step(cma, space, cma.samples[0], genes)
    cma.samples[0, 0] = math.nan  # it was not drawn


@apart
def sample(cma: Cma, rng: Rng, space: Space, age: int, row: int, genes: Floats) -> None:
    """Booleans and choices start at random, and then follow the last generation's best."""
    step = cma.samples[row]
    for index in range(len(step)):
        step[index] = normal(rng)
    if cma.matrices.size:
        colour(cma.matrices[1], step)
    _place_step(cma, space, step, genes)
    others = len(space) - len(step)
    for place in range(len(space) if others else 0):
        if space[place].kind == CATEGORY:
            if age == 0 and row > 0:
                genes[place] = below(rng, space[place].levels)
            elif uniform(rng) * others < 0.25 + 0.5 / (1 + age / 4):
                mutate_gene(rng, space, genes, place, 0, True)


@kernel
def _step_of(cma: Cma, space: Array, row: int, genes: Array, step: Array, white: Array) -> bool:
    """The step that a candidate really took, and whether that is the one drawn for it.

    Any other is shortened to a likely length (Hansen, "Injecting External Solutions", 2011).
    """
    as_drawn, count, mean = True, len(step), cma.vectors[MEAN]
    for index in range(count):
        place, unit = cma.numbers[index], cma.samples[row, index]
        if not 0.0 <= unit <= 1.0 or value_of(space[place], unit) != genes[place]:
            unit, as_drawn = unit_of(space[place], genes[place]), False
        elif space[place].levels and value_of(space[place], mean[index]) != genes[place]:
            # A change of level counts in full, however narrowly it was made.
            unit = unit_of(space[place], genes[place])
        step[index] = white[index] = (unit - mean[index]) / cma.vectors[SCALES, index]
    if cma.matrices.size:
        whiten(cma.matrices[1], white)
    shrink = (math.sqrt(count) + 2.0 * count / (count + 2.0)) / math.sqrt(dot(white, white))
    for index in range(count if shrink < 1.0 and not as_drawn else 0):
        step[index] *= shrink
        white[index] *= shrink
    return as_drawn


@kernel
def _add_outer(cma: Cma, weight: float, vector: Array) -> None:
    """Add to the covariance or, without one, to the relative change of each variance."""
    for row in range(len(vector)):
        if cma.matrices.size:
            add_multiple(cma.matrices[0][row][row:], weight * vector[row], vector[row:])
        else:
            cma.work[4, row] += weight * vector[row] * vector[row]


@kernel
def _fade(cma: Cma, loss: float) -> bool:
    """Forget so much of the covariance, and factorise it. False if it has degenerated."""
    variances, count = cma.vectors[VARIANCES], len(cma.numbers)
    if not cma.matrices.size:
        for index in range(count):
            variances[index] *= exp(cma.work[4, index] - loss)
        return True
    covariance, factor = cma.matrices[0], cma.matrices[1]
    for row in range(count):
        for column in range(row, count):
            covariance[row, column] *= 1.0 - loss
        covariance[row, row] *= 1.0 + 1e-14
        variances[row] = covariance[row, row]
        copy(covariance[row][row:], factor[row][row:])
    return cholesky(factor, count)


@apart
def update(
    cma: Cma, space: Space, counters: Counters, genes: FloatRows, order: Indices, weights: Floats
) -> bool:
    """Learn from a generation whose rows are in `order`, the best first."""
    n, size = len(cma.numbers), len(order)
    good = good_squares = bad = 0.0
    for place in range(size):
        weight = weights[place] = log((size + 1.0) / (2.0 * place + 2.0)) if size > 1 else 1.0
        good += weight if weight > 0.0 else 0.0
        good_squares += weight * weight if weight > 0.0 else 0.0
        bad -= weight if weight < 0.0 else 0.0
    mass = good * good / good_squares
    speed = 1.0 if cma.matrices.size else (n + 2.0) / 3.0
    rank_one = speed * 2.0 / ((n + 1.3) * (n + 1.3) + mass)
    rank_mu = speed * 2.0 * (mass - 1.75 + 1.0 / mass) / ((n + 2.0) * (n + 2.0) + mass)
    rank_mu = clip(rank_mu, 0.0, 0.8 - rank_one)
    # What bad steps take away must leave the covariance positive. Variances alone always stay so.
    safe = 0.9 * (1.0 - rank_one - rank_mu) / (n * rank_mu) if cma.matrices.size else 1.0
    active = clip(1.0 + rank_one / rank_mu, 0.0, safe)
    path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n)
    sigma_rate = (mass + 2.0) / (n + mass + 3.0)

    step, white, moved, white_moved = cma.work[0], cma.work[1], cma.work[2], cma.work[3]
    fill(cma.work[2:].reshape(-1), 0.0)
    loss = rank_one
    # Additions are made before the fading, so they are scaled up by about what it will take.
    boost = 1.0 / (1.0 - rank_one - rank_mu * (1.0 - active)) if cma.matrices.size else 1.0
    for place in range(size):
        as_drawn = _step_of(cma, space, order[place], genes[order[place]], step, white)
        if weights[place] > 0.0:
            weight = weights[place] / good
            add_multiple(moved, weight, step)
            add_multiple(white_moved, weight, white)
            _add_outer(cma, boost * rank_mu * weight, step)
            loss += rank_mu * weight
        elif as_drawn:
            weight = active * weights[place] / bad
            _add_outer(cma, boost * rank_mu * weight * n / (dot(white, white) + 1e-9), step)
            loss += rank_mu * weight

    path, sigma_path = cma.vectors[PATH], cma.vectors[SIGMA_PATH]
    for index in range(n):
        cma.vectors[MEAN, index] += cma.vectors[SCALES, index] * moved[index]
        path[index] *= 1.0 - path_rate
        sigma_path[index] *= 1.0 - sigma_rate
    add_multiple(sigma_path, math.sqrt(sigma_rate * (2.0 - sigma_rate) * mass), white_moved)
    length = math.sqrt(dot(sigma_path, sigma_path) / n) / (1.0 - 0.25 / n + 1.0 / (21.0 * n * n))
    if length < 1.4 + 2.0 / (n + 1.0):  # while the step size is far too small, the path rests
        add_multiple(path, math.sqrt(path_rate * (2.0 - path_rate) * mass), moved)
    _add_outer(cma, boost * rank_one, path)
    damping = 1.0 + sigma_rate + 2.0 * clip(math.sqrt((mass - 1.0) / (n + 1.0)) - 1.0, 0.0, 1e9)
    counters.sigma *= exp(clip(sigma_rate / damping * (length - 1.0), -1.0, 1.0))
    return _fade(cma, loss)
