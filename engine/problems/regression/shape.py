"""Editing a formula's terms, and putting its sums in order."""

from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import (
    BASES,
    DENOMINATOR,
    FEATURES,
    MOST_TERMS,
    NUMERATOR,
    SUMS,
    WORDS,
)
from genepool.engine.jit import inlined, kernel
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.units import apart

MOST_HALVES = 24


@apart
def add_term(f: Formula, at: int, coefficient: float, fixed: bool) -> int:
    """A constant term of sum `at`. A full formula loses its last, and `tidy` then refuses it."""
    term = min(f.terms, MOST_TERMS - 1)
    f.terms, f.sum[term], f.number[term], f.fixed[term] = term + 1, at, coefficient, fixed
    for word in range(WORDS):
        f.words[term, word] = 0
    return int(term)


@apart
def remove_term(f: Formula, term: int) -> None:
    """The last term takes its place."""
    last = f.terms = f.terms - 1
    f.sum[term], f.number[term], f.fixed[term] = f.sum[last], f.number[last], f.fixed[last]
    f.sum[last], f.number[last], f.fixed[last] = 0, 0.0, False
    for word in range(WORDS):
        f.words[term, word] = f.words[last, word]
        f.words[last, word] = 0


@kernel
def add_feature(f: Formula, function: int) -> int:
    at = 0
    while at < FEATURES - 1 and f.function[at] != terms.UNUSED:
        at += 1
    f.function[at], f.number[MOST_TERMS + at], f.fixed[MOST_TERMS + at] = function, 1.0, False
    return at


@apart
def multiply(f: Formula, term: int, source: Formula, other: int, times: int) -> None:
    """Multiply a term by a whole power of another one's bases."""
    for base in range(BASES):
        f.halves[term, base] += times * source.halves[other, base]


@apart
def reset(f: Formula, link: int) -> None:
    """Make it a constant, which is term 0."""
    while f.terms:
        remove_term(f, f.terms - 1)
    for at in range(SUMS):  # what a scratch formula held before must not reach a history
        f.function[at], f.order[at] = terms.UNUSED, 0
    for at in range(FEATURES):
        f.number[MOST_TERMS + at], f.fixed[MOST_TERMS + at] = 0.0, False
    for base in range(BASES):
        f.base[base] = 0
    f.function[NUMERATOR] = link
    add_term(f, NUMERATOR, 1.0, False)


@kernel
def count_terms(f: Formula, at: int) -> tuple[int, int]:
    """How many terms a sum has, and the first of them."""
    count, first = 0, -1
    for term in range(f.terms - 1, -1, -1):
        if f.sum[term] == at:
            count, first = count + 1, term
    return count, first


@kernel
def is_constant(f: Formula, term: int) -> bool:
    used = f.words[term, 0]
    for word in range(1, WORDS):
        used |= f.words[term, word]
    return bool(used == 0)


@kernel
def is_shared(f: Formula, first: int, base: int) -> bool:
    """Whether all terms of a sum have the same power of a base as its first has."""
    for term in range(first + 1, f.terms):
        if f.sum[term] == f.sum[first] and f.halves[term, base] != f.halves[first, base]:
            return False
    return True


@kernel
def pull_out(f: Formula, at: int, source: Formula, row: int) -> None:
    """Divide a sum by what all its terms share, and multiply term `row` of `source` by that."""
    first = count_terms(f, at)[1]
    for base in range(BASES):
        halves = f.halves[first, base]
        if halves and is_shared(f, first, base):
            for term in range(f.terms):
                f.halves[term, base] -= halves * (f.sum[term] == at)
            source.halves[row, base] += halves


@apart
def arrange(f: Formula, w: Work) -> bool:
    """Work out `order` and `base`, and drop unused features. False if one needs itself."""
    needs, present = w.scratch, 0
    for at in range(SUMS):
        needs[at] = 0
    for term in range(f.terms):
        present |= 1 << f.sum[term]
        if f.words[term, 0] | f.words[term, 1]:
            for at in range(FEATURES):
                needs[f.sum[term]] |= (f.halves[term, at] != 0) << at
    wanted, known = present & (1 << DENOMINATOR) | 1 << NUMERATOR, 0
    while wanted != known:
        known = wanted
        for at in range(SUMS):
            wanted |= needs[at] * (known >> at & 1)
    done = f.sums = 0
    while done != wanted & (1 << FEATURES) - 1:
        known = done
        for at in range(FEATURES):
            if (wanted & ~done) >> at & 1 and not needs[at] & ~done:
                f.order[f.sums], f.sums, done = at, f.sums + 1, done | 1 << at
        if done == known:
            return False
    for at in range(SUMS):
        if not wanted >> at & 1:
            f.function[at] = terms.UNUSED
        elif at >= NUMERATOR:
            f.order[f.sums], f.sums = at, f.sums + 1
    for term in range(f.terms - 1, -1, -1):
        if not wanted >> f.sum[term] & 1:
            remove_term(f, term)
    f.bases = 0
    for word in range((FEATURES + w.inputs + 7) >> 3):
        used = f.words[0, word]
        for term in range(1, f.terms):
            used |= f.words[term, word]
        for place in range(8):
            if (used >> 8 * place) & 255:
                f.base[f.bases], f.bases = 8 * word + place, f.bases + 1
    return bool(wanted == wanted & present)


@inlined
def has_denominator(f: Formula) -> bool:
    return bool(f.order[f.sums - 1] == DENOMINATOR)


@kernel
def calls_in(f: Formula) -> int:
    """How many features it has, besides one that is only a bracket."""
    features, has_bracket = f.sums - 1 - has_denominator(f), False
    for place in range(features):
        has_bracket |= f.function[f.order[place]] == terms.IDENTITY
    return int(features - has_bracket)


@inlined
def has_room(f: Formula, w: Work) -> bool:
    """For another feature."""
    return bool(calls_in(f) < w.most_features)


@kernel
def list_free(f: Formula, w: Work) -> int:
    """Note the places of the numbers that fitting may change. Return how many are in features."""
    inner = w.frees = 0
    for term in range(f.terms):
        if not f.fixed[term]:
            w.free[w.frees], w.frees = term, w.frees + 1
            inner += f.sum[term] < FEATURES
    for place in range(f.sums):
        at = f.order[place]
        if f.function[at] == terms.POWER and not f.fixed[MOST_TERMS + at]:
            w.free[w.frees], w.frees, inner = MOST_TERMS + at, w.frees + 1, inner + 1
    return int(inner)
