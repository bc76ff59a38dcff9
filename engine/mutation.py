"""Random genes. A mutated gene is redrawn, perhaps to the same value; a coded bit flips."""

import math

import numpy as np

from engine.jit import Array, inlined, kernel
from engine.rng import below, uniform

MUTATIONS = ("one_gene", "per_gene")
ONE_GENE, PER_GENE = range(2)


@kernel
def randomise(rng: Array, alleles: Array, genes: Array) -> None:
    for row in range(len(genes)):
        for gene in range(len(alleles)):
            genes[row, gene] = below(rng, alleles[gene])


@inlined
def _gap(rng: Array, log_of_miss: float) -> int:
    """How many trials fail before the next success: one draw in place of one a trial."""
    return int(min(math.log(1.0 - uniform(rng)) / log_of_miss, 2.0**31))


@kernel
def mutate(
    rng: Array, kind: int, rate: float, alleles: Array, flip: bool, genes: Array, touched: Array
) -> None:
    """Mutate the rows of `genes`, and mark in `touched` those that were hit."""
    if rate == 0.0:
        return
    log_of_miss = math.log1p(-rate)
    trials_a_row = len(alleles) if kind == PER_GENE else 1
    trial = _gap(rng, log_of_miss)
    while trial < len(genes) * trials_a_row:
        row = np.uint32(trial) // np.uint32(trials_a_row)
        gene = np.uint32(
            trial - row * trials_a_row if kind == PER_GENE else below(rng, len(alleles))
        )
        genes[row, gene] = 1 - genes[row, gene] if flip else below(rng, alleles[gene])
        touched[row] = True
        trial += 1 + _gap(rng, log_of_miss)
