"""Interval arithmetic, which proves a formula finite wherever each input is in its range."""

import math

from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import FEATURES, MOST_TERMS, NUMERATOR
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.functions import apply
from genepool.engine.problems.regression.lanes import load
from genepool.engine.problems.regression.workspace import ROUGH, Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store


@kernel
def _times(low: float, high: float, least: float, most: float) -> tuple[float, float]:
    a, b, c, d = low * least, low * most, high * least, high * most
    if not abs(a + b + c + d) < math.inf:
        return math.nan, math.nan
    return min(a, b, c, d), max(a, b, c, d)


@kernel
def _raised(low: float, high: float, halves: int) -> tuple[float, float]:
    if (halves & 1 and low < 0.0) or (halves < 0 and low <= 0.0 <= high):
        return math.nan, math.nan
    a, b = (math.sqrt(low), math.sqrt(high)) if halves & 1 else (1.0, 1.0)
    for _ in range(abs(halves) >> 1):
        a, b = a * low, b * high
    if halves < 0:
        a, b = 1.0 / a, 1.0 / b
    return 0.0 if halves & 3 == 0 and low < 0.0 < high else min(a, b), max(a, b)


@kernel
def _reaches(low: float, high: float, turns: float) -> bool:
    """Whether an angle in the interval is this share of a turn, plus whole turns."""
    return bool(high / math.tau - turns >= -((turns - low / math.tau) // 1.0))


@kernel
def _image(w: Work, function: int, low: float, high: float, exponent: float) -> tuple[float, float]:
    w.column[0, 0], w.column[0, 1] = low, high
    store(w.column, 0, apply(function, load(w.column, 0), exponent))
    a, b = w.column[0, 0], w.column[0, 1]
    is_broken = function == terms.TAN and _reaches(2.0 * low, 2.0 * high, 0.5)
    if is_broken or not abs(a + b) < math.inf:
        return math.nan, math.nan
    a, b = min(a, b), max(a, b)
    if function in (terms.SIN, terms.COS):
        peak = 0.25 if function == terms.SIN else 0.0
        a = -1.0 if _reaches(low, high, peak + 0.5) else a
        b = 1.0 if _reaches(low, high, peak) else b
    return 0.0 if function == terms.ABS and low < 0.0 < high else a, b


@apart
def is_bounded(f: Formula, w: Work, error: float) -> bool:
    """It errs only towards False, as where an input occurs twice in a divisor.

    A formula with a large `error` is no law, and has no excuse for wild values. It must keep near
    the target's range, even a little outside the inputs', where some new rows will fall.
    """
    is_rough = not error < ROUGH
    lows, highs = w.box[0 + is_rough, 0], w.box[0 + is_rough, 1]
    w.steps += 100 * f.sums + 60 * f.terms
    for place in range(f.sums):
        at, low, high = f.order[place], 0.0, 0.0
        for term in range(f.terms):
            if f.sum[term] == at:
                a = b = f.number[term]
                for index in range(f.bases):
                    base = f.base[index]
                    if f.halves[term, base]:
                        least, most = _raised(lows[base], highs[base], f.halves[term, base] + 0)
                        a, b = _times(a, b, least, most)
                low, high = low + a, high + b
        if at < FEATURES:
            low, high = _image(w, f.function[at], low, high, f.number[MOST_TERMS + at])
            lows[at], highs[at] = low, high
        elif at == NUMERATOR:
            w.saved[0], w.saved[1] = low, high
        else:
            least, most = _raised(low, high, -2)
            low, high = _times(w.saved[0], w.saved[1], least, most)
        if math.isnan(low):
            return False
    low, high = _image(w, f.function[NUMERATOR], low, high, 0.0)
    return bool(w.tame[0] <= low and high <= w.tame[1] if is_rough else low <= high)
