"""A spec's search in the form that kernels read: its options, its memory, and room to work in.

A row of `costs` is a candidate's violation, and then its objectives signed so that less is better.
All of it is infinite for one that failed.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np

from genepool.engine.arrays import (
    FloatRows,
    Floats,
    FloatStack,
    IndexRows,
    Indices,
    Ints,
    Words,
    record,
    records,
)
from genepool.engine.jit import Array
from genepool.engine.operators import orders, selection, variation
from genepool.engine.problems.custom import Custom, effort
from genepool.engine.problems.custom.search import memory
from genepool.engine.space import Space
from genepool.engine.spec import Spec
from genepool.engine.state import State

CMA, POOL, ANNEALING = range(3)


class Options(NamedTuple):
    """Kernels get these as one record, which is far quicker to compile and to pass."""

    method: int
    tuned: bool
    noisy: bool
    outside: bool
    budget: int
    max_evaluations: int
    target: float  # as a cost
    points: int  # of a space that has a bit for each, or else 0
    tries: int
    proposals: int
    least_size: int
    most_size: int
    kept: int  # how many of the pool compete with their children
    restart_after: int
    selection: int
    tournament_size: int
    crossover: int
    crossover_rate: float
    per_gene: bool
    mutation_rate: float
    move: int

    @classmethod
    def of(cls, spec: Spec, problem: Custom) -> "Options":
        ga, size, tuned = spec.ga, spec.ga.population_size, spec.preset == "tuned"
        anneals = tuned and problem.suits_annealing
        target, checks = spec.stop.target_fitness, problem.formulas.check_steps
        kept = size - ga.kill_off if ga.kill_off else size if ga.elitism is None else ga.elitism
        return cls(
            method=CMA if memory.uses_cma(spec, problem) else ANNEALING if anneals else POOL,
            tuned=tuned,
            noisy=problem.noisy,
            outside=problem.scored_outside,
            budget=memory.budget_of(spec),
            max_evaluations=spec.stop.max_evaluations or 2**63 - 1,
            target=-math.inf if target is None else target * problem.signs[0],
            points=memory.exact_points(spec, problem),
            tries=effort.tries(problem.codec, checks),
            proposals=effort.proposals(problem.codec, checks),
            least_size=ga.min_population_size or ga.kill_off or size,
            most_size=size,
            kept=kept,
            restart_after=ga.restart_after or 0,
            selection=selection.SELECTIONS.index(ga.selection or "tournament"),
            tournament_size=ga.tournament_size or (2 if tuned else 1),
            crossover=variation.CROSSOVERS.index(ga.crossover or "simulated_binary"),
            crossover_rate=0.9 if ga.crossover_rate is None else ga.crossover_rate,
            per_gene=ga.mutation != "one_gene",
            mutation_rate=1 / max(problem.codec.length, 2) if tuned else ga.mutation_rate or 0.0,
            move=orders.MOVES.index(move) if (move := ga.permutation_mutation) else orders.ANY_MOVE,
        )


_OPTIONS = np.dtype(list(Options.__annotations__.items()), align=True)
OptionsRecord = Annotated[Any, record(_OPTIONS)]


class Sorter(NamedTuple):
    keys: FloatRows  # three rows of floats
    order: Indices
    spare: IndexRows  # two rows of indices


class Cma(NamedTuple):
    numbers: Ints  # which genes it moves
    vectors: FloatRows
    matrices: FloatStack  # the covariance and its Cholesky factor, unless only variances are learnt
    samples: FloatRows  # each row's numbers as drawn, on their unit intervals
    template: Floats  # the genome that gives the other genes
    work: FloatRows


class Model(NamedTuple):
    points: FloatRows  # the latest: their numbers on the unit intervals, and their cost
    equations: FloatRows
    work: FloatRows


class Pool(NamedTuple):
    genes: FloatRows  # the best first
    costs: FloatRows
    old_genes: FloatRows


class Front(NamedTuple):
    costs: FloatRows  # without the violation
    shadows: FloatRows  # the costs of those that were thinned out
    scales: Floats


class Search(NamedTuple):
    options: Annotated[Array, records(_OPTIONS)]
    counters: Annotated[Array, records(memory.COUNTERS)]
    space: Space
    signs: Floats
    best: Floats  # its costs
    seen: Words
    handed: Floats  # for each row, whether it is to be scored
    reported_columns: Ints
    reported: FloatRows
    costs: FloatRows  # of the generation, with room for the pool's after them
    anchor: Floats  # where the walk that repairs fall back on has got to
    trial: Floats  # a genome to spare
    sorter: Sorter
    cma: Cma
    model: Model
    pool: Pool
    front: Front

    @classmethod
    def of(cls, spec: Spec, problem: Custom, state: State, reported: Array) -> "Search":
        parts = memory.parts_of(spec, problem, state.memory)
        size, genes, numbers = spec.ga.population_size, problem.codec.length, problem.numbers
        terms = effort.model_terms(numbers) + 1 if spec.ga.local_search else 0
        rows = max(2 * size, len(parts["points"]))
        return cls(
            options=np.array([Options.of(spec, problem)], _OPTIONS),
            counters=parts["counters"].view(memory.COUNTERS),
            space=problem.space,
            signs=problem.signs,
            best=parts["best"],
            seen=parts["seen"].view(np.uint64),
            handed=parts["handed"],
            reported_columns=problem.reported_columns,
            reported=reported,
            costs=np.empty((2 * size, 1 + len(problem.objectives))),
            anchor=parts["anchor"],
            trial=np.zeros(genes),
            sorter=Sorter(
                np.empty((3, rows)), np.empty(rows, np.uint32), np.empty((2, rows), np.uint32)
            ),
            cma=Cma(
                problem.number_places,
                parts["vectors"],
                parts["matrices"],
                parts["samples"],
                parts["template"],
                np.empty((5, numbers)),
            ),
            model=Model(parts["points"], np.empty((terms, terms)), np.empty((7, terms))),
            pool=Pool(parts["pool_genes"], parts["pool_costs"], np.empty_like(parts["pool_genes"])),
            front=Front(parts["front_costs"], parts["shadows"], np.empty(len(problem.objectives))),
        )
