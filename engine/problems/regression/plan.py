"""What the loop's stages get: views of the state, scratch, and the table."""

from typing import Annotated, NamedTuple

from genepool.engine.arrays import FloatRows, records
from genepool.engine.jit import Array
from genepool.engine.problems.regression.climbing import CLIMBER
from genepool.engine.problems.regression.scoring import Scores
from genepool.engine.problems.regression.workspace import Formulas, Works

# Places of the front: the least cost of all, the line that a trend must match, and the run's best.
CHEAPEST, LINE, ANSWER = 0, -2, -1


class Plan(NamedTuple):
    works: Works  # one WORK
    blocks: FloatRows
    scratch: Formulas  # formulas
    climbers: Annotated[Array, records(CLIMBER)]
    current: Formulas  # the formula at which each one's annealing stands
    population: Formulas  # the best that each has found, finished
    scores: Scores
    front: Formulas  # the formula of least cost for each size, and in the three places above
    front_scores: Scores
    stops_when_solved: bool
    target_fitness: float
