"""Each couple gives two children, which share out the parents' genes between them."""

import numpy as np

from engine.jit import Array, inlined, kernel
from engine.rng import bits, scaled, uniform

CROSSOVERS = ("one_point", "two_point", "uniform")
ONE_POINT, TWO_POINT, UNIFORM = range(3)

_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)


@inlined
def _before(cut: int, word: int) -> np.uint64:
    """A mask of the genes in this word that lie before the cut."""
    return np.uint64(_FIRST_BYTES[np.uint64(min(max(cut - 8 * word, 0), 8))])


@inlined
def _cuts(rng: Array, kind: int, length: int) -> tuple[int, int]:
    """Two different places after the first gene. The end of the genome counts as one."""
    word = bits(rng)
    first = 1 + scaled(word, length - 1)
    if kind == ONE_POINT:
        return first, length
    second = 1 + scaled(word >> np.uint64(32), length - 1)
    return first, second + (second >= first)


@kernel
def cross(
    rng: Array, kind: int, rate: float, length: int, pool: Array, parents: Array, children: Array
) -> None:
    """Fill `children` from the rows of `pool` that `parents` names, two by two."""
    pool, children = pool.view(np.uint64), children.view(np.uint64)
    for couple in range((len(children) + 1) // 2):
        mother, father = parents[2 * couple], parents[2 * couple + 1]
        daughter = np.uint64(2 * couple)
        son = np.uint64(min(2 * couple + 1, len(children) - 1))  # an odd one out is overwritten
        crossing = np.uint64(0) - np.uint64(uniform(rng) < rate)
        first, second = _cuts(rng, kind, length)
        for word in range(pool.shape[1]):
            if kind == UNIFORM:
                swapped = (bits(rng) & np.uint64(0x0101010101010101)) * np.uint64(0xFF)
            else:
                swapped = _before(first, word) ^ _before(second, word)
            hers, his = pool[mother, word], pool[father, word]
            change = (hers ^ his) & swapped & crossing
            children[son, word] = his ^ change
            children[daughter, word] = hers ^ change
