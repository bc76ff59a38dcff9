"""Changing one gene of the best at a time, by long steps.

Where genes act independently this finds deeper hollows than any descent does. A sweep that has
gained something also tries shorter steps, and goes on for longer.
"""

from typing import Any

from genepool.engine.arrays import Floats, copy
from genepool.engine.formulas.elementary import exp
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.orders import ANY_MOVE
from genepool.engine.operators.variation import mutate_gene, shifted
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.ranking import beats
from genepool.engine.rng import Rng
from genepool.engine.space import NUMBER, Space
from genepool.engine.units import apart

_LONGEST = 0.3  # of a number's range
_GOLDEN = 0.6180339887498949  # its multiples spread as evenly as can be, however many there are


@apart
def propose(
    joined: Floats,
    rng: Rng,
    counters: Counters,
    space: Space,
    best: Floats,
    turn: int,
    genes: Floats,
) -> None:
    """The first of a generation is `joined`, with all the gains of the last."""
    copy(best if turn else joined, genes)
    if turn == 0:
        return
    counters.swept += 1
    place, side = counters.swept % len(space), counters.swept // len(space)
    if space[place].kind == NUMBER:
        share = (side >> 1) * _GOLDEN
        shift = _LONGEST * exp(-(4.5 if counters.age else 2.5) * (share - int(share)))
        genes[place] = shifted(space[place], genes[place], shift if side & 1 else -shift)
    else:
        mutate_gene(rng, space, genes, place, ANY_MOVE, True)


@kernel
def learn(
    joined: Array,
    counters: Any,
    best: Array,
    best_costs: Array,
    genes: Array,
    costs: Array,
    order: Array,
) -> bool:
    """Join the generation's gains, and say whether to go on. `age` counts those that had any."""
    copy(best, joined)
    gained = False
    for place in range(len(order) - 1, -1, -1):
        row = order[place]
        if beats(costs[row], best_costs[0], best_costs[1]):
            gained = True
            for gene in range(len(best)):
                if genes[row, gene] != best[gene]:
                    joined[gene] = genes[row, gene]
    counters.idle = 0 if gained else counters.idle + len(genes)
    counters.age += gained
    return bool(counters.idle < (100 if counters.age else 30) * len(best))
