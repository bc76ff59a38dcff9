"""One step for both schemes: keep the fittest, breed the rest, mutate a range."""

from typing import NamedTuple

import numpy as np

from engine import selection
from engine.crossover import CROSSOVERS, cross
from engine.genome import copy_row
from engine.jit import Array, inlined, kernel
from engine.mutation import BATCH, MUTATIONS, mutate
from engine.rng import noise_scratch
from engine.spec import Spec
from engine.state import State


class Plan(NamedTuple):
    """A spec's `ga` in the form that kernels read, with room to work in."""

    kept: int
    elite: int
    only_kept_breed: bool
    selection: int
    tournament_size: int
    wheel_by_odds: bool
    crossover: int
    crossover_rate: float
    mutation: int
    mutation_rate: float
    must_change: bool
    alleles: Array
    old_genes: Array
    old_fitness: Array
    wheel: Array
    order: Array
    parents: Array
    touched: Array
    noise: Array

    @classmethod
    def of(cls, spec: Spec) -> "Plan":
        ga, genome, size = spec.ga, spec.problem.genome, spec.ga.population_size
        return cls(
            size - ga.kill_off if ga.kill_off else ga.elitism,
            ga.elitism,
            ga.scheme == "steady_state",
            selection.SELECTIONS.index(ga.selection),
            ga.tournament_size or 0,
            spec.problem.wheel_by_odds,
            CROSSOVERS.index(ga.crossover),
            float(ga.crossover_rate),
            MUTATIONS.index(ga.mutation),
            float(ga.mutation_rate),
            ga.mutation == "one_gene" or len(genome.code) > 0,
            genome.alleles,
            np.empty((size, genome.gene_width), np.uint8),
            np.empty(size),
            np.empty(size),
            np.empty(size, np.uint32),
            np.empty(size + 1, np.uint32),
            np.zeros(size, np.bool_),
            noise_scratch(3 * max(size, BATCH)),
        )


@inlined
def _keep_fittest(plan: Plan, state: State) -> None:
    """Move the population into the plan's `old` arrays, and bring the fittest back."""
    genes, old_genes = state.genes.view(np.uint64), plan.old_genes.view(np.uint64)
    words, old_words = genes.reshape(-1), old_genes.reshape(-1)
    for word in range(len(words)):
        old_words[word] = words[word]
    for row in range(len(genes)):
        plan.old_fitness[row] = state.fitness[row]
    if plan.kept > 1:
        selection.rank(plan.old_fitness, plan.order, plan.parents)
    else:
        plan.order[0] = state.progress[0].leader
    for row in range(plan.kept):
        copy_row(old_genes, plan.order[row], genes, row)
        state.fitness[row] = plan.old_fitness[plan.order[row]]


@inlined
def _choose_parents(plan: Plan, rng: Array, fitness: Array, parents: Array) -> None:
    wheel = plan.wheel[: len(fitness)]
    if plan.selection == selection.TOURNAMENT:
        selection.hold_tournaments(rng, plan.noise, fitness, plan.tournament_size, parents)
    elif plan.selection == selection.UNIFORM:
        selection.draw_couples(rng, len(fitness), parents)
    else:
        if plan.selection == selection.ROULETTE:
            selection.weigh_by_fitness(fitness, plan.wheel_by_odds, wheel)
        else:
            selection.rank(fitness, plan.order, plan.parents)
            selection.weigh_by_rank(plan.order, wheel)
        selection.spin(rng, wheel, parents)


@inlined
def _gather_untouched(plan: Plan, state: State) -> int:
    """Move survivors that mutation missed to the front, and return where they end."""
    genes, end = state.genes.view(np.uint64), plan.elite
    for row in range(plan.elite, plan.kept):
        if not plan.touched[row]:
            for word in range(genes.shape[1]):
                genes[end, word], genes[row, word] = genes[row, word], genes[end, word]
            state.fitness[end] = state.fitness[row]
            end += 1
        plan.touched[row] = False
    return end


@inlined
def _mutate_rows(plan: Plan, state: State, end: int) -> None:
    genes, touched = state.genes[plan.elite : end], plan.touched[plan.elite : end]
    kind, rate = plan.mutation, plan.mutation_rate
    mutate(state.rng, plan.noise, kind, rate, plan.alleles, plan.must_change, genes, touched)


@kernel
def breed(plan: Plan, state: State) -> int:
    """Replace the population by its successor. Return how many rows need no new score.

    Mutation falls on the survivors outside the elite or, where there are none, on the children.
    Survivors mutate before they breed, which lets two changes meet before selection sees either.
    """
    _keep_fittest(plan, state)
    rng, genes, kept, size = state.rng, state.genes, plan.kept, len(state.genes)
    if kept > plan.elite:
        _mutate_rows(plan, state, kept)
    pool, fitness = plan.old_genes, plan.old_fitness
    if plan.only_kept_breed:
        pool, fitness = genes[:kept], state.fitness[:kept]
    parents, length = plan.parents[: (size - kept + 1) // 2 * 2], len(plan.alleles)
    _choose_parents(plan, rng, fitness, parents)
    cross(rng, plan.noise, plan.crossover, plan.crossover_rate, length, pool, parents, genes[kept:])
    if kept == plan.elite:
        _mutate_rows(plan, state, size)
    return _gather_untouched(plan, state)
