"""Round constants, where the data cannot tell them from the fitted ones."""

import math

import numpy as np

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas.elementary import log, power
from genepool.engine.formulas.terms import MOST_TERMS
from genepool.engine.formulas.writing import MOST_DENOMINATOR
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.algebra import solve, uncertainty
from genepool.engine.problems.regression.fitting import descend, least_error, linearise
from genepool.engine.problems.regression.shape import list_free
from genepool.engine.problems.regression.workspace import ROUGH, Formula, Formulas, Work
from genepool.engine.units import apart

_PI_POWERS = np.array([1.0, math.pi, 1 / math.pi, math.pi * math.pi, 1 / (math.pi * math.pi)])
_PI_POWERS = np.append(_PI_POWERS, [math.pi * math.pi * math.pi, 1 / (math.pi * math.pi * math.pi)])
_TENS = np.array([float(10**digits) for digits in range(23)])  # all that a double holds exactly
_DEVIATIONS, _ROUGH_DEVIATIONS = 3.0, 1.0  # a mere trend has little reason to be round


@kernel
def _round_near(value: float, reach: float, is_exponent: bool) -> float:
    """A round number within reach of a positive one, unless that could well be chance. Or 0."""
    if abs(value - 1.0) < reach and not is_exponent:
        return 1.0
    for index in range(len(_PI_POWERS) if reach < 1e-6 * value else 1):
        share = value / _PI_POWERS[index]
        for below in range(1, MOST_DENOMINATOR + 1 if 0.03 < share < 1000.0 else 0):
            above = np.floor(share * below + 0.5)
            near = above / below * _PI_POWERS[index]
            if abs(near - value) < reach and reach * below * below * max(share, 1.0) < 0.2:
                return float(near)
    return 0.0


@kernel
def _shortened(value: float, reach: float) -> float:
    """The number with the fewest digits within reach."""
    if not 1e-200 < abs(value) < 1e200:
        return value
    first = -int(np.floor(log(abs(value)) * 0.4342944819032518))
    for places in range(first, first + 15):
        ten = _TENS[abs(places)] if abs(places) < len(_TENS) else power(10.0, 1.0 * abs(places))
        near = (
            np.floor(value * ten + 0.5) / ten if places > 0 else np.floor(value / ten + 0.5) * ten
        )
        if abs(near - value) <= reach:
            return float(near)
    return value


@kernel
def _noise(w: Work, squares: float) -> float:
    """The variance of a weighted residual."""
    return float(max(squares / (w.count - w.frees), least_error(w) * w.variance))


@kernel
def _fix_one(f: Formula, w: Work, noise: float, deviations: float, refused: int) -> int:
    """Fix the free number that is most surely round, and return its place, or -1."""
    solve(w, w.frees, 0.0)
    chosen, surest, value = -1, math.inf, 0.0
    for index in range(w.frees):
        place = w.free[index]
        size = abs(f.number[place])
        reach = deviations * math.sqrt(noise * uncertainty(w, index, w.frees))
        near = _round_near(size, reach, place >= MOST_TERMS)
        doubt = -1.0 if reach == math.inf else reach / size
        if near and doubt < surest and not refused >> place & 1:
            chosen, surest, value = place, doubt, math.copysign(near, f.number[place])
    if chosen >= 0:
        f.number[chosen], f.fixed[chosen] = value, True
    return chosen


@apart
def round_numbers(f: Formula, w: Work, blocks: FloatRows, spare: Formulas) -> None:
    """Fix what is round, one number at a time, fitting the others again. Shorten the rest."""
    list_free(f, w)
    squares, refused = linearise(f, w, blocks, True), 0
    deviations = _DEVIATIONS if squares < ROUGH * w.count * w.variance else _ROUGH_DEVIATIONS
    while w.steps < w.most_steps:
        spare[0], noise = f, _noise(w, squares)
        place = _fix_one(f, w, noise, deviations, refused)
        if place < 0:
            break
        list_free(f, w)
        most = squares + noise * (deviations * deviations + 1.0)
        reached = descend(f, w, blocks, 2.0 * most, False)
        if reached <= most:
            squares = reached
        else:
            refused |= 1 << place
            for index in range(len(f.number)):
                f.number[index] = spare[0].number[index]
            f.fixed[place] = False
            list_free(f, w)
            linearise(f, w, blocks, True)
    # With the factor's last unknown rounded first, those before it can make up for the change.
    solve(w, w.frees, 0.0)
    noise = math.sqrt(max(_noise(w, squares), least_error(w) * w.variance * w.count))
    spare[0] = f
    for row in range(w.frees - 1, -1, -1):
        place, shift = w.free[row], 0.0
        for later in range(row + 1, w.frees):
            shift -= w.factor[later, row] * w.step[later]
        before, inverse = f.number[place], w.factor[row, row]
        f.number[place] = _shortened(
            before + shift * inverse, min(0.2 * noise * inverse, 0.01 * abs(before))
        )
        w.step[row] = f.number[place] - before
    if not linearise(f, w, blocks, True) <= squares + noise * noise * (1.0 + 0.04 * w.frees):
        for index in range(len(f.number)):
            f.number[index] = spare[0].number[index]
