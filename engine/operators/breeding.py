"""One step for both schemes: keep the fittest, breed the rest, mutate a range."""

from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import ByteRows, Flags, Floats, Indices, Ints, copy, view
from genepool.engine.births import (
    COPIED,
    CROSSED,
    KEPT,
    MUTATED,
    PARENT,
    Notebook,
    note,
    note_changes,
    swap,
)
from genepool.engine.jit import Array, inlined
from genepool.engine.operators import selection
from genepool.engine.operators.crossover import CROSSOVERS, cross, was_crossed
from genepool.engine.operators.mutation import BATCH, MUTATIONS, mutate
from genepool.engine.rng import Rng, noise_scratch
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.engine.units import apart


class Plan(NamedTuple):
    """A spec's `ga` in the form that kernels read, with room to work in."""

    kept: int  # how many of the fittest survive
    elite: int  # how many of those are safe from mutation
    only_kept_breed: bool
    selection: int
    tournament_size: int
    wheel_by_odds: bool
    crossover: int
    crossover_rate: float
    mutation: int
    mutation_rate: float
    must_change: bool  # a mutation never draws the value that the gene has
    alleles: Ints
    old_genes: ByteRows
    old_merit: Floats
    old_fitness: Floats
    wheel: Floats
    order: Indices
    parents: Indices
    touched: Flags  # whether mutation hit each row
    noise: Indices  # random numbers, drawn in bulk

    @classmethod
    def of(cls, spec: Spec) -> "Plan":
        ga, genome, size = spec.ga, spec.problem.genome, spec.ga.population_size
        return cls(
            kept=size - ga.kill_off if ga.kill_off else ga.elitism or 0,
            elite=ga.elitism or 0,
            only_kept_breed=ga.scheme == "steady_state",
            selection=selection.SELECTIONS.index(ga.selection),
            tournament_size=ga.tournament_size or 0,
            wheel_by_odds=spec.problem.wheel_by_odds,
            crossover=CROSSOVERS.index(ga.crossover),
            crossover_rate=float(ga.crossover_rate or 0),
            mutation=MUTATIONS.index(ga.mutation),
            mutation_rate=float(ga.mutation_rate or 0),
            must_change=ga.mutation == "one_gene" or len(genome.code) > 0,
            alleles=genome.alleles,
            old_genes=np.empty((size, genome.gene_width), np.uint8),
            old_merit=np.empty(size),
            old_fitness=np.empty(size),
            wheel=np.empty(size),
            order=np.empty(size, np.uint32),
            parents=np.empty(size + 1, np.uint32),
            touched=np.zeros(size, np.bool_),
            noise=noise_scratch(3 * max(size, BATCH)),
        )


@inlined
def _keep_fittest(plan: Plan, state: State) -> None:
    """Move the population into the plan's `old` arrays, and bring the fittest back."""
    copy(state.genes, plan.old_genes)
    copy(state.merit, plan.old_merit)
    copy(state.fitness, plan.old_fitness)
    if plan.kept > 1:
        selection.rank(plan.old_merit, plan.order, plan.parents)
    else:
        plan.order[0] = state.progress[0].best_index
    for row in range(plan.kept):
        copy(plan.old_genes[plan.order[row]], state.genes[row])
        state.merit[row] = plan.old_merit[plan.order[row]]
        state.fitness[row] = plan.old_fitness[plan.order[row]]


@inlined
def _choose_parents(plan: Plan, rng: Array, merit: Array, parents: Array) -> None:
    wheel = plan.wheel[: len(merit)]
    if plan.selection == selection.TOURNAMENT:
        selection.hold_tournaments(rng, plan.noise, merit, plan.tournament_size, parents)
    elif plan.selection == selection.UNIFORM:
        selection.draw_couples(rng, len(merit), parents)
    else:
        if plan.selection == selection.ROULETTE:
            selection.weigh_by_merit(merit, plan.wheel_by_odds, wheel)
        else:
            selection.rank(merit, plan.order, plan.parents)
            selection.weigh_by_rank(plan.order, wheel)
        selection.spin(rng, wheel, parents)


@inlined
def _gather_untouched(plan: Plan, state: State, notebook: Notebook) -> int:
    """Move survivors that mutation missed to the front, and return where they end."""
    genes, end = view(state.genes, np.uint64), plan.elite
    for row in range(plan.elite, plan.kept):
        if not plan.touched[row]:
            for word in range(genes.shape[1]):
                genes[end, word], genes[row, word] = genes[row, word], genes[end, word]
            state.merit[end], state.fitness[end] = state.merit[row], state.fitness[row]
            if len(notebook.births):
                swap(notebook.births, end, row)
            end += 1
        plan.touched[row] = False
    return end


@inlined
def _mutate_rows(plan: Plan, state: State, end: int) -> None:
    genes, touched = state.genes[plan.elite : end], plan.touched[plan.elite : end]
    kind, rate = plan.mutation, plan.mutation_rate
    mutate(state.rng, plan.noise, kind, rate, plan.alleles, plan.must_change, genes, touched)


@apart
def _note_survivors(notebook: Notebook, genes: ByteRows, fittest: Indices) -> None:
    for row in range(len(fittest)):
        note(notebook.births, row, KEPT, fittest[row], 0)
    copy(genes[: len(fittest)], notebook.genes)


@apart
def _note_children(notebook: Notebook, plan: Plan, rng: Rng, parents: Indices) -> None:
    """Rehearse the crossing to come, on parents that have not mutated.

    A child that then turns out differently has a mutation: its own, or one of a survivor.
    """
    births, genes, kept, length = notebook.births, notebook.genes, plan.kept, len(plan.alleles)
    notebook.rng[0] = rng[0]
    pool = genes[:kept] if plan.only_kept_breed else plan.old_genes
    kind, rate = plan.crossover, plan.crossover_rate
    cross(notebook.rng, plan.noise, kind, rate, length, pool, parents, genes[kept:])
    for child in range(len(births) - kept):
        parent, mate = parents[child], parents[child ^ 1]
        if plan.only_kept_breed:
            parent, mate = births[parent, PARENT], births[mate, PARENT]
        if parent != mate and was_crossed(plan.noise, child // 2, length):
            note(births, kept + child, CROSSED, parent, mate)
        else:
            note(births, kept + child, COPIED, parent, 0)


@apart
def breed(plan: Plan, state: State, notebook: Notebook) -> int:
    """Replace the population by its successor. Return how many rows need no new score.

    Mutation falls on the survivors outside the elite or, where there are none, on the children.
    Survivors mutate before they breed, which lets two changes meet before selection sees either.
    """
    _keep_fittest(plan, state)
    rng, genes, kept, size = state.rng, state.genes, plan.kept, len(state.genes)
    if len(notebook.births):
        _note_survivors(notebook, genes, plan.order[:kept])
    if kept > plan.elite:
        _mutate_rows(plan, state, kept)
    pool, merit = plan.old_genes, plan.old_merit
    if plan.only_kept_breed:
        pool, merit = genes[:kept], state.merit[:kept]
    parents, length = plan.parents[: (size - kept + 1) // 2 * 2], len(plan.alleles)
    _choose_parents(plan, rng, merit, parents)
    if len(notebook.births):
        _note_children(notebook, plan, rng, parents)
    cross(rng, plan.noise, plan.crossover, plan.crossover_rate, length, pool, parents, genes[kept:])
    if kept == plan.elite:
        _mutate_rows(plan, state, size)
    if len(notebook.births):
        note_changes(notebook.births, MUTATED, notebook.genes, genes)
    return _gather_untouched(plan, state, notebook)
