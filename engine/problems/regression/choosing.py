"""Which formula is the run's answer.

Description length finds a law. For a trend it is too shy of curves, too kind to outliers and too
quick to drop weak effects. So a trend is judged row by row, on its errors when each is left out.
"""

import math
from typing import Annotated, Any

from genepool.engine.arrays import copy, record
from genepool.engine.formulas.elementary import log
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.complexity import is_line
from genepool.engine.problems.regression.evaluating import use_rows
from genepool.engine.problems.regression.foresight import left_out
from genepool.engine.problems.regression.lanes import load, total
from genepool.engine.problems.regression.outliers import ODD, set_aside
from genepool.engine.problems.regression.plan import ANSWER, CHEAPEST, LINE, Plan
from genepool.engine.problems.regression.scoring import SCORE
from genepool.engine.problems.regression.shape import list_free
from genepool.engine.problems.regression.workspace import MOST_FITTED_BLOCKS, Formula
from genepool.engine.units import apart

TIE = 0.01  # nats

# In standard errors: how far a curve must lead the line, and how near is as good as the answer.
_BEYOND_LUCK, _AS_GOOD = 2.5, 0.5
# As shares of the error: what may be given up to the line, and what a costlier formula must gain.
_LEEWAY, _WORTH_A_TERM = 0.01, 0.02
_LEAST_RISK = 1e-300


@apart
def _find_errors(plan: Plan, f: Formula, score: Annotated[Any, record(SCORE)]) -> float:
    """Put each row's in `w.errors`, as `judge` found them, and return their mean."""
    w = plan.works[0]
    use_rows(w, 0, MOST_FITTED_BLOCKS, score.weighting)
    list_free(f, w)
    set_aside(f, w, plan.blocks, ODD)
    return left_out(f, w, plan.blocks)[1] / float(w.variance)


@kernel
def _lead(plan: Plan, index: int, place: int, is_cheaper: bool) -> tuple[float, float]:
    """By what share an individual's risk is under that of a place, and the standard error.

    Hazard counts only against the costlier of the two, which has more to prove.
    """
    w, score, other = plan.works[0], plan.scores[index], plan.front_scores[place]
    own = _find_errors(plan, plan.population[index], score)
    copy(w.errors[: w.end], w.rivals)
    theirs, squares = _find_errors(plan, plan.front[place], other), 0.0
    for block in range(w.end):
        gap = load(w.errors, block) - load(w.rivals, block)
        squares += total(gap * gap)
    variance = max(squares / w.count - (theirs - own) * (theirs - own), 0.0)
    hazard = max(other.hazard - score.hazard if is_cheaper else score.hazard - other.hazard, 0.0)
    own_risk, their_risk = score.risk + hazard * (not is_cheaper), other.risk + hazard * is_cheaper
    lead = log(max(their_risk, _LEAST_RISK) / max(own_risk, _LEAST_RISK))
    return lead, math.sqrt(variance / w.count) / max(theirs, _LEAST_RISK)


@kernel
def _trails_the_line(plan: Plan, index: int) -> bool:
    """Among all the curves that a search tries, some lead it by luck, or on a few rows."""
    lead, error = _lead(plan, index, LINE, False)
    needed = 0.0 if is_line(plan.population[index]) else _BEYOND_LUCK * error
    return not lead + _LEEWAY >= needed


@apart
def displaces(plan: Plan, index: int) -> bool:
    """Whether an individual is to be the answer. The front does not have its generation yet."""
    score, answer = plan.scores[index], plan.front_scores[ANSWER]
    is_cheapest = score.cost < min(answer.cost, plan.front_scores[CHEAPEST].cost) - TIE
    beats_the_mean = score.cost < plan.front_scores[1].cost - TIE
    if not is_cheapest and (answer.is_law or not beats_the_mean):
        return False
    if score.is_law and is_cheapest:
        return True
    if _trails_the_line(plan, index):
        return False
    if answer.cost == math.inf or answer.is_law:
        return True
    lead, error = _lead(plan, index, ANSWER, is_cheapest)
    return lead > (-_AS_GOOD * error if is_cheapest else _AS_GOOD * error + _WORTH_A_TERM)
