"""What a search over variables remembers. Its size is fixed by the spec, and never grows."""

import math
from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import record
from genepool.engine.jit import Array
from genepool.engine.problems.custom import Custom, effort
from genepool.engine.spec import Spec

_COUNTS = (
    "asked",  # rows of a generation that waits for its results; `State` knows that it is first
    "size",  # of the next generation
    "feasible_known",  # whether a candidate has kept to the constraints that have formulas
    "has_anchor",
    "barren",  # generations in a row without a new candidate that did
    "last_progress",  # the generation that last changed the best or the front
    "seen",  # points in the filter
    "cursor",  # in a small space, all points before this one are used
    "members",  # of the pool
    "front",
    "shadows",
    "rival",  # the member whose turn it is to be thinned out
    "points",  # that the quadratic model has been given
    "model_wins",  # generations in a row whose best was the model's child
    "phase",
    "age",  # generations since the phase began, or the pool was drawn
    "idle",  # generations since it last made progress
    "flat",  # generations in a row whose results hardly differ
    "large_size",  # of the last restart with a large population
    "balance",  # evaluations of such restarts, less those of the small ones
    "is_small",  # whether this descent is one of those
    "failed_sweeps",
    "sweep_due",  # whether the best has changed since the last sweep
    "swept",  # changes that sweeps have tried
)
# The last two are the best of this descent, or of this pool.
_AMOUNTS = ("sigma", "temperature", "local_violation", "local_cost")
COUNTERS = np.dtype([(n, np.int64) for n in _COUNTS] + [(n, np.float64) for n in _AMOUNTS])
Counters = Annotated[Any, record(COUNTERS)]

_BITS_A_POINT = 16
_LEAST_BITS = 2**17
_MOST_SHADOWS = 2000


def budget_of(spec: Spec) -> int:
    return spec.stop.max_evaluations or spec.problem.budget(spec.ga.local_search)


def exact_points(spec: Spec, problem: Custom) -> int:
    """The size of a space that is small enough to have a bit for each point, or else 0."""
    most = min(max(_BITS_A_POINT * budget_of(spec), _LEAST_BITS), effort.MOST_BITS)
    return int(problem.codec.points) if problem.codec.points <= most and not problem.noisy else 0


def _seen_words(spec: Spec, problem: Custom) -> int:
    if problem.noisy:
        return 0
    bits = min(max(_BITS_A_POINT * budget_of(spec), 2**14), effort.MOST_BITS)
    if not problem.scored_outside and not problem.space["levels"].all():
        bits = min(bits, _LEAST_BITS)  # a formula of real numbers is cheaper to work out again
    return -(-(exact_points(spec, problem) or bits) // 64)


def uses_cma(spec: Spec, problem: Custom) -> bool:
    return spec.preset == "tuned" and problem.suits_cma


def model_points(numbers: int) -> int:
    return 2 * effort.model_terms(numbers) + 4


def front_shape(spec: Spec, problem: Custom) -> tuple[int, int]:
    """The best, and then the front. Each row is a genome and its results."""
    most = min(effort.FRONT_SIZE + 1, spec.stop.max_evaluations or 2**63)
    rows = most if len(problem.objectives) > 1 else 0
    return 1 + rows, problem.codec.length + problem.result_columns


def _shapes(spec: Spec, problem: Custom) -> dict[str, tuple[int, ...]]:
    size, genes, objectives = spec.ga.population_size, problem.codec.length, len(problem.objectives)
    numbers = problem.numbers if uses_cma(spec, problem) else 0
    correlated = numbers if numbers <= effort.MOST_CORRELATED else 0
    pool, front = 0 if numbers else size, front_shape(spec, problem)[0] - 1
    beyond_front = (spec.stop.max_evaluations or 2**63) - effort.FRONT_SIZE
    return {
        "counters": (COUNTERS.itemsize // 8,),
        "best": (1 + objectives,),
        "handed": (size,),
        "seen": (_seen_words(spec, problem),),
        "vectors": (5, numbers),
        "matrices": (2, correlated, correlated),
        "samples": (size, numbers),
        "anchor": (genes,),
        "template": (genes,),
        "points": (model_points(numbers) if spec.ga.local_search else 0, numbers + 1),
        "pool_genes": (pool, genes),
        "pool_costs": (pool, 1 + objectives),
        "front_costs": (front, objectives),
        "shadows": (
            min(beyond_front, _MOST_SHADOWS) if front > effort.FRONT_SIZE else 0,
            objectives,
        ),
    }


def _layout(spec: Spec, problem: Custom) -> dict[str, tuple[slice, tuple[int, ...]]]:
    """Where each part lies. Every round of a worker needs it, so the latest is kept."""
    key = spec.preset, spec.ga.population_size, spec.ga.local_search, spec.stop.max_evaluations
    if (layout := problem.latest_layout.get(key)) is None:
        layout, start = {}, 0
        for name, shape in _shapes(spec, problem).items():
            layout[name] = slice(start, start := start + math.prod(shape)), shape
        problem.latest_layout.clear()
        problem.latest_layout[key] = layout
    return layout


def memory_size(spec: Spec, problem: Custom) -> int:
    place, _ = next(reversed(_layout(spec, problem).values()))
    return int(place.stop)


def parts_of(spec: Spec, problem: Custom, memory: Array) -> dict[str, Any]:
    """Views of a state's `memory`, by name."""
    layout = _layout(spec, problem)
    return {name: memory[place].reshape(shape) for name, (place, shape) in layout.items()}


def handed_rows(spec: Spec, problem: Custom, memory: Array) -> Array:
    """Which rows of the generation that was asked for are for workers."""
    asked = memory[:1].view(np.int64)[0]
    return memory[_layout(spec, problem)["handed"][0]][:asked].nonzero()[0]
