"""Random parts of formulas."""

import numpy as np

from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import exp, power
from genepool.engine.formulas.terms import FEATURES, MOST_TERMS
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression.shape import add_feature, add_term
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.rng import Rng, below, uniform
from genepool.engine.units import apart

_SHARES = {"power": 5, "exp": 6, "log": 4, "sin": 5, "cos": 5, "tanh": 3}
_FUNCTIONS = np.array(
    [terms.IDENTITY] * 20
    + [terms.code_of(name) for name in terms.FUNCTIONS[1:] for _ in range(_SHARES.get(name, 0))] * 2
    + [terms.TAN, terms.ASIN, terms.ACOS, terms.ATAN, terms.ABS]
)
_LINKS = np.array(
    [terms.SQRT] * 6
    + [terms.EXP] * 4
    + [terms.IDENTITY, terms.LOG] * 2
    + [terms.SIN, terms.COS, terms.TANH, terms.ASIN, terms.ATAN]
)
_BRACKET_HALVES = np.array([2, 2, -2, -2, -2, -2, 4, 4, 1, 1, -1, -1, -4])
_HALVES = np.array([2] * 8 + [-2] * 7 + [4, 4, -4, 1, 1, -1, 6])


@kernel
def chance(rng: Array, share: float) -> bool:
    return uniform(rng) < share


@kernel
def pick(rng: Array, count: int) -> int:
    """`below`, but not inlined: it has a hundred callers."""
    return below(rng, count)


@kernel
def any_function(w: Work, rng: Array) -> int:
    function = _FUNCTIONS[pick(rng, len(_FUNCTIONS))]
    return int(function if w.allowed >> function & 1 else terms.IDENTITY)


@kernel
def any_link(w: Work, rng: Array) -> int:
    link = _LINKS[pick(rng, len(_LINKS))]
    return int(link if w.allowed >> link & 1 else terms.IDENTITY)


@kernel
def any_halves(rng: Array) -> int:
    return int(_HALVES[pick(rng, len(_HALVES))])


@kernel
def halves_for(f: Formula, rng: Array, at: int) -> int:
    """Twice an exponent for a feature. A bracket is often a divisor, or under a root."""
    if f.function[at] == terms.IDENTITY:
        return int(_BRACKET_HALVES[pick(rng, len(_BRACKET_HALVES))])
    return 2 if chance(rng, 0.75) else any_halves(rng)


@kernel
def inner_term(f: Formula, rng: Array) -> int:
    """A term of a feature, or -1."""
    chosen, seen = -1, 0
    for term in range(f.terms):
        if f.sum[term] < FEATURES:
            seen += 1
            chosen = term if pick(rng, seen) == 0 else chosen
    return chosen


@kernel
def any_number(rng: Array) -> float:
    return exp(4.0 * uniform(rng) - 1.5) * (1.0 if chance(rng, 0.6) else -1.0)


@kernel
def any_base(f: Formula, w: Work, rng: Array, features: bool) -> int:
    """Half of the time, one that the formula has already."""
    if f.bases and chance(rng, 0.5):
        base = f.base[pick(rng, f.bases)]
        if features or base >= FEATURES:
            return int(base + 0)
    return FEATURES + pick(rng, w.inputs)


@kernel
def base_of(f: Formula, rng: Array, term: int) -> int:
    """One of a term's bases, or -1."""
    chosen, seen = -1, 0
    for index in range(f.bases):
        if f.halves[term, f.base[index]]:
            seen += 1
            chosen = f.base[index] if pick(rng, seen) == 0 else chosen
    return chosen


@apart
def raise_by(f: Formula, w: Work, term: int, base: int, halves: int) -> None:
    """Multiply a term by a power of a base. A free coefficient keeps the term's magnitude."""
    f.halves[term, base] += halves
    if not f.fixed[term] and f.number[term] != 0.0:
        f.number[term] *= power(w.root[base], -1.0 * halves)


@apart
def vary(f: Formula, w: Work, rng: Rng, term: int, features: bool) -> None:
    """Multiply a term by a factor or a few, or by a product that a feature has found useful."""
    other = inner_term(f, rng) if chance(rng, 0.12) else -1
    if other >= 0:
        inherit(f, w, term, other, 1 if chance(rng, 0.6) else -1, False)
        return
    while True:
        raise_by(f, w, term, any_base(f, w, rng, features), any_halves(rng))
        if chance(rng, 0.6):
            return


@kernel
def inherit(f: Formula, w: Work, term: int, other: int, sign: int, features: bool) -> None:
    for index in range(f.bases):
        base = f.base[index] + 0
        if f.halves[other, base] and (features or base >= FEATURES):
            raise_by(f, w, term, base, sign * f.halves[other, base])


@apart
def any_term(f: Formula, w: Work, rng: Rng, at: int, is_round: bool) -> int:
    """A new term for a feature: an input, a product of some, or what other terms suggest."""
    known, kind = f.terms, uniform(rng)
    number = (1.0 if chance(rng, 0.6) else -1.0) if is_round else any_number(rng)
    term = add_term(f, at, number, is_round)
    if kind < 0.3:
        inherit(f, w, term, pick(rng, known), 1 if chance(rng, 0.7) else -1, False)
        if kind < 0.1:
            inherit(f, w, term, pick(rng, known), -1, False)
    else:
        raise_by(f, w, term, any_base(f, w, rng, False), 2)
    if kind > 0.7 or 0.2 < kind < 0.3:
        vary(f, w, rng, term, False)
    if chance(rng, 0.15):
        inherit(f, w, term, term, 1, False)
    return term


@kernel
def _feature(f: Formula, w: Work, rng: Array, function: int) -> tuple[int, int]:
    at = add_feature(f, function)
    is_scaled = function in (terms.IDENTITY, terms.POWER, terms.LOG, terms.ABS)
    is_round = chance(rng, 0.35)
    term = any_term(f, w, rng, at, is_round)
    if function == terms.POWER:
        f.number[MOST_TERMS + at] = 3.5 * uniform(rng) - 1.0
    if function == terms.IDENTITY or chance(rng, 0.25):
        if chance(rng, 0.5):
            add_term(f, at, 1.0 if is_round else abs(any_number(rng)), False)
        else:
            any_term(f, w, rng, at, is_round)
    elif is_scaled:
        f.number[term], f.fixed[term] = 1.0, True
    return at, term


@apart
def any_feature(f: Formula, w: Work, rng: Rng) -> int:
    """A new feature, which no term uses yet. Now and then it has another inside."""
    at, term = _feature(f, w, rng, any_function(w, rng))
    if chance(rng, 0.15):
        inner = any_base(f, w, rng, True)
        if inner >= FEATURES:
            is_power = (
                f.function[at] == terms.EXP and w.allowed >> terms.LOG & 1 and chance(rng, 0.5)
            )
            inner = _feature(f, w, rng, terms.LOG if is_power else any_function(w, rng))[0]
        if chance(rng, 0.5):
            inherit(f, w, term, term, -1, False)
        f.halves[term, inner] = 2
    return at
