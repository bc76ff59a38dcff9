"""Other ways to write much the same formula, which are shorter or open up other changes."""

from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import BASES, DENOMINATOR, FEATURES, MOST_TERMS, NUMERATOR
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.drawing import any_function, chance
from genepool.engine.problems.regression.shape import (
    add_feature,
    add_term,
    count_terms,
    multiply,
    pull_out,
    remove_term,
)
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.rng import Rng
from genepool.engine.units import apart


@kernel
def _move(f: Formula, old: int, new: int, known: int) -> None:
    for term in range(known):
        if f.sum[term] == old:
            f.sum[term], f.fixed[term] = new, False


@apart
def unfold(f: Formula) -> bool:
    """Make features of the link and the denominator, so that other terms can stand beside them."""
    link, known = f.function[NUMERATOR], f.terms
    below = count_terms(f, DENOMINATOR)[0]
    if link == terms.IDENTITY and not below:
        return False
    if below:
        at = add_feature(f, terms.IDENTITY)
        _move(f, DENOMINATOR, at, known)
        for term in range(known):
            f.halves[term, at] = -2 * (f.sum[term] == NUMERATOR)
    if link != terms.IDENTITY:
        at = add_feature(f, terms.IDENTITY if link == terms.SQRT else link)
        _move(f, NUMERATOR, at, known)
        outer, f.function[NUMERATOR] = add_term(f, NUMERATOR, 1.0, False), terms.IDENTITY
        f.halves[outer, at] = 2
        if link == terms.SQRT:
            pull_out(f, at, f, outer)
            for base in range(BASES):
                halves = f.halves[outer, base]
                f.halves[outer, base] = halves >> 1
                for term in range(known if halves & 1 else 0):
                    f.halves[term, base] += f.sum[term] == at
    return True


@kernel
def _split_power(f: Formula, term: int, at: int, product: int) -> None:
    """Write (x*y)**p as x**p * y**p."""
    outer, f.halves[term, at] = 0.5 * f.halves[term, at] * f.number[MOST_TERMS + at], 0
    for base in range(BASES):
        exponent = 0.5 * f.halves[product, base] * outer
        if exponent == 0.0:
            continue
        new = base
        if base < FEATURES and f.function[base] == terms.POWER:
            f.number[MOST_TERMS + base] *= exponent
            f.fixed[MOST_TERMS + base] = False
        elif base < FEATURES and f.function[base] == terms.EXP:
            for other in range(f.terms):
                if f.sum[other] == base:
                    f.number[other], f.fixed[other] = f.number[other] * exponent, False
        else:
            new = add_feature(f, terms.POWER)
            f.number[MOST_TERMS + new], f.halves[add_term(f, new, 1.0, True), base] = exponent, 2
        f.halves[term, new] += 2


@apart
def distribute(f: Formula, term: int, at: int) -> bool:
    """Multiply a bracket out or, if it divides, make it the denominator."""
    if at >= FEATURES:
        return False
    halves, known, function = f.halves[term, at] + 0, f.terms, f.function[at]
    is_plain = f.function[NUMERATOR] == terms.IDENTITY and not count_terms(f, DENOMINATOR)[0]
    count, first = count_terms(f, at)
    if function == terms.POWER and count == 1:
        _split_power(f, term, at, first)
        return True
    if function == terms.IDENTITY and count == 1:  # the root of a product
        for base in range(BASES):
            f.halves[term, base] += f.halves[first, base] * halves >> 1
        f.halves[term, at] = 0
        return True
    if function != terms.IDENTITY or halves & 1:
        return False
    if halves < 0:
        if f.sum[term] != NUMERATOR or not is_plain:
            return False
        for other in range(known):
            f.halves[other, at] += 2 * (f.sum[other] == NUMERATOR)
            if f.sum[other] == at:
                multiply(f, add_term(f, DENOMINATOR, f.number[other], False), f, other, 1)
        return True
    f.halves[term, at] -= 2
    for other in range(known):
        if f.sum[other] == at:
            is_round = f.fixed[term] and f.fixed[other]
            new = add_term(f, f.sum[term], f.number[term] * f.number[other], is_round)
            multiply(f, new, f, term, 1)
            multiply(f, new, f, other, 1)
    if f.terms < MOST_TERMS:
        remove_term(f, term)
    return True


@apart
def nest(f: Formula, w: Work, rng: Rng, term: int) -> None:
    """Put some terms of a sum in a bracket, and perhaps take a power or function of that."""
    old, known, is_whole = f.sum[term], f.terms, chance(rng, 0.5)
    function = terms.IDENTITY if chance(rng, 0.3) else any_function(w, rng)
    at = add_feature(f, function)
    for other in range(known):
        if f.sum[other] == old and (other == term or is_whole or chance(rng, 0.5)):
            f.sum[other] = at
            f.fixed[other] &= old < FEATURES
    outer = add_term(f, old, 1.0, False)
    f.halves[outer, at] = 2
    if function == terms.IDENTITY or chance(rng, 0.5):
        pull_out(f, at, f, outer)
    if function == terms.IDENTITY and chance(rng, 0.5):
        f.halves[outer, at] = 4 if chance(rng, 0.5) else 1
    elif function == terms.IDENTITY and chance(rng, 0.5):  # x + c y is near x / (1 - c y / x)
        for other in range(known):
            if f.sum[other] == at and other != term:
                multiply(f, other, f, term, -1)
                f.number[other], f.fixed[other] = -f.number[other] / f.number[term], False
        multiply(f, outer, f, term, 1)
        multiply(f, term, f, term, -1)
        f.number[outer], f.number[term] = f.number[term], 1.0
        f.halves[outer, at] = -2 if chance(rng, 0.6) else -1
