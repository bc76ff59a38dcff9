"""Which points have been used: a bit for each in a small space, and else a Bloom filter.

The filter may take a new point for a used one, which the search then skips, but never the reverse.
"""

import numpy as np

from genepool.engine.arrays import Floats, Words, view
from genepool.engine.jit import Array, kernel
from genepool.engine.space import ORDER, Space, level_of, value_at
from genepool.engine.units import apart

_PROBES = 4


@kernel
def has_bit(seen: Array, index: int) -> bool:
    return bool((seen[index >> 6] >> np.uint64(index & 63)) & np.uint64(1))


@kernel
def _set_bit(seen: Array, index: int) -> bool:
    """Whether it was clear."""
    was_clear = not has_bit(seen, index)
    seen[index >> 6] |= np.uint64(1) << np.uint64(index & 63)
    return was_clear


@kernel
def index_of(space: Array, genes: Array) -> int:
    """A point's number, in mixed radix. The digits of a permutation are its Lehmer code."""
    index = 0
    for place in range(len(space)):
        gene = space[place]
        if gene.kind == ORDER:
            index *= gene.start + gene.count - place
            for later in range(place + 1, gene.start + gene.count):
                index += genes[later] < genes[place]
        else:
            index = index * gene.levels + level_of(gene, genes[place])
    return index


@kernel
def point_at(space: Array, index: int, genes: Array) -> None:
    for place in range(len(space) - 1, -1, -1):
        gene = space[place]
        radix = gene.start + gene.count - place if gene.kind == ORDER else gene.levels
        genes[place] = value_at(gene, index % radix)
        index //= radix
        for later in range(place + 1, place + radix if gene.kind == ORDER else 0):
            genes[later] += genes[later] >= genes[place]


@apart
def claim(seen: Words, is_exact: bool, space: Space, genes: Floats) -> bool:
    """Mark a point as used, and say whether it was new. Without a filter every point is."""
    if is_exact:
        return _set_bit(seen, index_of(space, genes))
    words, mixed, is_new = view(genes, np.uint64), np.uint64(0), len(seen) == 0
    for step in range(len(words) + _PROBES if len(seen) else 0):
        mixed ^= words[step] if step < len(words) else np.uint64(step)
        mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
        if step >= len(words):
            index = ((mixed >> np.uint64(32)) * np.uint64(len(seen))) >> np.uint64(26)
            is_new |= _set_bit(seen, int(np.int64(index)))
    return is_new
