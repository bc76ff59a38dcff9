"""The one compiled loop: ask, score, tell. It is compiled for each problem, around its hooks.

The stages here breed genomes of bytes. A problem's `Strategy` can bring others.
"""

from typing import Annotated, Any, NamedTuple

import numba
import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, FloatRows, FloatStack, Ints, copy, records
from genepool.engine.births import (
    BEST,
    IMPROVED,
    MAKING,
    NO_NOTEBOOK,
    Notebook,
    note_changes,
    note_founders,
    note_likeness,
)
from genepool.engine.duplicates import Duplicates, find_duplicates
from genepool.engine.genome import express, inherit
from genepool.engine.jit import Array, hook, inlined
from genepool.engine.operators.breeding import Plan, breed
from genepool.engine.operators.mutation import randomise
from genepool.engine.problem import improve, judge, score
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.engine.statistics import STATISTICS, summarise
from genepool.engine.stopping import GOING, Rules, reason_to_stop
from genepool.engine.units import apart


class LoopSettings(NamedTuple):
    """What happens to a population besides breeding."""

    code: Bytes  # the genome's
    length: int
    given: ByteRows  # the letters of `initial_population`
    local_search: bool
    restart_after: int
    pause_at: int  # which of this call's generations is only asked for, for workers to score
    notebook: Notebook

    @classmethod
    def of(cls, spec: Spec, state: State, pause_at: int) -> "LoopSettings":
        genome, ga = spec.problem.genome, spec.ga
        starting = state.generations == 0 and ga.initial_population
        given = np.zeros((len(starting or ()), genome.letter_width), np.uint8)
        if starting:
            given[:, : genome.length] = spec.initial_letters
        notebook = NO_NOTEBOOK
        if spec.births:
            notebook = Notebook.for_rows(spec.births, genome.gene_width, genome.letter_width)
        restart_after = ga.restart_after or 0
        return cls(
            genome.code, genome.length, given, ga.local_search, restart_after, pause_at, notebook
        )


class Generations(NamedTuple):
    """Only the first `sizes[g]` individuals of generation g exist. The rest is unwritten memory."""

    statistics: Annotated[Array, records(STATISTICS)]  # a STATISTICS record a generation
    letters: Annotated[Array, numba.uint8[:, :, ::1]]  # generation, individual, position
    fitness: FloatRows  # generation, individual
    results: FloatStack  # generation, individual, and a column for each objective and constraint
    sizes: Ints
    births: Annotated[Array, numba.uint32[:, :, ::1]]  # it has no individuals without lineage

    @classmethod
    def room_for(cls, spec: Spec, generations: int) -> "Generations":
        problem, shape = spec.problem, (generations, spec.ga.population_size)
        return cls(
            np.empty(generations, STATISTICS),
            np.empty((*shape, problem.genome.letter_width), np.uint8),
            np.empty(shape),
            np.empty((*shape, problem.result_columns)),
            np.empty(generations, np.int64),
            np.empty((generations, spec.births, 3), np.uint32),
        )


@inlined
def _starts_afresh(settings: LoopSettings, progress: Any) -> bool:
    idle = progress.generations - 1 - progress.restart_generation
    return bool(progress.generations == 0 or 0 < settings.restart_after <= idle)


@apart
def _note_outcome(
    settings: LoopSettings, old_genes: ByteRows, genes: ByteRows, letters: ByteRows, fresh: bool
) -> None:
    """`letters` have been through local search, and `genes` have not."""
    births, scratch = settings.notebook.births, settings.notebook.letters
    express(settings.code, settings.length, genes, scratch)
    note_changes(births, IMPROVED, scratch, letters)
    if not fresh:
        express(settings.code, settings.length, old_genes, scratch)
        note_likeness(births, scratch, letters)


@hook
def ask(
    plan: Plan, tables: Any, settings: LoopSettings, state: State, letters: Array
) -> tuple[int, int]:
    """Put the next population in `letters`. Return how many rows have a score, and are used."""
    progress, genes, code, length = state.progress[0], state.genes, settings.code, settings.length
    fresh = _starts_afresh(settings, progress)
    if fresh:
        randomise(state.rng, plan.alleles, genes)
        known, fixed = 0, len(settings.given) if progress.generations == 0 else 0
        inherit(code, length, settings.given[:fixed], genes[:fixed])
        note_founders(settings.notebook.births, fixed)
    else:
        known = fixed = breed(plan, state, settings.notebook)
    express(code, length, genes, letters)
    if settings.local_search:
        progress.evaluations += improve(tables, letters[fixed:], state.rng, fresh)
    if len(settings.notebook.births):
        _note_outcome(settings, plan.old_genes, genes, letters, fresh)
    if settings.local_search:
        inherit(code, length, letters[fixed:], genes[fixed:])
    return known, len(letters)


@hook
def measure(
    plan: Plan, tables: Any, letters: Array, known: int, fitness: Array, results: Array
) -> None:
    score(tables, letters[known:], fitness[known:])


@hook
def tell(
    plan: Plan,
    tables: Any,
    settings: LoopSettings,
    state: State,
    letters: Array,
    known: int,
    results: Array,
    row: Any,
) -> int:
    """Take in the scores and describe them in `row`. Return the last generation with progress."""
    progress = state.progress[0]
    progress.evaluations += len(letters) - known
    judge(tables, letters, state.fitness, state.merit, known)
    summarise(state.fitness, state.merit, row)
    row.generation, row.evaluations = progress.generations, progress.evaluations
    merit = state.merit[row.best_index]
    row.improved = row.generation == 0 or merit > progress.best_merit
    if row.improved:
        progress.best_generation, progress.best_merit = row.generation, merit
        state.best_fitness[0] = row.best_fitness
        copy(state.genes[row.best_index], state.best_genes)
        copy(letters[row.best_index], state.best_letters)
    if _starts_afresh(settings, progress) or merit > progress.restart_merit:
        progress.restart_generation, progress.restart_merit = row.generation, merit
    if len(settings.notebook.births):
        settings.notebook.births[row.best_index, MAKING] |= BEST
    progress.best_index = row.best_index
    progress.generations += 1
    return int(progress.best_generation)


def evolve(
    tables: Any,
    settings: LoopSettings,
    plan: Any,
    rules: Rules,
    duplicates: Duplicates,
    state: State,
    history: Generations,
) -> int:
    """Fill `history` with generations, or stop sooner. Return how many were made."""
    progress, fitness, made = state.progress[0], state.fitness, 0
    while made < len(history.statistics) and progress.stop == GOING:
        letters, results, row = (
            history.letters[made],
            history.results[made],
            history.statistics[made],
        )
        known, size = ask(plan, tables, settings, state, letters)
        if made == settings.pause_at:
            break
        letters, history.sizes[made] = letters[:size], size
        measure(plan, tables, letters, known, fitness, results)
        last_progress = tell(plan, tables, settings, state, letters, known, results, row)
        copy(fitness[:size], history.fitness[made])
        copy(settings.notebook.births, history.births[made])
        row.distinct = find_duplicates(letters, duplicates)
        if progress.stop == GOING:
            progress.stop = reason_to_stop(rules, row, last_progress)
        made += 1
    return made
