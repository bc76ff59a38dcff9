"""Putting candidates in order: by violation, and then by cost or by front and spread."""

import math

from genepool.engine.arrays import FloatRows, Floats, Indices
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.selection import rank
from genepool.engine.problems.custom.search.plan import Sorter
from genepool.engine.units import apart


@kernel
def beats(costs: Array, violation: float, cost: float) -> bool:
    return bool(costs[0] < violation or (costs[0] == violation and costs[1] < cost))


@apart
def sort_rows(sorter: Sorter, costs: FloatRows, first_column: int) -> None:
    """Sort into `sorter.order`, lexicographically from that column on. Ties keep their order."""
    count = len(costs)
    keys, order, places = sorter.keys[0][:count], sorter.order, sorter.spare[0]
    for row in range(count):
        order[row] = row
    for column in range(costs.shape[1] - 1, first_column - 1, -1):
        differs = False
        for place in range(count):
            keys[place] = -costs[order[place], column]
            differs |= keys[place] != keys[0]
        if differs:
            rank(keys, places, sorter.spare[1])
            for place in range(count):
                places[place] = order[places[place]]
            for place in range(count):
                order[place] = places[place]


@kernel
def covers(these: Array, those: Array) -> bool:
    """Whether these costs are nowhere worse."""
    for column in range(len(these)):  # noqa: SIM110 (kernels have no generators)
        if these[column] > those[column]:
            return False
    return True


@kernel
def scale_by_range(costs: Array, column: int) -> float:
    """What makes the column's range about 1, without overflow."""
    low, high = math.inf, -math.inf
    for row in range(len(costs)):
        value = costs[row, column]
        if value < math.inf:
            low, high = value if value < low else low, value if value > high else high
    return 0.5 / (0.5 * high - 0.5 * low + 1e-300)


@kernel
def _crowding(costs: Array, scales: Array, order: Array, fronts: Array, row: int) -> float:
    """NSGA-II's distance between a row's neighbours on its front (Deb and others, 2002)."""
    total = 0.0
    for objective in range(len(scales)):
        below, above, own = -math.inf, math.inf, costs[row, 1 + objective]
        for place in range(len(order)):
            other = order[place]
            if fronts[other] == fronts[row] and other != row:
                value = costs[other, 1 + objective]
                below = value if below < value <= own else below
                above = value if own < value < above else above
        total += above * scales[objective] - below * scales[objective]
    return total


@kernel
def lead_over(these: Array, those: Array, scales: Array) -> float:
    """The squared distance on the objectives where these are better (Li, Yang and Liu, 2014)."""
    total = 0.0
    for objective in range(len(scales)):
        scale = scales[objective]
        lead = those[objective] * scale - these[objective] * scale
        total += lead * lead if lead > 0.0 else 0.0
    return total


@apart
def sort_by_front(
    sorter: Sorter, costs: FloatRows, scales: Floats, order: Indices, tuned: bool
) -> None:
    """Rearrange the feasible start of a lexicographic `order`: by front, and the loneliest first.

    The tuned search measures loneliness from the rows already placed, and so also favours
    those that are well ahead. Crowding sees neither, and spreads poorly past two objectives.
    """
    fronts, room, count = sorter.keys[1], sorter.keys[2], 0
    while count < len(order) and costs[order[count], 0] == 0.0:
        row = order[count]
        fronts[row], room[row] = 0.0, math.inf
        for place in range(count):
            other = order[place]
            if fronts[other] >= fronts[row] and covers(costs[other], costs[row]):
                fronts[row] = fronts[other] + 1.0
        count += 1
    for objective in range(len(scales)):
        scales[objective] = scale_by_range(costs, 1 + objective)
    for place in range(0 if tuned else count):
        room[order[place]] = _crowding(costs, scales, order[:count], fronts, order[place])
    for place in range(count):
        pick, extreme = place, tuned and place < len(scales)
        for later in range(place + 1, count):
            row, held = order[later], order[pick]
            roomier = (
                costs[row, 1 + place] < costs[held, 1 + place]
                if extreme
                else room[row] > room[held]
            )
            if fronts[row] < fronts[held] or (fronts[row] == fronts[held] and roomier):
                pick = later
        order[place], order[pick] = order[pick], order[place]
        for later in range(place + 1, count if tuned else 0):
            lead = lead_over(costs[order[later]][1:], costs[order[place]][1:], scales)
            room[order[later]] = lead if lead < room[order[later]] else room[order[later]]
