"""How well a formula will do on rows that it has not seen."""

import math

from genepool.engine.arrays import FloatRows
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.algebra import solve
from genepool.engine.problems.regression.complexity import is_line
from genepool.engine.problems.regression.evaluating import (
    differentiate,
    fetch,
    first_row,
    output,
    work_out,
)
from genepool.engine.problems.regression.fitting import linearise
from genepool.engine.problems.regression.lanes import load, spread, total
from genepool.engine.problems.regression.workspace import ABSOLUTE, Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store, where

# Choosing fits noise, as constants do. On real tables, it takes so many constants to fit as much
# as a nat of a curve's shape does, or as passing over one input does for a line.
_CONSTANTS_A_NAT, _CONSTANTS_AN_INPUT = 3.0, 1.5
_PLAIN_SHAPE = 12.0  # the nats of `a*x*y`. There are too few such shapes for one to be lucky
_FAR_SHARE = 0.5  # of the new rows beyond an end, those that go as far as the stretched ones
_PROBABLE = 0.6745  # the probable error, in standard errors


@apart
def left_out(f: Formula, w: Work, blocks: FloatRows) -> tuple[float, float, float, float]:
    """Mean squares if each row were left out (Allen's PRESS): weighted, plain, and of inliers.

    The last number is the standard error of the R² that the plain ones give.
    """
    linearise(f, w, blocks, True)
    solve(w, w.frees, 0.0)
    weighted = plain = inliers = errors = mixed = spreads = 0.0
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, True)
        differentiate(f, w)
        kept = spread(1.0)  # 1 less the leverage
        for row in range(w.frees):
            column = load(w.column, row)
            for earlier in range(row):
                column -= w.factor[row, earlier] * load(w.column, earlier)
            column *= w.factor[row, row]
            store(w.column, row, column)
            kept -= column * column
        # A row that has a constant to itself would not have been foreseen at all.
        unforeseen = load(w.weight, 0) * load(w.target, 0)
        residual = where(kept < 1e-3, unforeseen, load(w.column, w.frees) / kept)
        weighted += total(residual * residual)
        is_real = load(blocks, first_row(w, block) + w.inputs + 1 + ABSOLUTE)  # and no padding
        aside = is_real * (load(w.target, 0) - output(f, w))
        residual = where(load(w.weight, 0) > 0.0, residual / load(w.weight, 0), aside)
        plain += total(residual * residual)
        deviation = is_real * (load(w.target, 0) - w.mean)
        error, share = residual * residual / w.variance, deviation * deviation / w.variance
        errors, spreads = errors + total(error * error), spreads + total(share * share)
        mixed += total(error * share)
        residual = where(load(w.target, 0) < w.fences[0], 0.0, residual)
        residual = where(w.fences[1] < load(w.target, 0), 0.0, residual)
        inliers += total(residual * residual)
        w.steps += 3 * w.frees * w.frees
    ratio = plain / w.count / w.variance
    doubt = math.sqrt(max(errors - ratio * (2.0 * mixed - ratio * spreads), 0.0)) / w.count
    return weighted / (w.count - w.outliers), plain / w.count, inliers / w.count, doubt


@apart
def wildness(f: Formula, w: Work, blocks: FloatRows) -> float:
    """The share of the variance that a curve may lose on new rows beyond the table's ranges.

    About one new row in `rows` goes beyond each end of each input.
    """
    fetch(w, blocks, len(blocks) // first_row(w, 1) - 1)
    work_out(f, w, True)
    value = output(f, w)
    near = where(value < w.likely[0], w.likely[0], where(value > w.likely[1], w.likely[1], value))
    excess = load(w.weight, 0) * (value - near)
    share = _FAR_SHARE * total(excess * excess) / w.variance / w.rows
    return float(share if share < 1.0 else 1.0)


@kernel
def foresee(
    f: Formula, w: Work, nats: float, plain: float, inliers: float, doubt: float
) -> tuple[float, float]:
    """The likely R² on new rows, from what `left_out` gave, and a cautious one for users.

    Leaving rows out allows for the constants, but the shape was chosen on the same rows too.
    """
    unexplained = worst = plain / w.variance
    if is_line(f):
        constants = _CONSTANTS_AN_INPUT * (w.inputs - f.bases) * (f.bases > 0)
    else:
        constants = _CONSTANTS_A_NAT * min(nats, 2.0 * max(nats - _PLAIN_SHAPE, 0.0))
        # A shape that was chosen to reach a few outliers will not foresee the next ones.
        worst = max(worst, inliers / w.inlier_variance)
    share = constants / w.rows
    growth = 1.0 + share + 0.5 * share * share
    # Luck can lower an R² far more than raise it.
    return 1.0 - unexplained * growth, 1.0 - worst * growth - _PROBABLE * doubt
