"""What to expect after an input while nothing is known about the state."""

import math
from typing import TypeVar

import numpy as np

from genepool.engine.jit import Array, inlined

_TILT = 0.001  # towards the commonest symbol, so that it breaks ties
_MOST_EVEN_VISITS = 2.0

_Chance = TypeVar("_Chance", float, Array)


def fit_prior(sequence: Array, symbols: int) -> Array:
    """Each follower's chances: common symbols are likely, and the input may come again.

    There is a row for each input, and a last one for any. Sums are of integers, so that every
    processor gets the same bits.
    """
    following = sequence[1:]
    total, counts = len(following), np.bincount(following, minlength=symbols)
    uneven = symbols * int(counts @ counts) / total - total
    trust = _trust(uneven, symbols - 1)
    shares = trust * (counts + 0.5) / (total + symbols / 2) + (1 - trust) / symbols
    shares *= 1 - _TILT
    shares[counts.argmax()] += _TILT
    by_chance = int((2 * counts + 1) @ (2 * counts + 1)) / (2 * total + symbols) ** 2
    excess = int(np.count_nonzero(following == sequence[:-1])) / (total + 1) - by_chance
    again = 0.0
    if excess > 0:
        again = excess / (1 - by_chance)
        again *= _trust(total * again * excess / by_chance, 1)
    return np.vstack([(1 - again) * shares + again * np.eye(symbols), shares])


@inlined
def imagined_visits(chance: _Chance, weight: float, symbols: int) -> _Chance:
    """A follower's part of the prior's weight.

    Some is spread evenly, since a symbol that is rare overall may be the rule in one cell.
    """
    even = min(weight / 2, _MOST_EVEN_VISITS)
    return (weight - even) * chance + even / symbols


def _trust(chi_square: float, freedom: int) -> float:
    """The share of an effect to believe: the shrinkage of James and Stein."""
    by_chance = freedom + math.sqrt(freedom)
    return 1 - by_chance / chi_square if chi_square > by_chance else 0.0
