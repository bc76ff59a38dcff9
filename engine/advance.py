"""The heart of genepool: one pure function from a state to the generations that follow it.

When workers score, a generation is cut in two, as `ask` and `tell`.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from genepool.engine.duplicates import Duplicates
from genepool.engine.jit import Array
from genepool.engine.loop import Generations, LoopSettings, evolve
from genepool.engine.problem import Problem
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.engine.stopping import Rules
from genepool.engine.units import entry

_NO_RESULTS = np.empty((0, 0))


@cache
def loop_for(kind: type[Problem]) -> Callable[..., int]:
    plan = kind.strategy_class().plan_class
    return entry(evolve, kind.type, tables=kind.tables_class(), plan=plan)


def _evolve(
    spec: Spec, state: State, generations: int, reported: Array = _NO_RESULTS, pause_at: int = -1
) -> tuple[State, Generations]:
    problem = spec.problem
    state = State(*(part.copy() for part in state))
    history = Generations.room_for(spec, generations)
    made = loop_for(type(problem))(
        problem.tables(),
        LoopSettings.of(spec, state, pause_at),
        problem.strategy.plan(spec, state, reported),
        Rules.of(spec),
        Duplicates.for_rows(spec.ga.population_size),
        state,
        history,
    )
    return state, Generations(*(part[:made] for part in history))


def advance(spec: Spec, state: State, generations: int) -> tuple[State, Generations]:
    """Make up to `generations` more. The history is the same however it is cut into calls."""
    if spec.problem.scored_outside:
        raise ValueError("Workers score this problem, so it advances by ask and tell.")
    return _evolve(spec, state, generations)


def _require_workers(spec: Spec) -> None:
    if not spec.problem.scored_outside:
        raise ValueError("The server scores this problem, so there is nothing to ask or tell.")


def ask(spec: Spec, state: State) -> tuple[State, Array]:
    """The letters of the rows that workers must score. Asking again gives the same ones."""
    _require_workers(spec)
    if not state.is_asked:
        state, _ = _evolve(spec, state, 1, pause_at=0)
    return state, state.genes[spec.problem.strategy.handed(spec, state)]


def tell(spec: Spec, state: State, reported: Array) -> tuple[State, Generations]:
    """Finish the generation that was asked for and, unless the run stops, ask for the next.

    `reported` has a row for each that `ask` gave: the objectives without a formula, and then the
    constraints without one. A row with a number that is not finite is a failure.
    """
    _require_workers(spec)
    shape = len(spec.problem.strategy.handed(spec, state)), sum(spec.problem.reported)
    if not state.is_asked:
        raise ValueError("No generation is waiting for results.")
    if np.shape(reported) != shape and (shape[0] or np.size(reported)):
        raise ValueError(f"The results must have the shape {shape}, not {np.shape(reported)}.")
    reported = np.array(reported, np.float64, order="C").reshape(shape)
    return _evolve(spec, state, 2, reported, pause_at=1)
