"""Local search for expressions: keep the end of one, and refit the slots before it."""

import math

from genepool.engine.arrays import ByteRows, IntRows
from genepool.engine.jit import Array, implements, kernel
from genepool.engine.problem import improve
from genepool.engine.problems.expression.refit import refit
from genepool.engine.problems.expression.remainder import miss, take, whole_target
from genepool.engine.problems.expression.restating import slots_restate
from genepool.engine.problems.expression.slots import (
    copy_slots,
    is_sign,
    read_slots,
    reverse_terms,
    write_slots,
)
from genepool.engine.problems.expression.tables import NUMBER, OPERATOR, ExpressionTables
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart

TRIES = 48


@kernel
def _is_reversed(tables: ExpressionTables) -> bool:
    """The largest term is fitted first. It must also be written first if "+" is not allowed."""
    return tables.numerator > 0 and not tables.left_to_right


@apart
def _refit_before(tables: ExpressionTables, rng: Rng, slots: IntRows, cut: int) -> float:
    """Choose the slots before `cut` anew. Return the expression's miss."""
    left, reversed_, first_term = whole_target(tables), _is_reversed(tables), True
    for at in range(len(slots) - 1, -1, -1):
        if at < cut:
            if left.weight == 0:
                return math.inf
            leads = first_term if reversed_ else at == 0
            slots[at, OPERATOR], slots[at, NUMBER] = refit(tables, rng, slots, at, left, leads)
        left = take(left, slots[at, OPERATOR], slots[at, NUMBER], tables.left_to_right)
        first_term &= not is_sign(slots[at, OPERATOR])
    return miss(left)


@kernel
def _climb(tables: ExpressionTables, rng: Array, slots: Array) -> int:
    """Keep each refit that comes closer. Return how many expressions were scored."""
    trial, best, scored = tables.trial[: len(slots)], math.inf, 0
    while scored < TRIES and best > 0:
        copy_slots(slots, trial)
        cut = 1 + below(rng, len(slots)) if scored else 0
        distance = _refit_before(tables, rng, trial, cut)
        banned = distance == 0 and tables.bans_restating and slots_restate(tables, trial)
        if distance < best and not banned:
            best = distance
            copy_slots(trial, slots)
        scored += 1
    return scored


@implements(improve, ExpressionTables)
@apart
def improve_expressions(tables: ExpressionTables, letters: ByteRows, rng: Rng, fresh: bool) -> int:
    scored = 0
    for row in range(len(letters)):
        widen = below(rng, 2 if fresh else 8) == 0
        slots = tables.slots[: read_slots(tables, letters[row], rng, widen)]
        if _is_reversed(tables):
            reverse_terms(slots, tables.trial)
        scored += _climb(tables, rng, slots)
        if _is_reversed(tables):
            reverse_terms(slots, tables.trial)
        write_slots(tables, slots, letters[row])
    return scored
