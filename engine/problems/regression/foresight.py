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
from genepool.engine.problems.regression.lanes import LANES, load, spread, total
from genepool.engine.problems.regression.workspace import ABSOLUTE, Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store, where

# Choosing fits noise, as constants do. On real tables, it takes so many constants to fit as much
# as passing over one input does for a line, or as a nat of a curve's shape does: among rivals that
# must also lead by some standard errors, and for the one that wins.
_CONSTANTS_AN_INPUT, _CONSTANTS_A_RIVALS_NAT, _CONSTANTS_A_NAT = 1.5, 0.5, 3.0
_ENOUGH_ROWS = 500  # with fewer, a search bends to more of them, and a rival pays more
_PLAIN_SHAPE = 12.0  # the nats of `a*x*y`. There are too few such shapes for one to be lucky
_MOST_LUCKY_NATS = 25.0  # a search tries only so many shapes, however long they are
_FAR_SHARE = 0.1  # of the new rows beyond an end, those that go as far as the stretched ones
MOST_WILD = 0.2  # since a table may well get no such row
_LEANING = 0.2  # of its error, what a curve risks if one row alone decides a constant
_PROBABLE = 0.6745  # the probable error, in standard errors


@apart
def left_out(f: Formula, w: Work, blocks: FloatRows) -> tuple[float, float, float, float]:
    """Mean squares if each row were left out (Allen's PRESS): weighted, plain, and of inliers.

    The last number is the standard error of the R² that the plain ones give. Each row's plain
    square, over the variance, is left in `w.errors`, and the highest leverage in `w.leverage`.
    """
    linearise(f, w, blocks, True)
    solve(w, w.frees, 0.0)
    weighted = plain = inliers = errors = mixed = spreads = 0.0
    least_kept = spread(1.0)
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
        least_kept = where(kept < least_kept, kept, least_kept)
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
        store(w.errors, block - w.first, error)
        errors, spreads = errors + total(error * error), spreads + total(share * share)
        mixed += total(error * share)
        residual = where(load(w.target, 0) < w.fences[0], 0.0, residual)
        residual = where(w.fences[1] < load(w.target, 0), 0.0, residual)
        inliers += total(residual * residual)
        w.steps += 3 * w.frees * w.frees
    store(w.column, 0, least_kept)
    w.leverage = 0.0
    for lane in range(LANES):
        w.leverage = max(w.leverage, 1.0 - w.column[0, lane])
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
    return float(share if share < MOST_WILD else MOST_WILD)


@kernel
def hazard(w: Work, wild: float, plain: float) -> float:
    """What a curve may lose besides, from its `wildness` and by leaning on single rows."""
    return float(wild + _LEANING * w.leverage * plain / w.variance)


@kernel
def foresee(
    f: Formula, w: Work, nats: float, plain: float, inliers: float, doubt: float
) -> tuple[float, float]:
    """From what `left_out` gave: the risk by which trends compete, and a cautious R² for users.

    Leaving rows out allows for the constants, but the shape was chosen on the same rows too.
    """
    unexplained = worst = plain / w.variance
    if is_line(f):
        rivals = constants = _CONSTANTS_AN_INPUT * (w.inputs - f.bases) * (f.bases > 0)
    else:
        scarcity = max(_ENOUGH_ROWS / w.rows, 1.0)
        rivals = min(_CONSTANTS_A_RIVALS_NAT * scarcity, _CONSTANTS_A_NAT) * nats
        constants = _CONSTANTS_A_NAT * min(2.0 * max(nats - _PLAIN_SHAPE, 0.0), _MOST_LUCKY_NATS)
        # A shape that was chosen to reach a few outliers will not foresee the next ones.
        worst = max(worst, inliers / w.inlier_variance)
    share = constants / w.rows
    growth = 1.0 + share + 0.5 * share * share
    # Luck can lower an R² far more than raise it.
    return unexplained * (1.0 + rivals / w.rows), 1.0 - worst * growth - _PROBABLE * doubt
