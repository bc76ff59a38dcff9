"""The numbers that the allowed digits can spell in a given width.

`allowed` has a bit for each allowed symbol.
"""

import numpy as np

from genepool.engine.arrays import Ints
from genepool.engine.jit import inlined, kernel
from genepool.engine.problems.expression.tables import WIDEST
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart

_EVERY_DIGIT = 2**10 - 1
_POWERS = 10 ** np.arange(WIDEST + 1, dtype=np.int64)
_ONES = _POWERS // 9  # 0, 1, 11, 111...
_MULTIPLES_TRIED = 8
_LARGEST_TRIAL_DIVISOR = 1000


@inlined
def allows(allowed: int, symbol: int) -> bool:
    return (allowed >> symbol) & 1 == 1


@apart
def _round_digits(digits: int, width: int, wanted: int, up: bool) -> int:
    """Each digit is the furthest that leaves the later ones able to stay on the right side."""
    first, end, step = (9, -1, -1) if up else (0, 10, 1)
    while not (digits >> first) & 1:
        first += step
    number = 0
    for place in range(width - 1, -1, -1):
        chosen = first
        for digit in range(first + step, end, step):
            excess = number + digit * _POWERS[place] + first * _ONES[place] - wanted
            if (digits >> digit) & 1 and excess * step <= 0:
                chosen = digit
        number += chosen * _POWERS[place]
    return number


@kernel
def rounded(allowed: int, width: int, wanted: int, up: bool) -> int:
    """The next number from `wanted`, up or down. Past the end of the range, the end."""
    digits = allowed & _EVERY_DIGIT
    if digits == _EVERY_DIGIT:
        return int(min(max(wanted, 0), _POWERS[width] - 1))
    return _round_digits(digits, width, wanted, up)


@apart
def largest(allowed: int, width: int) -> int:
    digit = 0
    while (allowed & _EVERY_DIGIT) >> digit > 1:
        digit += 1
    return int(digit * _ONES[width])


@apart
def congruent(allowed: int, width: int, least: int, modulus: int) -> int:
    """A number that is `least` plus a multiple of `modulus`, if a few tries find one."""
    number = rounded(allowed, width, least, True)
    for _ in range(_MULTIPLES_TRIED):
        if number == least or (number - least) % modulus == 0:
            break
        number = rounded(allowed, width, number + (least - number) % modulus, True)
    return number


@apart
def divisor(factors: Ints, rng: Rng, multiple: int, most: int) -> int:
    """A random divisor of `multiple`, at most `most`, made of the target's factors."""
    count, found = len(factors), 1
    start = below(rng, count)
    for offset in range(count):
        factor = factors[(start + offset) % count]
        while multiple > 1 and multiple % factor == 0 and factor <= most // found:
            multiple, found = multiple // factor, found * factor
    return found


def factors_of(number: int) -> list[int]:
    """The distinct small primes in a number, and what is left without them."""
    factors = []
    for candidate in range(2, min(number, _LARGEST_TRIAL_DIVISOR)):
        if number % candidate == 0:
            factors.append(candidate)
        while number % candidate == 0:
            number //= candidate
    return [*factors, number] if number > 1 else factors
