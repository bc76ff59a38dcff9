"""Random genes."""

import numpy as np

from genepool.engine.arrays import ByteRows, Flags, Indices, Ints
from genepool.engine.formulas.elementary import quick_log
from genepool.engine.rng import Rng, below, fill, scaled
from genepool.engine.units import apart

MUTATIONS = ("one_gene", "per_gene")
ONE_GENE, PER_GENE = range(2)

BATCH = 32  # mutations drawn at a time, from three random numbers each


@apart
def randomise(rng: Rng, alleles: Ints, genes: ByteRows) -> None:
    for row in range(len(genes)):
        for gene in range(len(alleles)):
            genes[row, gene] = below(rng, alleles[gene])


@apart
def mutate(
    rng: Rng,
    noise: Indices,
    kind: int,
    rate: float,
    alleles: Ints,
    must_change: bool,
    genes: ByteRows,
    touched: Flags,
) -> None:
    """Mutate the rows of `genes`, and mark in `touched` those that were hit.

    A gene is redrawn from all its values or, if it `must_change`, from the others.
    In place of a draw for each trial, this draws how many trials miss before the next hit.
    """
    if 1.0 - rate == 1.0:
        return
    scale = 1.0 / quick_log(1.0 - rate) if rate < 1.0 else 0.0
    trials_a_row = np.uint32(len(alleles) if kind == PER_GENE else 1)
    trial, trials = -1, len(genes) * trials_a_row
    while True:
        fill(rng, noise, 3 * BATCH)
        for hit in range(min(BATCH, len(noise))):
            noise[hit] = np.int32(min(quick_log((noise[hit] + 0.5) * 2.0**-32) * scale, 2.0**30))
        for hit in range(BATCH):
            trial += 1 + noise[hit]
            if trial >= trials:
                return
            row = np.uint32(np.uint32(trial) // trials_a_row)
            gene = np.uint32(trial - row * trials_a_row)
            if kind == ONE_GENE:
                gene = np.uint32(scaled(noise[2 * BATCH + hit], len(alleles)))
            value = scaled(noise[BATCH + hit], alleles[gene] - must_change)
            if must_change:
                value += (value >= genes[row, gene]) & (alleles[gene] > 1)
            genes[row, gene] = value
            touched[row] = True
