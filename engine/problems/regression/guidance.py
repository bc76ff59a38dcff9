"""Changes that the residuals suggest. One pass over the rows weighs many of them at once."""

import math

import numpy as np

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import DENOMINATOR, FEATURES, MOST_TERMS, NUMERATOR
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression import drawing
from genepool.engine.problems.regression.algebra import gather, project, solve, uncertainty
from genepool.engine.problems.regression.drawing import chance, pick, raise_by
from genepool.engine.problems.regression.evaluating import differentiate, fetch, work_out
from genepool.engine.problems.regression.fitting import linearise
from genepool.engine.problems.regression.functions import finite_or_zero, log
from genepool.engine.problems.regression.lanes import absolute, load
from genepool.engine.problems.regression.shape import (
    add_feature,
    add_term,
    arrange,
    count_terms,
    has_denominator,
    has_room,
    list_free,
    remove_term,
)
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.rng import Rng, uniform
from genepool.engine.units import apart
from genepool.engine.vectors import store

_TRIAL_TERMS, _TRIAL_FEATURES = 20, 6
_STEERED = 12  # the most inputs whose exponents move at once


@kernel
def _add_trial_terms(f: Formula, w: Work, rng: Array) -> None:
    """Their coefficients are 0, so that they leave the formula's values as they are."""
    known, features = (
        f.terms,
        min(_TRIAL_FEATURES, (FEATURES - f.sums) // 2) * (chance(rng, 0.5) and has_room(f, w)),
    )
    for _ in range(_TRIAL_TERMS - 2 * features):
        if f.terms > MOST_TERMS - 7:
            return
        like = pick(rng, known)
        at = f.sum[like]
        is_outer, kind = at >= NUMERATOR, uniform(rng)
        term = add_term(f, at, 0.0, False)
        if kind < 0.65:
            drawing.inherit(f, w, term, like, 1, True)
            base = drawing.base_of(f, rng, like)
            if kind < 0.2 and base >= 0:
                f.halves[term, base] = 0
        if features:
            feature, features = drawing.any_feature(f, w, rng), features - 1
            f.halves[term, feature] = drawing.halves_for(f, rng, feature)
        elif 0.1 < kind < 0.95:
            drawing.vary(f, w, rng, term, is_outer)
        w.steps += 150


@kernel
def _open_factor(f: Formula, w: Work, rng: Array) -> None:
    """Multiply by (1 + ...)**p, exp(...) or 1/(1 + ...), and put terms on trial in there."""
    known, like, at = f.terms, pick(rng, f.terms), DENOMINATOR
    if has_denominator(f) or chance(rng, 0.7):
        is_exp = w.allowed >> terms.EXP & 1 and has_room(f, w) and chance(rng, 0.35)
        at, is_whole = add_feature(f, terms.EXP if is_exp else terms.IDENTITY), chance(rng, 0.5)
        halves = 2 if is_exp else drawing.halves_for(f, rng, at)
        for term in range(known):
            if term == like or (is_whole and f.sum[term] == f.sum[like]):
                f.halves[term, at] = halves
    add_term(f, at, 1e-300 if f.function[at] == terms.EXP else 1.0, True)  # 0 would mean "on trial"
    for _ in range(min(_TRIAL_TERMS, MOST_TERMS - 2 - f.terms)):
        term = drawing.any_term(f, w, rng, at, False)
        f.number[term] = 0.0
        base = drawing.any_base(f, w, rng, True)
        if base < FEATURES and chance(rng, 0.3):
            drawing.inherit(f, w, term, term, -1, False)
            f.halves[term, base] = drawing.any_halves(rng) * (f.sum[like] >= NUMERATOR)
        w.steps += 150


@apart
def extend(f: Formula, w: Work, blocks: FloatRows, rng: Rng) -> bool:
    """Add the one of many random terms that explains most of the residuals (matching pursuit)."""
    list_free(f, w)
    known, count, trials = f.terms, w.frees, 0
    if chance(rng, 0.25):
        _open_factor(f, w, rng)
    else:
        _add_trial_terms(f, w, rng)
    if not arrange(f, w):
        return False
    for term in range(known, f.terms):
        if f.number[term] == 0.0:
            w.free[count + 1 + trials], trials = term, trials + 1
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, True)
        differentiate(f, w)
        for column in range(count + 1, count + 1 + trials):
            term = w.free[column]
            store(w.column, column, finite_or_zero(load(w.pull, f.sum[term])) * load(w.term, term))
        gather(w, count + 1 + trials, count + 1, block == w.first)
    solve(w, count, 0.0)
    best, most, coefficient = -1, 0.0, 0.0
    for column in range(count + 1, count + 1 + trials):
        left, along = project(w, column, count), w.gram[column, count]
        for earlier in range(count):
            along -= w.factor[column, earlier] * w.factor[count, earlier]
        if left > 1e-11 * w.gram[column, column] and along * along / left > most:
            best, most, coefficient = w.free[column], along * along / left, along / left
    if best >= 0:
        f.number[best] = coefficient * (0.5 if f.sum[best] < FEATURES else 1.0)
    for term in range(f.terms - 1, known - 1, -1):
        if f.number[term] == 0.0:
            remove_term(f, term)
    return best >= 0


