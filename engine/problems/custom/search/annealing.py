"""For orders: one parent, replaced by a child that may be slightly worse, less and less often.

The temperature follows a wanted rate of acceptance, so the objective's units do not matter.
"""

import math
from typing import Any

from genepool.engine.arrays import FloatRows, copy
from genepool.engine.formulas.elementary import exp, log
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.variation import mutate_gene
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import OptionsRecord, Pool
from genepool.engine.problems.custom.search.ranking import beats
from genepool.engine.rng import Rng, below, uniform
from genepool.engine.space import clip
from genepool.engine.units import apart


@kernel
def neighbour(rng: Array, options: Any, space: Array, parent: Array, child: Array) -> None:
    copy(parent, child)
    mutate_gene(rng, space, child, below(rng, len(space)), options.move, True)


@kernel
def _wanted_rate(options: Any, evaluations: int, genes: int) -> float:
    """Of worse children. A budget that is small beside the number of moves allows few."""
    spent = evaluations % options.budget / options.budget
    first = clip(0.001 * options.budget / (genes * genes), 0.0005, 0.05)
    return first * exp(-4.0 * spent) + (0.02 if options.noisy else 0.0)


@apart
def anneal(
    pool: Pool,
    rng: Rng,
    options: OptionsRecord,
    counters: Counters,
    evaluations: int,
    genes: FloatRows,
    costs: FloatRows,
) -> None:
    current, wanted = pool.costs[0], _wanted_rate(options, evaluations, genes.shape[1])
    chosen, violation, cost = -1, math.inf, math.inf
    if counters.members:
        violation, cost = current[0], current[1]
    for row in range(len(genes)):
        rise, allowance = costs[row, 1] - current[1], 0.0
        if counters.members and costs[row, 0] == current[0] and 0.0 < rise < math.inf:
            if counters.temperature == 0.0:
                counters.temperature = 0.01 * rise
            allowance = -counters.temperature * log(1.0 - uniform(rng))
            surplus = clip(exp(-rise / counters.temperature) / wanted - 1.0, -1.0, 50.0)
            counters.temperature *= 1.0 - 0.002 * surplus
        is_tie = chosen < 0 and counters.members and costs[row, 0] == violation and rise == 0.0
        if is_tie or beats(costs[row], violation, cost + allowance):
            chosen, violation, cost = row, costs[row, 0], costs[row, 1] - allowance
    if chosen >= 0:
        copy(genes[chosen], pool.genes[0])
        copy(costs[chosen], current)
        counters.members = 1
