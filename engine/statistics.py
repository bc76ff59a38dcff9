"""What is recorded about each generation."""

import math
from typing import Any

import numpy as np

from engine.jit import Array, kernel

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


@kernel
def summarise(fitness: Array, row: Any) -> None:
    """Fill in the fitness columns of a STATISTICS record."""
    # Floats of one sign order as their bits do, and integer extremes vectorise.
    merit = fitness.view(np.int64)
    highest = lowest = merit[0]
    for index in range(len(merit)):
        highest, lowest = max(highest, merit[index]), min(lowest, merit[index])
    best_index = 0
    while merit[best_index] != highest:
        best_index += 1
    best, worst = fitness[best_index], np.int64(lowest).view(np.float64)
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
