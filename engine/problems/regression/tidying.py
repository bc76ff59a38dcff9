"""Simplifying a formula after an edit, so that no two of its numbers do the same job."""

import math

from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import power
from genepool.engine.formulas.terms import DENOMINATOR, FEATURES, MOST_TERMS, NUMERATOR, WORDS
from genepool.engine.jit import inlined, kernel
from genepool.engine.problems.regression.shape import (
    MOST_HALVES,
    add_term,
    arrange,
    calls_in,
    count_terms,
    is_constant,
    multiply,
    pull_out,
    remove_term,
)
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.units import apart

_ODD = sum(1 << f for f in (terms.SIN, terms.TAN, terms.TANH, terms.ASIN, terms.ATAN))
_WAVES = 1 << terms.SIN | 1 << terms.COS


@inlined
def is_homogeneous(function: int) -> bool:
    """Whether a factor inside it is as good as one outside."""
    return function == terms.IDENTITY or function == terms.POWER or function == terms.ABS


@kernel
def _merge_equal_terms(f: Formula) -> None:
    for term in range(f.terms - 1, 0, -1):
        for other in range(term):
            word = 0 if f.sum[term] == f.sum[other] else WORDS + 1
            while word < WORDS and f.words[term, word] == f.words[other, word]:
                word += 1
            if word == WORDS:
                f.number[other] += f.number[term]
                f.fixed[other] &= f.fixed[term]
                remove_term(f, term)
                break


@kernel
def _scale(f: Formula, at: int, inside: float, outside: float) -> None:
    """Multiply a sum by one factor, and its feature by another wherever that is used."""
    for term in range(f.terms):
        if f.sum[term] == at:
            f.number[term] *= inside
        elif outside != 1.0 and f.halves[term, at]:
            f.number[term] *= power(outside, 0.5 * f.halves[term, at])
            f.fixed[term] &= outside == -1.0


@kernel
def _turn(f: Formula, w: Work, at: int) -> None:
    """Write sin(-x) as -sin(x), and sin(x + pi/2) as cos(x)."""
    phase, rises = -1, False
    for term in range(f.terms):
        if f.halves[term, at] & 1:
            return
        if f.sum[term] == at and is_constant(f, term):
            phase = term
        elif f.sum[term] == at:
            rises |= f.number[term] > 0.0
    if not rises:
        _scale(f, at, -1.0, 1.0 if f.function[at] == terms.COS else -1.0)
    has_phase = phase >= 0 and _WAVES >> f.function[at] & 1 and w.allowed & _WAVES == _WAVES
    if has_phase and math.pi / 4 < abs(f.number[phase]) < 1e6:
        quarters = math.floor(f.number[phase] / (math.pi / 2) + 0.5)
        f.number[phase], f.fixed[phase] = f.number[phase] - quarters * (math.pi / 2), False
        quarters += f.function[at] == terms.COS
        f.function[at] = terms.COS if quarters & 1 else terms.SIN
        _scale(f, at, 1.0, -1.0 if quarters & 2 else 1.0)


@kernel
def _only_user(f: Formula, at: int) -> int:
    """The term that uses a feature, or -1 unless there is just one."""
    user, users = 0, 0
    for term in range(f.terms):
        if f.halves[term, at]:
            user, users = term, users + 1
    return user if users == 1 else -1


@kernel
def _absorb_power(f: Formula, at: int) -> None:
    """Write exp(x)**2 as exp(2*x), and (x**p)**2 as x**q, unless other terms use the feature."""
    user = _only_user(f, at)
    if user >= 0 and f.halves[user, at] != 2:
        if f.function[at] == terms.EXP:
            _scale(f, at, 0.5 * f.halves[user, at], 1.0)
        else:
            f.number[MOST_TERMS + at] *= 0.5 * f.halves[user, at]
        f.halves[user, at] = 2


@kernel
def _simplify_power(f: Formula, w: Work, at: int) -> None:
    """Write x*(x**2)**p as x**q, and a round power as that of a bracket."""
    (count, first), place = count_terms(f, at), MOST_TERMS + at
    factors = only = 0
    for base in range(FEATURES + w.inputs if count == 1 else 0):
        if f.halves[first, base]:
            factors, only = factors + 1, base
    if factors == 1 and only >= FEATURES and w.box[0, 0, only] >= 0.0 and f.number[first] == 1.0:
        f.number[place] *= 0.5 * f.halves[first, only]
        f.halves[first, only], user = 2, _only_user(f, at)
        if user >= 0 and f.halves[user, at] == 2:
            f.number[place] += 0.5 * f.halves[user, only]
            f.halves[user, only] = 0
    halves = 2.0 * f.number[place]
    if f.fixed[place] and abs(halves) <= MOST_HALVES and halves == math.floor(halves):
        f.function[at] = terms.IDENTITY
        for term in range(f.terms):
            f.halves[term, at] = f.halves[term, at] * int(halves) >> 1


@apart
def _simplify_feature(f: Formula, w: Work, at: int) -> None:
    if f.function[at] == terms.POWER:
        _simplify_power(f, w, at)
    function = f.function[at]
    for term in range(f.terms - 1, -1, -1):
        if function == terms.EXP and f.sum[term] == at and is_constant(f, term):
            remove_term(f, term)
    count, first = count_terms(f, at)
    is_idle = count == 0 or (count == 1 and is_constant(f, first))
    if is_homogeneous(function) and not is_idle:
        is_pinned, scale = False, abs(f.number[first])
        for term in range(f.terms):
            is_pinned |= f.sum[term] == at and f.fixed[term] != 0
        if not is_pinned:
            exponent = f.number[MOST_TERMS + at] if function == terms.POWER else 1.0
            _scale(f, at, 1.0 / scale, power(scale, exponent))
            f.number[first], f.fixed[first] = math.copysign(1.0, f.number[first]), True
    for term in range(f.terms if count < 2 else 0):
        halves = f.halves[term, at]
        if halves and (is_idle or (function == terms.IDENTITY and halves & 1 == 0)):
            f.halves[term, at] = 0
            if not is_idle:
                multiply(f, term, f, first, halves >> 1)
                f.number[term] *= power(f.number[first], 0.5 * halves)
    if function == terms.EXP or function == terms.POWER:
        _absorb_power(f, at)
    elif (_ODD | _WAVES) >> function & 1:
        _turn(f, w, at)


@kernel
def _simplify_denominator(f: Formula) -> None:
    """What its terms share goes to the numerator."""
    count, first = count_terms(f, DENOMINATOR)
    if count:
        shared = add_term(f, 0, 1.0, True)
        pull_out(f, DENOMINATOR, f, shared)
        for term in range(f.terms):
            if f.sum[term] == NUMERATOR:
                multiply(f, term, f, shared, -1)
        remove_term(f, shared)
    if count == 1:
        remove_term(f, first)


@apart
def tidy(f: Formula, w: Work) -> bool:
    """False if it is no formula, or is too large to keep."""
    w.steps += 200 + 25 * f.terms
    if f.terms >= MOST_TERMS - 1:
        return False
    for at in range(FEATURES):
        if f.function[at] != terms.UNUSED:
            _simplify_feature(f, w, at)
    _merge_equal_terms(f)
    _simplify_denominator(f)
    if not arrange(f, w) or calls_in(f) > w.most_features:
        return False
    for term in range(f.terms):
        for index in range(f.bases):
            halves = f.halves[term, f.base[index]]
            if abs(halves) > MOST_HALVES or (halves & 1 and not w.allowed >> terms.SQRT & 1):
                return False
    return bool(f.terms + f.sums < MOST_TERMS)
