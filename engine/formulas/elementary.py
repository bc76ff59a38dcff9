"""Elementary functions from + - * / and square roots alone, good to a few units in the last place.

The C library's differ between machines in their last bit, which would change a seed's history.
"""

import math

import numpy as np

from genepool.engine.jit import Array, inlined, kernel

# Constants in parts whose products with a small integer are exact (Cody and Waite, 1980).
LOG_2 = (6.93147180369123816490e-01, 1.90821492927058770002e-10)
HALF_PI = (1.57079632673412561417, 6.07710050630396597660e-11, 2.02226624879595063154e-21)
BITS_OF_2_TO_52 = 0x433 << 52  # with a smaller integer in its last bits, this is their sum
_WHOLE_LOG_2 = math.log(2)
_BITS_OF_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))

# Taylor coefficients, the highest first.
EXP = np.array([1 / math.factorial(k) for k in range(14, 0, -1)])
_SIN = np.array([(-1) ** k / math.factorial(2 * k + 1) for k in range(8, 0, -1)])
_COS = np.array([(-1) ** k / math.factorial(2 * k) for k in range(8, 0, -1)])
ATANH = np.array([1 / (2 * k + 1) for k in range(11, 0, -1)])


def _turns() -> tuple[Array, Array]:
    """The fraction of a turn in 2^(e - 52) radians: its first 64 bits, and the rest."""
    one = 1 << 1200

    def arccot(x: int) -> int:
        return sum((-1) ** k * (one // x ** (2 * k + 1) // (2 * k + 1)) for k in range(260))

    turn = 8 * (4 * arccot(5) - arccot(239))  # Machin's formula
    fractions = [(one << (e + 76)) // turn % 2**128 for e in range(1024)]
    heads = np.array([fraction >> 64 for fraction in fractions], np.uint64)
    return heads, np.array([fraction % 2**64 / 2**64 for fraction in fractions])


_TURN_HEADS, _TURN_TAILS = _turns()


@kernel
def _series(coefficients: Array, x: float) -> float:
    total = 0.0
    for index in range(len(coefficients)):
        total = (total + coefficients[index]) * x
    return total


@kernel
def _two_to(exponent: int) -> float:
    return float(np.int64((exponent + 1023) << 52).view(np.float64))


@kernel
def exp(x: float) -> float:
    if not -746.0 < x < 710.0:
        return 0.0 if x < 0.0 else x * math.inf
    twos = math.floor(x * 1.4426950408889634 + 0.5)
    near_one = 1.0 + _series(EXP, x - twos * LOG_2[0] - twos * LOG_2[1])
    return near_one * _two_to(twos >> 1) * _two_to(twos - (twos >> 1))


@kernel
def log(x: float) -> float:
    if not 0.0 < x < math.inf:
        return -math.inf if x == 0.0 else x if x > 0.0 else math.nan
    tiny = x < 1e-300
    raw = int(np.float64(x * 2.0**64 if tiny else x).view(np.int64))
    twos = (raw - _BITS_OF_ROOT_HALF) >> 52
    near_one = float(np.int64(raw - (twos << 52)).view(np.float64))
    twos -= 64 * tiny
    ratio = (near_one - 1.0) / (near_one + 1.0)
    rest = 2.0 * ratio * _series(ATANH, ratio * ratio) + twos * LOG_2[1]
    return twos * LOG_2[0] + (2.0 * ratio + rest)


@inlined
def quick_log(value: float) -> float:
    """Of a positive, ordinary number, to 11 digits. It has no branch, and so vectorises."""
    raw = np.float64(value).view(np.int64)
    exponent = (raw - _BITS_OF_ROOT_HALF) >> 52
    near_one = np.int64(raw - (exponent << 52)).view(np.float64)
    ratio = (near_one - 1.0) / (near_one + 1.0)
    square = ratio * ratio
    series = 2 / 5 + square * (2 / 7 + square * (2 / 9 + square * (2 / 11 + square * (2 / 13))))
    whole = np.int32(exponent) * _WHOLE_LOG_2  # AVX2 converts only 32-bit integers
    return float(whole + ratio * (2.0 + square * (2 / 3 + square * series)))


@kernel
def power(base: float, exponent: float) -> float:
    """Through `log`, the relative error grows to 1e-13 for the very largest results."""
    whole = exponent == np.floor(exponent)
    if whole and abs(exponent) <= 64.0:
        result, left = 1.0, int(abs(exponent))
        while left:
            result *= base if left & 1 else 1.0
            base, left = base * base, left >> 1
        return result if exponent >= 0.0 else 1.0 / result
    if exponent == 0.5:
        return float(np.sqrt(base))
    if -math.inf < base < 0.0 and not whole:
        return math.nan
    size = 1.0 if abs(base) == 1.0 else exp(exponent * log(abs(base)))
    odd = whole and exponent * 0.5 != np.floor(exponent * 0.5)
    return -size if base < 0.0 and odd else size


@kernel
def sine(x: float, quarters: int) -> float:
    """The sine of x plus so many quarter turns: one gives the cosine."""
    if abs(x) < 1e6:
        nearest = math.floor(x * (2.0 / math.pi) + 0.5)
        rest = x - nearest * HALF_PI[0] - nearest * HALF_PI[1] - nearest * HALF_PI[2]
    elif abs(x) < math.inf:  # whole turns overflow and drop out (Payne and Hanek, 1983)
        raw = int(np.float64(abs(x)).view(np.int64))
        digits, twos = raw & (2**52 - 1) | 2**52, (raw >> 52) - 1023
        head = np.uint64(digits) * _TURN_HEADS[twos] + np.uint64(digits * _TURN_TAILS[twos])
        turn = int(np.int64(head)) * (1 if x > 0.0 else -1)
        nearest = ((turn >> 61) + 1) >> 1
        rest = (turn - (nearest << 62)) * (math.pi * 2.0**-63)
    else:
        return math.nan
    quarters += nearest
    square = rest * rest
    value = 1.0 + _series(_COS, square) if quarters & 1 else rest + rest * _series(_SIN, square)
    return -value if quarters & 2 else value


@kernel
def tanh(x: float) -> float:
    if abs(x) > 20.0:
        return 1.0 if x > 0.0 else -1.0
    grown = _series(EXP, 2.0 * x) if abs(x) < 0.17 else exp(2.0 * x) - 1.0
    return grown / (grown + 2.0)


@kernel
def atan(x: float) -> float:
    small = 1.0 / x if abs(x) > 1.0 else x
    for _ in range(2):  # each round halves the angle
        small /= 1.0 + math.sqrt(1.0 + small * small)
    angle = 4.0 * (small + small * _series(ATANH, -small * small))
    return math.copysign(math.pi / 2, x) - angle if abs(x) > 1.0 else angle


@kernel
def asin(x: float) -> float:
    return atan(x / np.sqrt((1.0 - x) * (1.0 + x)))


@kernel
def acos(x: float) -> float:
    return 2.0 * atan(np.sqrt((1.0 - x) / (1.0 + x)))
