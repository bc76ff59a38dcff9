"""One child of a generation is the optimum of a quadratic, fitted to the latest points.

After Hansen, "A Global Surrogate Assisted CMA-ES", 2019. It is fitted around the distribution's
mean and in its units, where the equations stay well conditioned.
"""

import math
from typing import Any

from genepool.engine.arrays import Floats, Indices, copy
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.custom.effort import MOST_FULL_MODEL
from genepool.engine.problems.custom.search.algebra import (
    add_multiple,
    add_outer_products,
    cholesky,
    colour,
    dot,
    fill,
    solve,
    whiten,
)
from genepool.engine.problems.custom.search.cma import MEAN, SCALES
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import Cma, Model, Sorter
from genepool.engine.problems.custom.search.ranking import sort_rows
from genepool.engine.space import unit_of
from genepool.engine.units import apart


@kernel
def remember(
    model: Model, numbers: Array, space: Array, counters: Any, genes: Array, costs: Array
) -> None:
    """Keep a generation's feasible points, if there is a model."""
    for row in range(len(genes) if len(model.points) else 0):
        if costs[row, 0] == 0.0:
            point = model.points[counters.points % len(model.points)]
            for index in range(len(numbers)):
                point[index] = unit_of(space[numbers[index]], genes[row, numbers[index]])
            point[len(numbers)] = costs[row, 1]
            counters.points += 1


@kernel
def _features(cma: Cma, point: Array, is_full: bool, features: Array) -> None:
    """The coordinates, their products, and 1."""
    n = term = len(cma.numbers)
    for index in range(n):
        features[index] = (point[index] - cma.vectors[MEAN, index]) / cma.vectors[SCALES, index]
    if is_full:
        whiten(cma.matrices[1], features[:n])
    for row in range(n):
        for column in range(row, n if is_full else row + 1):
            features[term] = features[row] * features[column]
            term += 1
    features[term] = 1.0


@apart
def _fit(model: Model, cma: Cma, order: Indices, is_full: bool, coefficients: Floats) -> bool:
    """Least squares, in which a better point weighs more."""
    n, terms, points = len(cma.numbers), len(coefficients), model.points
    equations, weights, latest = model.equations, model.work[1], model.work[3:]
    best, worst = points[order[0], n], points[order[len(order) - 1], n]
    fill(equations[:terms].reshape(-1), 0.0)
    fill(coefficients, 0.0)
    for first in range(0, len(order), 4):
        fill(weights[:4], 0.0)
        for place in range(first, min(first + 4, len(order))):
            point, weight = points[order[place]], 1.0 - 0.95 * place / len(order)
            features, weights[place - first] = latest[place - first], weight * weight
            _features(cma, point, is_full, features)
            share = weight * weight * (point[n] - best) / (worst - best)
            add_multiple(coefficients, share, features)
        add_outer_products(equations, terms, weights, latest)
    for row in range(terms):
        equations[row, row] = equations[row, row] * (1.0 + 1e-12) + 1e-12
    if not (best < worst and cholesky(equations, terms)):
        return False
    solve(equations, coefficients)
    return True


@kernel
def _minimise(model: Model, is_full: bool, coefficients: Array, reach: float, step: Array) -> bool:
    """Newton's step. Without a minimum, curvature is added until there is one within reach."""
    n, hessian, added = len(step), model.equations, 0.0
    slope = math.sqrt(dot(coefficients[:n], coefficients[:n]))
    for _ in range(12):
        term = n
        for row in range(n):
            step[row] = -coefficients[row]
            fill(hessian[row][row:n], 0.0)
            for column in range(row, n if is_full else row + 1):
                hessian[row, column] = coefficients[term]
                term += 1
            hessian[row, row] = 2.0 * hessian[row, row] + added
        if cholesky(hessian, n):
            solve(hessian, step)
            if added == 0.0 or dot(step, step) < reach * reach * n:
                return dot(step, step) < math.inf
        added = 3.0 * added if added else 0.04 * slope / (reach * math.sqrt(n))
    return False


@apart
def propose(model: Model, cma: Cma, counters: Counters, sorter: Sorter, step: Floats) -> bool:
    """Put the way to the model's optimum in `step`, if there are points enough for a model."""
    n = len(step)
    count = counters.points if counters.points < len(model.points) else len(model.points)
    terms = (n + 1) * (n + 2) // 2
    is_full = n <= MOST_FULL_MODEL and count > terms + 2
    terms = terms if is_full else 2 * n + 1
    if count < terms + 3:
        return False
    sort_rows(sorter, model.points[:count], n)
    # While the model's child keeps winning, it may go further.
    reach = 2.0 * 4 ** (counters.model_wins if counters.model_wins < 4 else 4)
    coefficients, found = model.work[0][:terms], model.work[2][:n]
    if not _fit(model, cma, sorter.order[:count], is_full, coefficients):
        return False
    if not _minimise(model, is_full, coefficients, reach, found):
        return False
    if is_full:
        colour(cma.matrices[1], found)
    copy(found, step)
    return True
