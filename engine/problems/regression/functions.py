"""Elementary functions of lanes: the methods of `formulas.elementary`, without its branches."""

import math

import numpy as np

from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import ATANH, EXP, HALF_PI, LOG_2
from genepool.engine.jit import Array, inlined, kernel
from genepool.engine.problems.regression import lanes
from genepool.engine.problems.regression.lanes import Lanes, absolute, floor, sqrt
from genepool.engine.vectors import where

_SINE = np.array([(-1) ** k / math.factorial(2 * k + 1) for k in range(10, 0, -1)])
_PAIRS = {terms.EXP: terms.LOG, terms.SIN: terms.ASIN, terms.COS: terms.ACOS, terms.TAN: terms.ATAN}
_PAIRS |= {second: first for first, second in _PAIRS.items()}
_INVERSES = np.array([_PAIRS.get(function, function) for function in range(terms.ABS)])


@inlined
def finite_or_zero(x: Lanes) -> Lanes:
    return where(absolute(x) < math.inf, x, 0.0)


@inlined
def _series(coefficients: Array, x: Lanes) -> Lanes:
    result = x * coefficients[0]
    for index in range(1, len(coefficients)):
        result = (result + coefficients[index]) * x
    return result


@inlined
def _two_to(whole: Lanes) -> Lanes:
    return lanes.from_low_bits(whole + (2.0**52 + 1023.0))


@kernel
def exp(x: Lanes) -> Lanes:
    twos = floor(x * 1.4426950408889634 + 0.5)
    value = (1.0 + _series(EXP, x - twos * LOG_2[0] - twos * LOG_2[1])) * _two_to(twos)
    return where(x < -708.0, 0.0, where(x > 709.0, math.nan, value))


@kernel
def log(x: Lanes) -> Lanes:
    twos = lanes.exponent_bits(x * 1.4142135623730951) - 1023.0
    near_one = x * _two_to(0.0 - twos)
    ratio = (near_one - 1.0) / (near_one + 1.0)
    rest = 2.0 * ratio * _series(ATANH, ratio * ratio) + twos * LOG_2[1]
    value = twos * LOG_2[0] + (2.0 * ratio + rest)
    return where(x < 1e-307, where(x < 0.0, math.nan, -math.inf), value)


@kernel
def sine(x: Lanes, quarters: float) -> Lanes:
    """The sine of x plus 0 or 1 quarter turns. Past a million radians it means nothing: NaN."""
    half_turns = floor(x * (1.0 / math.pi) + (0.5 + 0.5 * quarters))
    steps = 2.0 * half_turns - quarters
    rest = x - steps * HALF_PI[0] - steps * HALF_PI[1] - steps * HALF_PI[2]
    sign = 1.0 - 2.0 * (half_turns - 2.0 * floor(0.5 * half_turns))
    return where(absolute(x) < 1e6, sign * (rest + rest * _series(_SINE, rest * rest)), math.nan)


@kernel
def _atan(x: Lanes) -> Lanes:
    small = where(absolute(x) > 1.0, 1.0 / x, x)
    for _ in range(2):
        small = small / (1.0 + sqrt(1.0 + small * small))
    angle = 4.0 * (small + small * _series(ATANH, 0.0 - small * small))
    return where(absolute(x) > 1.0, where(x < 0.0, -math.pi / 2, math.pi / 2) - angle, angle)


@kernel
def apply(function: int, x: Lanes, exponent: float) -> Lanes:
    if function == terms.IDENTITY:
        return x
    if function == terms.SQRT:
        return sqrt(x)
    if function == terms.POWER:
        return exp(exponent * log(x))
    if function == terms.EXP:
        return exp(x)
    if function == terms.LOG:
        return log(x)
    if function <= terms.TAN:
        value = sine(x, 1.0 if function == terms.COS else 0.0)
        return value / sine(x, 1.0) if function == terms.TAN else value
    if function == terms.TANH:
        twice = 2.0 * where(x > 20.0, 20.0, x)
        grown = where(absolute(x) < 0.17, _series(EXP, twice), exp(twice) - 1.0)
        return grown / (grown + 2.0)
    if function == terms.ABS:
        return absolute(x)
    angle = _atan(x if function == terms.ATAN else x / sqrt((1.0 - x) * (1.0 + x)))
    return math.pi / 2 - angle if function == terms.ACOS else angle


@kernel
def slope(function: int, x: Lanes, value: Lanes, exponent: float) -> Lanes:
    """The derivative at x, where the function has this value."""
    if function == terms.IDENTITY:
        return lanes.spread(1.0)
    if function <= terms.POWER:
        return (exponent if function == terms.POWER else 0.5) * value / x
    if function == terms.EXP:
        return value
    if function == terms.LOG:
        return 1.0 / x
    if function <= terms.COS:
        return sine(x, 1.0) if function == terms.SIN else 0.0 - sine(x, 0.0)
    if function <= terms.TANH:
        return 1.0 + (1.0 if function == terms.TAN else -1.0) * value * value
    if function <= terms.ACOS:
        return (1.0 if function == terms.ASIN else -1.0) / sqrt(1.0 - x * x)
    return 1.0 / (1.0 + x * x) if function == terms.ATAN else where(x < 0.0, -1.0, 1.0)


@kernel
def inverse(link: int, y: Lanes) -> Lanes:
    if link == terms.SQRT:
        return y * y
    if link == terms.TANH:
        return 0.5 * log((1.0 + y) / (1.0 - y))
    return apply(_INVERSES[link], y, 0.0)
