"""The heart of genepool: one pure function from a state to the generations that follow it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.breeding import Plan
from engine.jit import Array, entry
from engine.loop import Course, evolve
from engine.spec import Spec
from engine.state import State
from engine.statistics import STATISTICS
from engine.stopping import Rules
from engine.twins import Sieve


class Generations(NamedTuple):
    statistics: Array  # a STATISTICS record a generation
    letters: Array  # generation, individual, position
    fitness: Array  # generation, individual


@cache
def loop_for(problem_type: str) -> Callable[..., int]:
    return entry(evolve, problem_type)


def _course(spec: Spec, state: State) -> Course:
    genome = spec.problem.genome
    starting = state.generations == 0 and spec.ga.initial_population
    given = np.zeros((len(spec.initial_letters) if starting else 0, genome.letter_width), np.uint8)
    if starting:
        given[:, : genome.length] = spec.initial_letters
    return Course(genome.code, genome.length, given, spec.ga.local_search, spec.ga.restart_after)


def advance(spec: Spec, state: State, generations: int) -> tuple[State, Generations]:
    """Make up to `generations` more. The history is the same however it is cut into calls."""
    problem, size = spec.problem, spec.ga.population_size
    state = State(*(part.copy() for part in state))
    statistics = np.empty(generations, STATISTICS)
    letters = np.empty((generations, size, problem.genome.letter_width), np.uint8)
    fitness = np.empty((generations, size))
    made = loop_for(problem.type)(
        problem.tables(),
        _course(spec, state),
        Plan.of(spec),
        Rules.of(spec),
        Sieve.for_rows(size),
        state,
        statistics,
        letters,
        fitness,
    )
    return state, Generations(statistics[:made], letters[:made], fitness[:made])
