"""A genetic algorithm. The pool holds the parents, best first, and a generation their children."""

import math
from typing import Any

from genepool.engine.arrays import FloatRows, Floats, copy
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.crossover import UNIFORM
from genepool.engine.operators.selection import RANK
from genepool.engine.operators.variation import cross, mutate_gene
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import OptionsRecord, Pool, Sorter
from genepool.engine.problems.custom.search.ranking import beats, sort_by_front, sort_rows
from genepool.engine.rng import Rng, below, uniform
from genepool.engine.space import Space
from genepool.engine.units import apart

_NOISY_SURVIVAL = 0.8  # so that a lucky result does not hold its place for ever


@kernel
def _parent(rng: Array, options: Any, members: int) -> int:
    if options.selection == RANK:  # of n, the best weighs n and the worst 1
        one, other = below(rng, members), below(rng, members + 1)
        return one if one < other else members - 1 - one
    best = members
    for _ in range(options.tournament_size):
        rival = below(rng, members)
        best = rival if rival < best else best
    return best


@apart
def breed(
    rng: Rng, options: OptionsRecord, space: Space, parents: FloatRows, child: Floats, spare: Floats
) -> None:
    copy(parents[_parent(rng, options, len(parents))], child)
    if uniform(rng) < options.crossover_rate:
        mate = parents[_parent(rng, options, len(parents))]
        # Genes that pass on exactly keep what is already right, and blended ones refine it.
        kind = UNIFORM if options.tuned and uniform(rng) < 0.5 else options.crossover
        cross(rng, space, kind, child, mate, spare)
    any_scale = options.tuned and uniform(rng) < 0.5
    for trial in range(len(space) if options.per_gene else 1):
        if uniform(rng) < options.mutation_rate:
            place = trial if options.per_gene else below(rng, len(space))
            mutate_gene(rng, space, child, place, options.move, any_scale)


@apart
def survive(
    pool: Pool,
    rng: Rng,
    options: OptionsRecord,
    counters: Counters,
    sorter: Sorter,
    scales: Floats,
    genes: FloatRows,
    costs: FloatRows,
) -> None:
    """Fill the pool from the children and the parents that are kept. A child wins a tie."""
    children = count = len(genes)
    for member in range(counters.members if counters.members < options.kept else options.kept):
        if not (options.noisy and options.tuned) or uniform(rng) < _NOISY_SURVIVAL:
            copy(pool.genes[member], pool.old_genes[count - children])
            copy(pool.costs[member], costs[count])
            count += 1
    sort_rows(sorter, costs[:count], 0)
    order = sorter.order[:count]
    best = costs[order[0]]
    counters.idle += 1
    if counters.members == 0 or beats(best, counters.local_violation, counters.local_cost):
        counters.idle, counters.local_violation, counters.local_cost = 0, best[0], best[1]
    if len(scales) > 1:
        sort_by_front(sorter, costs[:count], scales, order, options.tuned)
    counters.members, counters.size = 0, options.least_size
    while counters.members < count and counters.members < options.most_size:
        row = order[counters.members]
        if costs[row, 0] == math.inf:
            break
        source = genes[row] if row < children else pool.old_genes[row - children]
        copy(source, pool.genes[counters.members])
        copy(costs[row], pool.costs[counters.members])
        counters.members += 1
    if counters.members == 0 or 0 < options.restart_after <= counters.idle:
        counters.members, counters.size = 0, options.most_size
