"""The feasible candidates that nothing evaluated beats on every objective.

One that is thinned out leaves its costs as a shadow, which goes on barring what it beats. When
shadows run out of room two are merged into a corner that bars what either did, and a bit more.
"""

import math
from typing import Any

from genepool.engine.arrays import FloatRows, Floats, copy
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.custom.effort import FRONT_SIZE
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import Front
from genepool.engine.problems.custom.search.ranking import covers, lead_over, scale_by_range
from genepool.engine.units import apart

_RIVALS = 6  # members among which the most crowded is thinned out


@kernel
def _dominates(these: Array, those: Array) -> bool:
    return covers(these, those) and not covers(those, these)


@kernel
def _nearest(costs: Array, scales: Array, point: Array, skipped: int) -> tuple[int, float]:
    nearest, least = 0, math.inf
    for row in range(len(costs)):
        distance = lead_over(point, costs[row], scales)
        if distance < least and row != skipped:
            nearest, least = row, distance
    return nearest, least


@kernel
def _remove(front: Front, counters: Any, rows: Array, member: int) -> None:
    counters.front -= 1
    copy(front.costs[counters.front], front.costs[member])
    copy(rows[counters.front], rows[member])
    rows[counters.front, rows.shape[1] - 1] = math.nan


@kernel
def _is_extreme(costs: Array, member: int) -> bool:
    for column in range(costs.shape[1]):
        row = 0
        while row < len(costs) and (row == member or costs[row, column] > costs[member, column]):
            row += 1
        if row == len(costs):
            return True
    return False


@kernel
def _thin(front: Front, counters: Any, rows: Array) -> None:
    """Of the newest member and a few others in turn, drop the one with the least lead."""
    costs, scales, shadows = front.costs, front.scales, front.shadows
    for column in range(len(scales)):
        scales[column] = scale_by_range(costs, column)
    dropped, least, tried, member = -1, math.inf, 0, FRONT_SIZE
    while tried < _RIVALS or dropped < 0:
        distance = _nearest(costs, scales, costs[member], member)[1]
        if (distance < least or dropped < 0) and not _is_extreme(costs, member):
            dropped, least = member, distance
        counters.rival = member = (counters.rival + 1) % FRONT_SIZE
        tried += 1
    if counters.shadows < len(shadows):
        copy(costs[dropped], shadows[counters.shadows])
        counters.shadows += 1
    else:
        corner = shadows[_nearest(shadows, scales, costs[dropped], len(shadows))[0]]
        for column in range(len(corner)):
            if costs[dropped, column] < corner[column]:
                corner[column] = costs[dropped, column]
    _remove(front, counters, rows, dropped)


@apart
def offer(
    front: Front, counters: Counters, rows: FloatRows, genes: Floats, results: Floats, costs: Floats
) -> bool:
    """Admit a feasible candidate unless it is beaten. Say whether it is more than a tie."""
    beats_one = ties = False
    for member in range(counters.front - 1, -1, -1):
        if covers(front.costs[member], costs):
            if not covers(costs, front.costs[member]):
                return False
            ties = True
        elif covers(costs, front.costs[member]):
            _remove(front, counters, rows, member)
            beats_one = True
    # Whatever beat it would have beaten that member too, so then a corner's word does not count.
    for shadow in range(0 if beats_one else counters.shadows):
        if _dominates(front.shadows[shadow], costs):
            return False
    for shadow in range(counters.shadows - 1, -1, -1):
        if covers(costs, front.shadows[shadow]):
            counters.shadows -= 1
            copy(front.shadows[counters.shadows], front.shadows[shadow])
    copy(costs, front.costs[counters.front])
    copy(genes, rows[counters.front])
    copy(results, rows[counters.front][len(genes) :])
    counters.front += 1
    if counters.front > FRONT_SIZE:
        _thin(front, counters, rows)
    return not ties
