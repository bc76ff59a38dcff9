"""Who survives and who breeds. Ties in a ranking go to the lower index."""

import numpy as np

from genepool.engine.arrays import Floats, Indices, view
from genepool.engine.jit import Array, kernel
from genepool.engine.rng import Rng, below, fill, scaled, uniform
from genepool.engine.units import apart

SELECTIONS = ("tournament", "roulette", "rank", "uniform")
TOURNAMENT, ROULETTE, RANK, UNIFORM = range(4)

# The odds of a solution are infinite; this leaves the others a sliver of the wheel.
_MOST_ODDS = 1e12


@apart
def rank(merit: Floats, order: Indices, spare: Indices) -> None:
    """Fill `order` with indices, fittest first, by a bottom-up merge sort."""
    size = len(merit)
    for index in range(size):
        order[index] = index
    run = 1
    while run < size:
        for start in range(0, size, 2 * run):
            middle, end = min(start + run, size), min(start + 2 * run, size)
            left, right = start, middle
            for place in range(start, end):
                from_left = right == end or (
                    left < middle and merit[order[left]] >= merit[order[right]]
                )
                spare[place] = order[left if from_left else right]
                left += from_left
                right += not from_left
        for index in range(size):
            order[index] = spare[index]
        run *= 2


@apart
def hold_tournaments(rng: Rng, noise: Indices, merit: Floats, size: int, parents: Indices) -> None:
    """Each parent is the fittest of `size` individuals, drawn with replacement."""
    # Merit is never negative, so it orders as its bits do, and integers compare without a branch.
    bits = view(merit, np.int64)
    for round_number in range(size):
        fill(rng, noise, len(parents))
        drawn = noise if round_number else parents
        for slot in range(len(parents)):
            drawn[slot] = scaled(noise[slot], len(bits))
        for slot in range(len(parents) if round_number else 0):
            holder, rival = parents[slot], noise[slot]
            beaten = (bits[holder] - bits[rival]) >> 63
            parents[slot] = holder ^ ((holder ^ rival) & beaten)


@kernel
def draw_couples(rng: Array, size: int, parents: Array) -> None:
    """Uniform selection. Nobody mates with itself unless it is alone."""
    for slot in range(0, len(parents), 2):
        mother = below(rng, size)
        parents[slot] = mother
        parents[slot + 1] = (mother + 1 + below(rng, size - 1)) % size


@kernel
def weigh_by_merit(merit: Array, as_odds: bool, wheel: Array) -> None:
    """Weigh by f, or by f / (1 - f), which is 1 / error where f is 1 / (1 + error)."""
    for index in range(len(merit)):
        value = merit[index]
        wheel[index] = min(value / (1.0 - value), _MOST_ODDS) if as_odds else value


@kernel
def weigh_by_rank(order: Array, wheel: Array) -> None:
    """Linear ranking (Baker, 1985): of n, the best weighs n and the worst 1."""
    for place in range(len(wheel)):
        wheel[order[place]] = len(wheel) - place


@apart
def spin(rng: Rng, wheel: Floats, parents: Indices) -> None:
    """Draw in proportion to the weights in `wheel`, or uniformly if all are zero."""
    total = 0.0
    for index in range(len(wheel)):
        total += wheel[index]
        wheel[index] = total
    for slot in range(len(parents)):
        if total == 0.0:
            parents[slot] = below(rng, len(wheel))
            continue
        mark, first, span = uniform(rng) * total, 0, len(wheel)
        while span > 1:
            half = span >> 1
            first += half * (wheel[first + half - 1] <= mark)
            span -= half
        parents[slot] = first
