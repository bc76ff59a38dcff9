"""What a finished formula is worth: its results on all rows, and its description length."""

import math
from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import FloatRows, record, records
from genepool.engine.formulas.terms import FEATURES
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression.complexity import (
    as_an_answer,
    complexity,
    is_line,
    size_of,
)
from genepool.engine.problems.regression.evaluating import (
    fetch,
    first_row,
    output,
    use_rows,
    work_out,
)
from genepool.engine.problems.regression.fitting import misfit
from genepool.engine.problems.regression.foresight import (
    MOST_WILD,
    foresee,
    hazard,
    left_out,
    wildness,
)
from genepool.engine.problems.regression.lanes import LANES, load, total
from genepool.engine.problems.regression.outliers import ODD, set_aside
from genepool.engine.problems.regression.poles import is_bounded
from genepool.engine.problems.regression.shape import arrange, list_free
from genepool.engine.problems.regression.workspace import (
    ABSOLUTE,
    EXACT,
    MOST_FITTED_BLOCKS,
    RELATIVE,
    ROUGH,
    WEIGHTINGS,
    Formula,
    Formulas,
    Work,
    Works,
)
from genepool.engine.units import apart, entry
from genepool.engine.vectors import store

RESULTS = ("r2", "rmse", "size", "holdout_r2", "expected_r2")  # what a history keeps
R2, RMSE, SIZE, HOLDOUT_R2, EXPECTED_R2 = range(len(RESULTS))

SCORE = np.dtype(
    [
        ("results", np.float64, len(RESULTS)),
        ("cost", np.float64),  # infinite for one that may not be an answer
        ("weighting", np.int64),  # that its residuals suit best
        ("constants", np.int64),
        ("is_exact", np.int64),
        ("is_law", np.int64),  # it leaves hardly any of the variance, outliers apart
        ("risk", np.float64),  # the share of the variance that it may leave on new rows
        ("hazard", np.float64),  # and what a rough curve may lose on rows that are unlike these
    ]
)
Scores = Annotated[Array, records(SCORE)]

_SHORT, _LEAP = 20, 1e6
_PRECISE = 0.08  # weights made from a target that is noisier than this would bias the fit
_ROWS_A_CONSTANT = 3


@apart
def _add_squares(f: Formula, w: Work, blocks: FloatRows, first: int, end: int) -> None:
    """Into `saved`, for each weighting."""
    for weighting in range(WEIGHTINGS):
        w.saved[weighting] = 0.0
    w.loaded = -1
    for block in range(first, end):
        start = first_row(w, block)
        for index in range(f.bases):  # a long table is in no cache, so read only what is used
            if f.base[index] >= FEATURES:
                store(w.base, f.base[index] + 0, load(blocks, start + f.base[index] - FEATURES))
        work_out(f, w, True)
        residual = load(blocks, start + w.inputs) - output(f, w)
        for weighting in range(WEIGHTINGS):
            weighted = residual * load(blocks, start + w.inputs + 1 + weighting)
            w.saved[weighting] += total(weighted * weighted)


@kernel
def likeliest_weighting(f: Formula, w: Work, blocks: Array, end: int) -> int:
    """The weights have a geometric mean of 1, so the least squares are the most likely."""
    _add_squares(f, w, blocks, 0, end)
    best, rows = ABSOLUTE, min(LANES * end, w.rows)
    for weighting in range(1, WEIGHTINGS):
        squares = w.saved[weighting]
        is_precise = squares < _PRECISE * _PRECISE * rows * w.energy[weighting]
        is_rounding = squares < 1e-22 * rows * w.energy[weighting]
        if is_precise and (squares < w.saved[best] or is_rounding):
            best = weighting
    return best


@apart
def judge(f: Formula, w: Work, blocks: FloatRows, score: Annotated[Any, record(SCORE)]) -> None:
    """Fill in a SCORE. The held-out rows give `holdout_r2` and nothing else."""
    results, size = score.results, size_of(f, w)
    w.evaluations += 1
    score.weighting = likeliest_weighting(f, w, blocks, w.blocks)
    mean_square, relative = w.saved[ABSOLUTE] / w.rows, w.saved[RELATIVE] / w.rows
    own = w.saved[score.weighting] / w.rows
    score.cost = score.risk = math.inf
    score.is_exact = score.is_law = score.constants = 0
    score.hazard = wild = 0.0
    for index in range(len(results)):
        results[index] = math.nan
    results[SIZE] = size
    if not mean_square / w.variance < math.inf:
        return
    results[R2], results[RMSE] = 1.0 - mean_square / w.variance, math.sqrt(mean_square)
    if w.held_variance > 0.0:
        _add_squares(f, w, blocks, w.blocks, w.blocks + (w.held_rows + LANES - 1) // LANES)
        results[HOLDOUT_R2] = 1.0 - w.saved[ABSOLUTE] / w.held_rows / w.held_variance
    use_rows(w, 0, MOST_FITTED_BLOCKS, score.weighting)
    list_free(f, w)
    score.constants = w.frees
    if w.frees >= w.count:
        return
    is_close = mean_square < EXACT * w.variance and relative < EXACT * w.energy[RELATIVE]
    score.is_exact = is_close and _ROWS_A_CONSTANT * w.frees + 0.25 * size < w.distinct_rows
    outliers, stated = set_aside(f, w, blocks, ODD), complexity(f, w, size)
    weighted, plain, inliers, doubt = left_out(f, w, blocks)
    if score.is_exact:
        weighted, plain, inliers, doubt = min(weighted, 4.0 * own), mean_square, 0.0, 0.0
    left = max(weighted / w.variance, inliers / w.inlier_variance)
    plain = max(plain, mean_square)
    score.risk, results[EXPECTED_R2] = foresee(f, w, stated, plain, inliers, doubt)
    score.is_law, is_straight = left < ROUGH, is_line(f)
    if not (score.is_law or is_straight):
        wild = wildness(f, w, blocks)
        score.hazard = hazard(w, wild, plain)
    if not score.is_exact:
        stated = as_an_answer(f, w, stated, left)
    is_safe = score.is_exact or is_straight or is_bounded(f, w, mean_square / w.variance)
    if size <= w.max_size and is_safe:
        # Only what is very wild counts here, since a law may well grow beyond its table.
        error = (weighted / w.variance + wild * wild / MOST_WILD) * (w.count - w.frees) / w.count
        score.cost = misfit(w, error) + outliers + stated if error < math.inf else math.inf


@kernel
def is_solved(front: Array) -> bool:
    """Whether the best of a front's scores is a law. Python calls this too.

    With enough nodes, any smooth table can be matched. Such an approximation gains its digits a
    few at a time, while a law leaps ahead of all that is shorter.
    """
    best = front[0]["results"]
    if not front[0]["is_exact"]:
        return False
    for size in range(1, int(best[SIZE]) if best[SIZE] > _SHORT else 0):
        is_inexact = front[size]["cost"] < math.inf and not front[size]["is_exact"]
        if is_inexact and front[size]["results"][RMSE] < _LEAP * best[RMSE]:
            return False
    return True


@entry
def assess(
    formulas: Formulas, works: Works, blocks: FloatRows, scores: Scores, values: FloatRows
) -> None:
    """Fill `values` with a formula's output on the blocks. With room for a score, judge it too."""
    f, w = formulas[0], works[0]
    arrange(f, w)
    use_rows(w, 0, w.blocks, ABSOLUTE)
    for block in range(len(values)):
        fetch(w, blocks, block)
        work_out(f, w, True)
        store(values, block, output(f, w))
    if len(scores):
        judge(f, w, blocks, scores[0])
