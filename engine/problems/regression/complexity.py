"""How large a formula is, in nodes and in nats."""

import numpy as np

from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import log
from genepool.engine.formulas.terms import DENOMINATOR, FEATURES, NUMERATOR
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.shape import count_terms, has_denominator, is_shared
from genepool.engine.problems.regression.workspace import ROUGH, Formula, Work
from genepool.engine.units import apart

_A_NODE, _A_CALL, _AN_ODD_POWER, _A_SLOPE, _A_TIE = 0.8, 1.5, 0.7, 2.5, 0.25
_ANY_SHAPE = 4.0  # the benefit of the doubt that a constant gets
_DOUBT, _MILD_HALVES = 0.5, 6
_LEAST_EFFECT = 0.001  # the share of the error that a slope must explain, however many the rows


@apart
def size_of(f: Formula, w: Work) -> int:
    """How many nodes `formulas.writing` gives it. A constant is one, however it is written."""
    sizes = w.scratch
    for place in range(f.sums):
        at = f.order[place]
        count, first = count_terms(f, at)
        scale, shared = abs(f.number[first]), 0
        for term in range(first, f.terms):
            if f.sum[term] == at and count > 1 and (abs(f.number[term]) != scale or scale == 0.0):
                scale = 1.0
        for index in range(f.bases):
            base = f.base[index] + 0
            if f.halves[first, base] and (count == 1 or is_shared(f, first, base)):
                shared |= 1 << base
        size = _product_size(f, w, first, shared, scale != 1.0, count > 1)
        for term in range(first, f.terms if count > 1 else 0):
            if f.sum[term] == at:
                size += _product_size(f, w, term, ~shared, abs(f.number[term]) != scale, False) + 1
        function = f.function[at]
        sizes[at] = size - (count > 1) + (function > terms.IDENTITY) + (function == terms.POWER)
    return int(sizes[NUMERATOR] + (sizes[DENOMINATOR] + 1 if has_denominator(f) else 0))


@kernel
def _product_size(f: Formula, w: Work, term: int, bases: int, scaled: bool, bracket: bool) -> int:
    """The nodes of some of a term's bases, of its coefficient, and of the signs between them."""
    size, has_top = 0, bracket
    for index in range(f.bases):
        base = f.base[index]
        halves = f.halves[term, base]
        if halves and bases >> base & 1:
            size += 1 + (w.scratch[base] if base < FEATURES else 1)
            size += 0 if abs(halves) == 2 else 1 if abs(halves) == 1 else 2
            has_top |= halves > 0
    return size + 2 * (scaled or not has_top) + bracket - 1


@kernel
def _is_intricate(f: Formula, place: int) -> bool:
    """A round number such as 37/20 takes as long to state as a free one. Halves do not."""
    return bool(f.fixed[place] and 2.0 * f.number[place] != np.floor(2.0 * f.number[place]))


@apart
def complexity(f: Formula, w: Work, size: int) -> float:
    """The nats that it takes to state a formula's shape, and its free numbers roughly."""
    a_mention, a_number = 0.5 * log(w.inputs + 1.0), 0.5 * log(w.count + 0.0)
    nats, slopes = _A_NODE * size + a_number * w.frees + _ANY_SHAPE * (f.bases > 0), 0
    for term in range(f.terms):
        factors = above = inputs = 0
        for index in range(f.bases):
            halves = f.halves[term, f.base[index]]
            factors, above = factors + (halves != 0), above + (halves > 0)
            inputs += halves == 2 and f.base[index] >= FEATURES
            nats += _AN_ODD_POWER * ((halves & 1) + (abs(halves) > _MILD_HALVES))
        at = f.sum[term]
        nats += (a_number + 1.0) * _is_intricate(f, term)
        is_bracketed = at == DENOMINATOR or (at < FEATURES and f.function[at] == terms.IDENTITY)
        if is_bracketed and factors and not above:  # x/(x + b) reads better than 1/(b/x + 1)
            nats += a_mention + _A_TIE
        nats += a_mention * factors
        slopes += factors == inputs == 1 and at == NUMERATOR and not f.fixed[term]
    if f.function[NUMERATOR] != terms.IDENTITY:  # a*exp(x) reads better than exp(x + b)
        nats += a_mention + 2 * _A_TIE
    elif slopes > 2 and not has_denominator(f):
        # Once a formula is something of a straight line, another slope is no surprise.
        nats -= (slopes - 2) * (4 * _A_NODE + a_mention + a_number - _A_SLOPE)
    for place in range(f.sums):
        at = f.order[place]
        nats += _A_TIE + _A_CALL * (f.function[at] > terms.SQRT)
        if f.function[at] == terms.POWER:
            nats += (a_number + 1.0) * _is_intricate(f, terms.MOST_TERMS + at)
    return float(nats)


@kernel
def line_complexity(w: Work, slopes: int) -> float:
    """What a straight line costs: a constant, and saying which inputs it has.

    Nothing was searched to find its shape, and leaving rows out already charges for its slopes.
    """
    nats = _A_NODE + 0.5 * log(w.count + 0.0) + _ANY_SHAPE * (slopes > 0)
    nats += 0.5 * _LEAST_EFFECT * w.count * slopes
    for taken in range(min(slopes, w.inputs // 2)):
        nats += 0.5 * log((w.inputs - taken) / (taken + 1.0))
    return float(nats)


@kernel
def is_line(f: Formula) -> bool:
    for term in range(f.terms):
        factors = 0
        for index in range(f.bases):
            halves = f.halves[term, f.base[index]]
            factors += (halves != 0) + (halves != 0 and halves != 2)
        if factors > 1:
            return False
    return bool(f.sums == 1 and f.function[NUMERATOR] == terms.IDENTITY)


@kernel
def as_an_answer(f: Formula, w: Work, nats: float, error: float) -> float:
    """What a formula of this `complexity` costs, if it leaves a share of the variance.

    A line costs less. A curve costs more the more it leaves: among all the curves that a search
    tries, some fit the noise. High powers do that best, by singling out a few rows, unless the
    input hardly varies.
    """
    if not is_line(f):
        for index in range(f.bases):
            base = f.base[index]
            is_narrow = base >= FEATURES and w.box[0, 1, base] < 2.0 * w.box[0, 0, base]
            for term in range(0 if is_narrow else f.terms):
                nats += 0.5 * max(abs(f.halves[term, base]) - _MILD_HALVES, 0)
        return nats * (1.0 + _DOUBT * error if error < 1.0 - ROUGH else 2.0)
    rounded = f.terms - w.frees  # those numbers had been fitted too
    return float(min(nats, line_complexity(w, f.bases) + rounded))
