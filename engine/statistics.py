"""What is recorded about each generation."""

import math
from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import Floats, record, view
from genepool.engine.jit import inlined
from genepool.engine.units import apart

STATISTICS = np.dtype(
    [
        ("generation", np.int64),
        ("best_fitness", np.float64),
        ("mean_fitness", np.float64),
        ("worst_fitness", np.float64),
        ("std_fitness", np.float64),
        ("distinct", np.int64),
        ("evaluations", np.int64),
        ("best_index", np.int64),
        ("improved", np.int64),
    ]
)
Statistics = Annotated[Any, record(STATISTICS)]


@inlined
def _ordered(bits: np.int64) -> np.int64:
    """Maps a float's bits to an integer that orders as the float does, and back again."""
    return bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)


@apart
def summarise(fitness: Floats, merit: Floats, row: Statistics) -> None:
    """Fill in the fitness columns of a STATISTICS record. The best is the first of most merit."""
    # The extremes of integers vectorise, and those of floats do not.
    merits, scores = view(merit, np.int64), view(fitness, np.int64)
    highest, lowest = merits[0], _ordered(scores[0])
    for index in range(len(merits)):
        highest, lowest = max(highest, merits[index]), min(lowest, _ordered(scores[index]))
    best_index = 0
    while merits[best_index] != highest:
        best_index += 1
    best, worst = fitness[best_index], np.int64(_ordered(lowest)).view(np.float64)
    # Sums of the distance from the best stay exact for a population that has converged.
    total = squares = 0.0
    for index in range(len(fitness)):
        behind = best - fitness[index]
        total += behind
        squares += behind * behind
    mean_behind = total / len(fitness)
    row.best_index, row.best_fitness, row.worst_fitness = best_index, best, worst
    row.mean_fitness = best - mean_behind
    row.std_fitness = math.sqrt(max(squares / len(fitness) - mean_behind * mean_behind, 0.0))


@apart
def summarise_results(fitness: Floats, best_index: int, sign: float, row: Statistics) -> None:
    """The same for results of any size, skipping NaN. Times `sign`, less is better."""
    best = worst = fitness[best_index]
    widest, count = 0.0, 0
    for value in fitness:
        if not math.isnan(value):
            count += 1
            worst = value if sign * value > sign * worst else worst
            half_gap = abs(0.5 * value - 0.5 * best)  # a whole one could overflow
            widest = half_gap if half_gap > widest else widest
    total = squares = 0.0
    for value in fitness:
        if widest > 0.0 and not math.isnan(value):
            gap = (0.5 * value - 0.5 * best) / widest
            total, squares = total + gap, squares + gap * gap
    mean = total / count
    variance = squares / count - mean * mean
    row.best_index, row.best_fitness, row.worst_fitness = best_index, best, worst
    row.mean_fitness = best + mean * widest + mean * widest
    row.std_fitness = 0.0 if variance < 0.0 else math.sqrt(variance) * widest * 2.0
