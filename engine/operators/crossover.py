"""Each couple gives two children, which share out the parents' genes between them."""

import numpy as np

from genepool.engine.arrays import ByteRows, Indices, view
from genepool.engine.jit import Array, inlined, kernel
from genepool.engine.rng import Rng, bits, fill, scaled
from genepool.engine.units import apart

CROSSOVERS = ("one_point", "two_point", "uniform")
ONE_POINT, TWO_POINT, UNIFORM = range(3)

_SHORT_ROW = 8  # words
_ALL_BUT_FIRST_BYTES = np.array([2**64 - 256**count for count in range(9)], np.uint64)


@inlined
def _after(cut: int, word: int) -> np.uint64:
    """A mask of the genes in this word that lie after the cut."""
    return np.uint64(_ALL_BUT_FIRST_BYTES[np.uint64(min(max(cut - 8 * word, 0), 8))])


@kernel
def _draw_cuts(rng: Array, kind: int, rate: float, length: int, couples: int, cuts: Array) -> None:
    """For each couple, two different places after the first gene; both at the end for no cross."""
    fill(rng, cuts, 3 * couples)
    firsts, seconds, chances = cuts[:couples], cuts[couples:], cuts[2 * couples :]
    threshold = int(rate * 2.0**32)
    for couple in range(couples):
        first = 1 + scaled(firsts[couple], length - 1)
        second = 1 + scaled(seconds[couple], length - 1)
        second = second + (second >= first) if kind == TWO_POINT else length
        crossing = chances[couple] < threshold
        firsts[couple] = first if crossing else length
        seconds[couple] = second if crossing else length


@inlined
def was_crossed(noise: Array, couple: int, length: int) -> bool:
    """Just after `cross`, whether it crossed this couple rather than copying it."""
    return bool(noise[couple] < length)


@inlined
def _between_cuts(cuts: Array, kind: int, couples: int, couple: int, word: int) -> np.uint64:
    swapped = _after(cuts[couple], word)
    return swapped ^ _after(cuts[couples + couple], word) if kind == TWO_POINT else swapped


@inlined
def _share(
    pool: Array, parents: Array, children: Array, couple: int, word: int, swapped: np.uint64
) -> None:
    hers, his = pool[parents[2 * couple], word], pool[parents[2 * couple + 1], word]
    change = (hers ^ his) & swapped
    # An odd one out is written twice.
    children[np.uint64(min(2 * couple + 1, len(children) - 1)), word] = his ^ change
    children[2 * couple, word] = hers ^ change


@apart
def cross(
    rng: Rng,
    noise: Indices,
    kind: int,
    rate: float,
    length: int,
    pool: ByteRows,
    parents: Indices,
    children: ByteRows,
) -> None:
    """Fill `children` from the rows of `pool` that `parents` names, two by two."""
    pool, children, couples = view(pool, np.uint64), view(children, np.uint64), len(parents) // 2
    _draw_cuts(rng, kind, rate, length, couples, noise)
    # The longer loop goes inside, but uniform crossover must toss its coins word by word.
    if pool.shape[1] > _SHORT_ROW and kind != UNIFORM:
        for couple in range(couples):
            for word in range(pool.shape[1]):
                swapped = _between_cuts(noise, kind, couples, couple, word)
                _share(pool, parents, children, couple, word, swapped)
        return
    for word in range(pool.shape[1]):
        for couple in range(couples):
            if kind == UNIFORM:
                coins = bits(rng) & np.uint64(0x0101010101010101)
                swapped = coins * np.uint64(0xFF * was_crossed(noise, couple, length))
            else:
                swapped = _between_cuts(noise, kind, couples, couple, word)
            _share(pool, parents, children, couple, word, swapped)
