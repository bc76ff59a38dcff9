"""Blind changes to a formula. The result is not tidy, and may be no formula at all."""

import numpy as np

from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import BASES, DENOMINATOR, FEATURES, MOST_TERMS, NUMERATOR
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression import drawing
from genepool.engine.problems.regression.drawing import (
    any_base,
    any_function,
    any_halves,
    any_link,
    any_number,
    base_of,
    chance,
    pick,
    raise_by,
)
from genepool.engine.problems.regression.rewriting import distribute, nest, unfold
from genepool.engine.problems.regression.shape import (
    add_feature,
    add_term,
    count_terms,
    has_denominator,
    has_room,
    multiply,
    remove_term,
)
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.rng import Rng, uniform
from genepool.engine.units import apart

(
    VARY, SCALE_SUM, REMOVE_FACTOR, SWAP_BASE, ADD_TERM, DROP_TERM, ADD_FEATURE, SUBSTITUTE,
    WRAP, FUNCTION, LINK, NUMBER, UNFOLD, DISTRIBUTE, NEST, DIVIDE,
) = range(16)  # fmt: skip
MUTATIONS = 16


@kernel
def _scale_sum(f: Formula, w: Work, at: int, base: int, halves: int) -> None:
    for term in range(f.terms):
        if f.sum[term] == at:
            raise_by(f, w, term, base, halves)


@kernel
def _replace(f: Formula, term: int, known: int, old: int, new: int, everywhere: bool) -> None:
    for other in range(known):
        if other == term or (everywhere and f.sum[other] != new):
            f.halves[other, new] += f.halves[other, old]
            f.halves[other, old] = 0


@apart
def _substitute(f: Formula, w: Work, rng: Rng, term: int, base: int, wraps: bool) -> None:
    """Put x + c, x + y, x**p or a function of x in the place of a base x."""
    known, function = f.terms, terms.IDENTITY
    if wraps:
        function = any_function(w, rng)
    elif w.allowed >> terms.POWER & 1 and chance(rng, 0.3):
        function = terms.POWER
    at = add_feature(f, function)
    is_round = function in (terms.IDENTITY, terms.POWER) or chance(rng, 0.5)
    raise_by(f, w, add_term(f, at, 1.0 if is_round else any_number(rng), is_round), base, 2)
    if function == terms.IDENTITY:
        is_round, sign = chance(rng, 0.3), 1.0 if chance(rng, 0.5) else -1.0
        size = 1.0 if is_round else 0.1 * abs(any_number(rng)) * w.root[base] * w.root[base]
        added = add_term(f, at, sign * size, is_round)
        if is_round or chance(rng, 0.5):
            raise_by(f, w, added, any_base(f, w, rng, False), 2)
    _replace(f, term, known, base, at, chance(rng, 0.5))
    if function == terms.POWER and chance(rng, 0.7):
        f.number[MOST_TERMS + at], f.halves[term, at] = 0.5 * f.halves[term, at], 2


@kernel
def _change_number(f: Formula, w: Work, rng: Array, term: int) -> None:
    """Fix or free an inner number, or move it further than a descent would."""
    at, kind = f.sum[term], uniform(rng)
    if f.function[at] == terms.POWER and chance(rng, 0.5):
        exponent = min(max(f.number[MOST_TERMS + at], -9.0), 9.0)
        f.number[MOST_TERMS + at], f.fixed[MOST_TERMS + at] = (
            np.floor(2.0 * exponent + 0.5) / 2,
            True,
        )
    elif f.function[at] == terms.IDENTITY and w.allowed >> terms.POWER & 1 and chance(rng, 0.3):
        f.function[at], f.number[MOST_TERMS + at], f.fixed[MOST_TERMS + at] = (
            terms.POWER,
            1.0,
            False,
        )
    elif kind < 0.3 and not f.fixed[term]:
        size = abs(f.number[term])
        whole = 0.5 if size < 0.7 and kind < 0.1 else max(1.0, np.floor(size + 0.5))
        f.number[term], f.fixed[term] = whole if f.number[term] > 0.0 else -whole, whole < 5.0
    else:
        f.number[term] *= 1.0 if f.fixed[term] and kind < 0.7 else any_number(rng)
        f.fixed[term] = False


