"""A formula's values on one block of rows, and their derivatives by its numbers.

The table's `blocks` have a row of lanes for each input, then the target, then each weighting.
"""

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import DENOMINATOR, FEATURES, MOST_TERMS, NUMERATOR
from genepool.engine.jit import Array, inlined, kernel
from genepool.engine.problems.regression import functions
from genepool.engine.problems.regression.functions import finite_or_zero
from genepool.engine.problems.regression.lanes import LANES, Lanes, load, spread, sqrt
from genepool.engine.problems.regression.shape import has_denominator
from genepool.engine.problems.regression.workspace import WEIGHTINGS, Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store


@kernel
def use_rows(w: Work, first: int, blocks: int, weighting: int) -> None:
    w.first, w.end, w.weighting, w.loaded = first, min(first + blocks, w.blocks), weighting, -1
    w.count, w.outliers = min(LANES * w.end, w.rows) - LANES * first, 0


@inlined
def first_row(w: Work, block: int) -> int:
    return int(block * (w.inputs + 1 + WEIGHTINGS))


@apart
def fetch(w: Work, blocks: FloatRows, block: int) -> None:
    if w.loaded != block:
        start, w.loaded = first_row(w, block), block
        for column in range(w.inputs):
            store(w.base, FEATURES + column, load(blocks, start + column))
        store(w.target, 0, load(blocks, start + w.inputs))
        store(w.weight, 0, load(blocks, start + w.inputs + 1 + w.weighting))
        for place in range(w.outliers):
            if w.outlier[place] // LANES == block:
                w.weight[0, w.outlier[place] % LANES] = 0.0
        w.steps += 10 * w.inputs


@kernel
def _monomial(f: Formula, w: Work, term: int, lowered: int, out: Array, row: int) -> None:
    """A term without its coefficient, and with one power less of the base `lowered`."""
    above, below, divides = spread(1.0), spread(1.0), False
    for index in range(f.bases):
        base = f.base[index]
        halves = f.halves[term, base] - 2 * (base == lowered)
        if halves:
            x = load(w.base, base)
            factor = sqrt(x) if halves & 1 else x
            for _ in range((abs(halves) - 1) >> 1):
                factor *= x
            if halves > 0:
                above *= factor
            else:
                below, divides = below * factor, True
            w.steps += 8
    store(out, row, above / below if divides else above)


@apart
def work_out_sum(f: Formula, w: Work, at: int, monomials: bool) -> None:
    value = spread(0.0)
    for term in range(f.terms):
        if f.sum[term] == at:
            if monomials:
                _monomial(f, w, term, -1, w.term, term)
            if f.number[term] != 0.0:  # a term on trial may not be finite
                value += f.number[term] * load(w.term, term)
            w.steps += 20
    store(w.sum, at, value)
    if at < FEATURES:
        store(w.base, at, functions.apply(f.function[at], value, f.number[MOST_TERMS + at]))
        w.steps += 100 * (f.function[at] != terms.IDENTITY)


@kernel
def work_out(f: Formula, w: Work, features: bool) -> None:
    """Fill in the terms, sums and features. Without `features`, only the outer sums change."""
    for place in range(f.sums):
        if features or f.order[place] >= NUMERATOR:
            work_out_sum(f, w, f.order[place], features)


@inlined
def _ratio(f: Formula, w: Work) -> Lanes:
    above = load(w.sum, NUMERATOR)
    return above / load(w.sum, DENOMINATOR) if has_denominator(f) else above


@kernel
def output(f: Formula, w: Work) -> Lanes:
    return functions.apply(f.function[NUMERATOR], _ratio(f, w), 0.0)


@apart
def differentiate(f: Formula, w: Work) -> None:
    """After `work_out`: a column for each free number, and then one of weighted residuals."""
    link, weight, ratio, fitted = (
        f.function[NUMERATOR],
        load(w.weight, 0),
        _ratio(f, w),
        output(f, w),
    )
    store(w.column, w.frees, weight * (load(w.target, 0) - fitted))
    pull = weight * functions.slope(link, ratio, fitted, 0.0)
    if has_denominator(f):
        pull /= load(w.sum, DENOMINATOR)
        store(w.pull, DENOMINATOR, 0.0 - pull * ratio)
    store(w.pull, NUMERATOR, pull)
    for place in range(f.sums - 2 - has_denominator(f), -1, -1):
        at, pull = f.order[place], spread(0.0)
        for term in range(f.terms):
            if f.halves[term, at] and f.number[term] != 0.0:
                _monomial(f, w, term, at, w.pull, at)
                share = 0.5 * f.halves[term, at] * f.number[term]
                pull += share * load(w.pull, at) * load(w.pull, f.sum[term])
        x, value, exponent = load(w.sum, at), load(w.base, at), f.number[MOST_TERMS + at]
        store(w.pull, at, pull * functions.slope(f.function[at], x, value, exponent))
        w.steps += 80
    for index in range(w.frees):
        place = w.free[index]
        if place < MOST_TERMS:
            column = load(w.pull, f.sum[place]) * load(w.term, place)
        else:  # x**p changes with p as it does with x, times x log(x) / p
            x = load(w.sum, place - MOST_TERMS)
            column = load(w.pull, place - MOST_TERMS) * x * functions.log(x) / f.number[place]
        store(w.column, index, finite_or_zero(column))
    w.steps += 50 + 10 * w.frees
