"""The one compiled loop. It is compiled once for each problem, around that problem's hooks."""

from typing import Any, NamedTuple

from engine.breeding import Plan, breed
from engine.genome import copy_row, express, inherit
from engine.jit import Array, inlined
from engine.mutation import randomise
from engine.problems.base import improve, score
from engine.state import State
from engine.statistics import summarise
from engine.stopping import GOING, Rules, reason_to_stop
from engine.twins import Sieve, find_twins


class Course(NamedTuple):
    """What happens to a population besides breeding."""

    code: Array
    length: int
    given: Array  # the letters of `initial_population`
    local_search: bool
    restart_after: int


@inlined
def _note_progress(state: State, letters: Array, row: Any, fresh: bool) -> None:
    progress = state.progress[0]
    row.generation, row.evaluations = progress.generations, progress.evaluations
    row.improved = row.generation == 0 or row.best_fitness > progress.best_fitness
    if row.improved:
        progress.best_generation, progress.best_fitness = row.generation, row.best_fitness
        copy_row(state.genes, row.best_index, state.best_genes, 0)
        copy_row(letters, row.best_index, state.best_letters, 0)
    if fresh or row.best_fitness > progress.epoch_fitness:
        progress.epoch_generation, progress.epoch_fitness = row.generation, row.best_fitness
    progress.leader = row.best_index
    progress.generations += 1


def evolve(
    tables: Any,
    course: Course,
    plan: Plan,
    rules: Rules,
    sieve: Sieve,
    state: State,
    statistics: Array,
    all_letters: Array,
    all_fitness: Array,
) -> int:
    """Make a generation for each row of `statistics`, or stop sooner. Return how many were made."""
    progress, genes, fitness = state.progress[0], state.genes, state.fitness
    code, length, made = course.code, course.length, 0
    while made < len(statistics) and progress.stop == GOING:
        letters, row = all_letters[made], statistics[made]
        idle = progress.generations - 1 - progress.epoch_generation
        fresh = progress.generations == 0 or 0 < course.restart_after <= idle
        if fresh:
            randomise(state.rng, plan.alleles, genes)
            scored, settled = 0, len(course.given) if progress.generations == 0 else 0
            inherit(code, length, course.given[:settled], genes[:settled])
        else:
            scored = settled = breed(plan, state)
        express(code, length, genes, letters)
        if course.local_search:
            progress.evaluations += improve(tables, letters[settled:], state.rng, fresh)
            inherit(code, length, letters[settled:], genes[settled:])
        score(tables, letters[scored:], fitness[scored:])
        progress.evaluations += len(genes) - scored

        for index in range(len(fitness)):
            all_fitness[made, index] = fitness[index]
        summarise(fitness, row)
        row.distinct = find_twins(letters, sieve)
        _note_progress(state, letters, row, fresh)
        progress.stop = reason_to_stop(rules, row, progress.best_generation)
        made += 1
    return made