@kernel
def _add_feature(f: Formula, w: Work, rng: Array, term: int) -> None:
    at, kind = drawing.any_feature(f, w, rng), uniform(rng)
    halves = drawing.halves_for(f, rng, at)
    if f.sums > 1 + has_denominator(f) and chance(rng, 0.1 if has_room(f, w) else 1.0):
        _replace(f, term, f.terms, f.order[pick(rng, f.sums - 1 - has_denominator(f))], at, True)
    elif kind < 0.45:
        f.halves[term, at] = halves
    elif kind < 0.7:
        _scale_sum(f, w, f.sum[term], at, halves)
    else:
        f.halves[add_term(f, f.sum[term], 0.1, False), at] = halves


@apart
def mutate(f: Formula, w: Work, rng: Rng, kind: int) -> bool:
    """False if this kind of change does not apply."""
    term = drawing.inner_term(f, rng) if kind in (FUNCTION, NUMBER) else pick(rng, f.terms)
    if term < 0 or (kind in (SUBSTITUTE, WRAP, NEST) and not has_room(f, w)):
        return False
    at, base = f.sum[term], base_of(f, rng, term)
    if kind == VARY:
        drawing.vary(f, w, rng, term, True)
    elif kind == SCALE_SUM:
        base, halves = any_base(f, w, rng, True), any_halves(rng)
        _scale_sum(f, w, at, base, halves)
        if at == DENOMINATOR and chance(rng, 0.5):
            _scale_sum(f, w, NUMERATOR, base, halves)
    elif kind == ADD_TERM:
        added = add_term(f, at, 0.1 * any_number(rng), False)
        if chance(rng, 0.6):
            f.number[added] *= f.number[term]
            multiply(f, added, f, term, 1)
            drawing.vary(f, w, rng, added, True)
    elif kind == DROP_TERM:
        remove_term(f, term)
    elif kind == ADD_FEATURE:
        _add_feature(f, w, rng, term)
    elif kind == FUNCTION:
        f.function[at], f.fixed[MOST_TERMS + at] = any_function(w, rng), False
        f.number[MOST_TERMS + at] = 2.0 * uniform(rng)
    elif kind == LINK:
        link, old = any_link(w, rng), f.function[NUMERATOR]
        f.function[NUMERATOR] = link
        if link == terms.SQRT and old == terms.IDENTITY:
            for other in range(f.terms):
                if f.sum[other] >= NUMERATOR:
                    multiply(f, other, f, other, 1)
        return bool(link != old)
    elif kind == NUMBER:
        _change_number(f, w, rng, term)
    elif kind == UNFOLD:
        return unfold(f)
    elif kind == NEST:
        nest(f, w, rng, term)
    elif kind == DIVIDE:
        if count_terms(f, DENOMINATOR)[0] == 0:
            add_term(f, DENOMINATOR, 1.0, True)
        drawing.any_term(f, w, rng, DENOMINATOR, False)
    elif base < 0:
        return False
    elif kind == REMOVE_FACTOR:
        raise_by(f, w, term, base, -f.halves[term, base] * (1 if chance(rng, 0.8) else 2))
    elif kind == SWAP_BASE:
        other = any_base(f, w, rng, True)
        if other == base:
            return False
        _replace(f, term, f.terms, base, other, chance(rng, 0.4))
    elif kind == DISTRIBUTE:
        return distribute(f, term, base)
    else:
        _substitute(f, w, rng, term, base, kind == WRAP)
    return True


@kernel
def cross(f: Formula, w: Work, rng: Array, donor: Formula) -> None:
    """Take a term of another formula, or one of its features, with all that it needs."""
    places, known, given = w.scratch, f.terms, pick(rng, donor.terms)
    for place in range(donor.sums):
        at = donor.order[place]
        if at < FEATURES:
            new = places[at] = add_feature(f, donor.function[at])
            f.number[MOST_TERMS + new] = donor.number[MOST_TERMS + at]
    for term in range(donor.terms):
        at = donor.sum[term]
        if at < FEATURES or term == given:
            new = add_term(f, places[at] if at < FEATURES else NUMERATOR, 0.0, donor.fixed[term])
            f.number[new] = donor.number[term]
            for base in range(BASES):
                if donor.halves[term, base]:
                    f.halves[new, places[base] if base < FEATURES else base] = donor.halves[
                        term, base
                    ]
    if donor.sum[given] < FEATURES:
        f.halves[pick(rng, known), places[donor.sum[given]]] = 2
