"""Drawing, crossing and mutating genomes of variables, each gene as its kind requires."""

from typing import Any

from genepool.engine.arrays import Floats
from genepool.engine.formulas.elementary import exp, power
from genepool.engine.jit import Array, kernel
from genepool.engine.operators import crossover, orders
from genepool.engine.rng import Rng, below, normal, uniform
from genepool.engine.space import (
    CATEGORY,
    NUMBER,
    ORDER,
    Space,
    level_of,
    unit_of,
    value_at,
    value_of,
)
from genepool.engine.units import apart

CROSSOVERS = (*crossover.CROSSOVERS, "simulated_binary")
SIMULATED_BINARY = len(crossover.CROSSOVERS)

# The usual distribution indices. The larger, the nearer a child stays to its parent.
_CROSSOVER_INDEX, _MUTATION_INDEX = 15.0, 20.0


@apart
def draw(rng: Rng, space: Space, genes: Floats) -> None:
    """Any point of the space, each as likely as any other on its variable's scale."""
    for place in range(len(space)):
        gene = space[place]
        if gene.kind == ORDER:  # Fisher and Yates's shuffle, from the inside out
            other = gene.start + below(rng, place - gene.start + 1)
            genes[place] = genes[other]
            genes[other] = place - gene.start
        else:
            genes[place] = value_of(gene, uniform(rng))


@kernel
def shifted(gene: Any, value: float, shift: float) -> float:
    """A number moved along its unit interval. One with steps moves by at least one."""
    moved = value_of(gene, unit_of(gene, value) + shift)
    if moved != value or not gene.levels:
        return moved
    level = level_of(gene, value)
    return value_at(gene, level + (1 if level == 0 or (shift > 0 and value < gene.high) else -1))


@apart
def mutate_gene(
    rng: Rng, space: Space, genes: Floats, place: int, move: int, any_scale: bool
) -> None:
    """A number takes a polynomial step (Deb and Goyal, 1996), or one of `any_scale`."""
    gene = space[place]
    if gene.kind == ORDER:
        orders.mutate(rng, genes[gene.start : gene.start + gene.count], place - gene.start, move)
    elif gene.kind == CATEGORY:
        other = below(rng, gene.levels - 1)
        genes[place] = other + (other >= genes[place])
    elif gene.kind == NUMBER:
        chance = uniform(rng)
        if any_scale:
            shift = 0.4 * normal(rng) * exp(-9.0 * chance * chance)
        else:
            shift = 1.0 - power(chance, 1.0 / (_MUTATION_INDEX + 1.0))
            shift *= 1.0 if uniform(rng) < 0.5 else -1.0
        genes[place] = shifted(gene, genes[place], shift)


@kernel
def _simulated_binary(rng: Array, gene: Any, near: float, far: float) -> float:
    """Deb and Agrawal, 1995: a child lies about as far from the parents' mean as they do."""
    chance = uniform(rng)
    odds = 2.0 * chance if chance < 0.5 else 0.5 / (1.0 - chance)
    spread = power(odds, 1.0 / (_CROSSOVER_INDEX + 1.0))
    near, far = unit_of(gene, near), unit_of(gene, far)
    return value_of(gene, 0.5 * (near + far + spread * (near - far)))


@apart
def cross(rng: Rng, space: Space, kind: int, child: Floats, mate: Floats, taken: Floats) -> None:
    """Mix `mate` into `child`, which starts as a copy of the other parent."""
    length = len(space)
    first = 1 + below(rng, length - 1)
    second = 1 + below(rng, length - 1)
    second = second + (second >= first) if kind == crossover.TWO_POINT else length
    for place in range(length):
        gene = space[place]
        if gene.kind == ORDER:
            if place == gene.start:
                end = place + gene.count
                orders.cross(rng, child[place:end], mate[place:end], taken)
        elif child[place] == mate[place]:
            continue
        elif kind < crossover.UNIFORM:
            if (place >= first) != (place >= second):
                child[place] = mate[place]
        elif kind == SIMULATED_BINARY and gene.kind == NUMBER:
            chance = uniform(rng)
            if chance < 0.5:
                hers, his = child[place], mate[place]
                near, far = (hers, his) if chance < 0.25 else (his, hers)
                child[place] = _simulated_binary(rng, gene, near, far)
        elif uniform(rng) < 0.5:
            child[place] = mate[place]
