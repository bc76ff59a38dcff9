"""One individual's local search: annealing on a sample of the rows, by standards of its own."""

import math
from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import FloatRows, record
from genepool.engine.formulas.elementary import log
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression import mutation
from genepool.engine.problems.regression.drawing import chance, pick
from genepool.engine.problems.regression.fitting import fit, least_error
from genepool.engine.problems.regression.guidance import extend, prune, steer
from genepool.engine.problems.regression.mending import mend, remember_parent
from genepool.engine.problems.regression.mutation import MUTATIONS, NUMBER, cross, mutate
from genepool.engine.problems.regression.poles import is_bounded
from genepool.engine.problems.regression.tidying import tidy
from genepool.engine.problems.regression.workspace import Formula, Formulas, Work
from genepool.engine.rng import Rng, uniform
from genepool.engine.units import apart

CLIMBER = np.dtype(
    [
        *((name, np.int64) for name in ("first", "blocks", "weighting")),  # its sample of rows
        *((name, np.int64) for name in ("most_size", "most_features")),
        ("is_careful", np.int64),  # it shuns poles, which others may pass by on their way
        *((name, np.float64) for name in ("pressure", "temperature", "cost", "least_cost")),
        ("idle", np.int64),  # moves tried since its cost fell clearly
    ]
)

CURRENT, CHILD, SPARE, BEST = range(4)  # the scratch formulas
EXTEND, STEER, CROSS = range(MUTATIONS, MUTATIONS + 3)


_SHARES = {
    EXTEND: 16,
    STEER: 6,
    CROSS: 2,
    mutation.VARY: 8,
    mutation.SCALE_SUM: 3,
    mutation.REMOVE_FACTOR: 5,
    mutation.SWAP_BASE: 3,
    mutation.ADD_TERM: 4,
    mutation.DROP_TERM: 4,
    mutation.ADD_FEATURE: 14,
    mutation.SUBSTITUTE: 10,
    mutation.WRAP: 8,
    mutation.FUNCTION: 6,
    mutation.LINK: 1,
    mutation.NUMBER: 6,
    mutation.UNFOLD: 2,
    mutation.DISTRIBUTE: 3,
    mutation.NEST: 6,
    mutation.DIVIDE: 3,
}
_MOVES = np.repeat([*_SHARES], [*_SHARES.values()])


@kernel
def any_move(rng: Array) -> int:
    return int(_MOVES[pick(rng, len(_MOVES))])


@apart
def change(f: Formula, w: Work, blocks: FloatRows, rng: Rng, kind: int, donor: Formula) -> bool:
    """Make one move, and tidy up. False if nothing came of it."""
    w.steps += 200
    if kind == EXTEND:
        changed = extend(f, w, blocks, rng)
    elif kind == STEER:
        changed = steer(f, w, blocks, rng, f.terms - 1 if chance(rng, 0.3) else pick(rng, f.terms))
    elif kind == CROSS:
        cross(f, w, rng, donor)
        changed = True
    else:
        changed = mutate(f, w, rng, kind)
    return changed and tidy(f, w)


@apart
def _cost(
    f: Formula, w: Work, blocks: FloatRows, climber: Annotated[Any, record(CLIMBER)], to_beat: float
) -> float:
    cost = fit(f, w, blocks, climber.most_size, to_beat)
    if cost < to_beat and climber.is_careful and w.error > 1e4 * least_error(w):
        return cost if is_bounded(f, w, w.error) else math.inf
    return cost


@apart
def climb(
    climber: Annotated[Any, record(CLIMBER)],
    w: Work,
    blocks: FloatRows,
    rng: Rng,
    scratch: Formulas,
    donor: Formula,
    steps: int,
) -> bool:
    """Move `scratch[CURRENT]` on for so many steps. True if `scratch[BEST]` is a new best."""
    child, spare, improved, end = scratch[CHILD], scratch[SPARE], False, w.steps + steps
    remember_parent(scratch[CURRENT], w, blocks)
    while True:
        climber.idle += 1 + (w.end - w.first) // 4
        scratch[CHILD] = scratch[CURRENT]
        to_beat = climber.cost - climber.temperature * log(1.0 - uniform(rng))
        cost = math.inf
        kind = any_move(rng)
        if change(child, w, blocks, rng, kind, donor):
            mends = kind != NUMBER and kind != EXTEND and chance(rng, 0.5)
            if not (mends and mend(child, w, blocks)) or tidy(child, w):
                cost = _cost(child, w, blocks, climber, to_beat)
        if to_beat <= cost < math.inf and chance(rng, 0.5):  # it may only need a second move
            kind = STEER if chance(rng, 0.5) else any_move(rng)
            if change(child, w, blocks, rng, kind, donor):
                cost = _cost(child, w, blocks, climber, to_beat)
        if cost < to_beat and abs(cost - climber.cost) > 1e-3:
            while w.steps < w.most_steps:
                scratch[SPARE] = child
                if not (prune(spare, w, blocks) and tidy(spare, w)):
                    break
                shorter = _cost(spare, w, blocks, climber, cost)
                if not shorter < cost:
                    break
                scratch[CHILD], cost = spare, shorter
            scratch[CURRENT], climber.cost = child, cost
            remember_parent(child, w, blocks)
            if cost < climber.least_cost - 0.1:
                climber.idle *= cost > climber.least_cost - 1.0
                scratch[BEST], climber.least_cost, improved = child, cost, True
        if w.steps >= end:
            return improved
