"""Outliers are set aside at a price, so that no formula gains much by reaching them."""

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas.elementary import log
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression.evaluating import fetch, output, work_out
from genepool.engine.problems.regression.lanes import LANES, load
from genepool.engine.problems.regression.workspace import EXACT, Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store

# The nats that an outlier costs, besides those that name its row: about five deviations, and nine.
# Only gross ones are left out of a fit, since the tail of a skewed target belongs to its mean.
ODD, GROSS = 6.0, 30.0


@kernel
def _rank_rows(f: Formula, w: Work, blocks: Array, most: int) -> float:
    """List the worst rows, with their squared residuals in `saved`. Return the others' sum."""
    others = 0.0
    for place in range(most):
        w.saved[place] = 0.0
    for block in range(w.first, w.end):
        fetch(w, blocks, block)
        work_out(f, w, True)
        residual = load(w.weight, 0) * (load(w.target, 0) - output(f, w))
        store(w.column, 0, residual * residual)
        for lane in range(LANES):
            square, place = w.column[0, lane], most - 1
            others += min(square, w.saved[place])
            if square > w.saved[place]:
                while place and square > w.saved[place - 1]:
                    w.saved[place], w.outlier[place] = w.saved[place - 1], w.outlier[place - 1]
                    place -= 1
                w.saved[place], w.outlier[place] = square, LANES * block + lane
    return others


@apart
def set_aside(f: Formula, w: Work, blocks: FloatRows, surprise: float) -> float:
    """Take the weight from rows whose residuals cost less to state singly, and return that cost.

    It follows `use_rows`, and lasts until the next.
    """
    most, chosen, price = w.most_outliers, 0, 0.0
    if most:
        others, a_row = _rank_rows(f, w, blocks, most), surprise + log(w.count + 0.0)
        floor, least = EXACT * w.energy[w.weighting], 0.0
        for count in range(most, -1, -1):
            variance, nats = max(others / (w.count - count), floor), 0.0
            for place in range(count):
                nats += a_row + 0.5 * log(max(w.saved[place] / variance, 1.0))
            cost = nats + 0.5 * w.count * log(variance)
            if count == most or not cost > least:
                chosen, price, least = count, nats, cost
            others += w.saved[max(count - 1, 0)]
    w.outliers, w.loaded = chosen, -1
    return price