@apart
def _set_exponents(
    f: Formula, w: Work, rng: Rng, term: int, column: int, start: int, reach: float
) -> bool:
    """Change a term's exponents by the solved steps, rounded. Return whether any changed."""
    kind, changed = uniform(rng), False
    for index in range(min(w.inputs, _STEERED)):
        base, step = FEATURES + (start + index) % w.inputs, reach * w.step[column + index]
        if not abs(step) < 8.0:
            return False
        halves = 2 * int(np.floor(step + 0.35 + 0.3 * uniform(rng)))
        if kind < 0.3:
            halves = int(np.floor(2.0 * step + 0.5))
        may_be_any = w.allowed >> terms.POWER & 1 and w.box[0, 0, base] >= 0.0
        if kind < 0.15 and may_be_any and abs(step - 0.5 * halves) > 0.04:
            at = add_feature(f, terms.POWER)
            f.number[MOST_TERMS + at] = step + 0.5 * f.halves[term, base]
            f.halves[add_term(f, at, 1.0, True), base] = f.halves[term, at] = 2
            f.halves[term, base], halves, changed = 0, 0, True
        if halves:
            raise_by(f, w, term, base, halves)
            changed = True
    return changed


@kernel
def _logarithms(w: Work, column: int, start: int, scale: int) -> None:
    """The derivatives by the exponents of a term whose own column is `scale`."""
    factor = load(w.column, scale)
    for index in range(min(w.inputs, _STEERED)):
        base = FEATURES + (start + index) % w.inputs
        x = absolute(load(w.base, base)) * (1.0 / (w.root[base] * w.root[base]))
        store(w.column, column + index, finite_or_zero(factor * log(x)))
        w.steps += 70


@apart
def steer(f: Formula, w: Work, blocks: FloatRows, rng: Rng, term: int) -> bool:
    """Treat the exponents of a term as real numbers for one step of Gauss-Newton."""
    f.fixed[term] &= f.sum[term] == DENOMINATOR or chance(rng, 0.3)
    list_free(f, w)
    start, count = pick(rng, w.inputs), w.frees + min(w.inputs, _STEERED)
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, True)
        differentiate(f, w)
        store(w.column, count, load(w.column, w.frees))
        store(w.column, count + 1, f.number[term] * load(w.pull, f.sum[term]) * load(w.term, term))
        _logarithms(w, w.frees, start, count + 1)
        gather(w, count + 1, count + 1, block == w.first)
    solve(w, count, 1e-6)
    return _set_exponents(f, w, rng, term, w.frees, start, 0.6 + uniform(rng))


@apart
def power_law(f: Formula, w: Work, blocks: FloatRows, rng: Rng) -> None:
    """Give term 0 the slopes of log |y| against each log |x|."""
    start, count = pick(rng, w.inputs), 1 + min(w.inputs, _STEERED)
    fetch(w, blocks, w.first)
    store(w.column, 0, finite_or_zero(load(w.weight, 0) / load(w.weight, 0)))
    _logarithms(w, 1, start, 0)
    store(w.column, count, finite_or_zero(load(w.column, 0) * log(absolute(load(w.target, 0)))))
    gather(w, count + 1, count + 1, True)
    solve(w, count, 1e-6)
    _set_exponents(f, w, rng, 0, 1, start, 2.0 if f.function[NUMERATOR] == terms.SQRT else 1.0)


@apart
def prune(f: Formula, w: Work, blocks: FloatRows) -> bool:
    """Drop the term that would be missed least, if it may not be worth its place."""
    list_free(f, w)
    squares = linearise(f, w, blocks, True)
    solve(w, w.frees, 0.0)
    weakest, least = -1, math.inf
    for index in range(w.frees):
        term = w.free[index]
        if term < MOST_TERMS and count_terms(f, f.sum[term])[0] > 1:
            loss = f.number[term] * f.number[term] / uncertainty(w, index, w.frees)
            if loss < least:
                weakest, least = term, loss
    rounding = 1e-20 * w.count * w.energy[w.weighting]
    if weakest < 0 or least > rounding + squares * 40.0 * w.pressure / w.count:
        return False
    remove_term(f, weakest)
    return True
