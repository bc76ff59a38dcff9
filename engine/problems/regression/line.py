"""The straight lines that every other formula has to beat."""

import math

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas import terms
from genepool.engine.formulas.elementary import log
from genepool.engine.formulas.terms import FEATURES, NUMERATOR
from genepool.engine.jit import Array, kernel
from genepool.engine.problems.regression.algebra import solve, uncertainty
from genepool.engine.problems.regression.complexity import line_complexity
from genepool.engine.problems.regression.evaluating import use_rows
from genepool.engine.problems.regression.fitting import fit, linearise, misfit
from genepool.engine.problems.regression.shape import add_term, arrange, list_free, reset
from genepool.engine.problems.regression.workspace import (
    ABSOLUTE,
    MOST_FITTED_BLOCKS,
    Formula,
    Work,
)
from genepool.engine.units import apart

# A sparse line has the inputs that earn their place. A generous one has all that may help, since
# weak effects add up, unless even the sparse one is no better than the mean.
MEAN, SPARSE, GENEROUS = range(3)
_A_WEAK_SLOPE = 0.25  # nats, which a slope of 0.7 standard errors gains


@kernel
def _write(f: Formula, w: Work, inputs: int) -> None:
    """A constant, and a slope of 0 for each input that has its bit set."""
    reset(f, terms.IDENTITY)
    f.number[0] = 0.0
    for column in range(w.inputs):
        if inputs >> column & 1:
            f.halves[add_term(f, NUMERATOR, 0.0, False), FEATURES + column] = 2
    arrange(f, w)
    list_free(f, w)


@kernel
def _best_inputs(f: Formula, w: Work, blocks: Array, kind: int) -> int:
    """Backward elimination, on normal equations that are gathered once."""
    kept, count = (1 << w.inputs) - 1, w.inputs + 1
    sparse, generous, least, least_misfit = 0, 0, math.inf, math.inf
    _write(f, w, kept)
    rounding = 1e-14 * linearise(f, w, blocks, True)
    for slopes in range(w.inputs, 0, -1):
        squares, w.frees = max(solve(w, count, 0.0), rounding), slopes + 1
        if 4 * slopes < w.max_size and 2 * w.frees <= w.count:
            # As `judge` would have it, if all rows had the same leverage.
            cost = misfit(w, squares / (w.count - w.frees) / w.variance)
            cost += line_complexity(w, slopes)
            if cost < least:
                sparse, least = kept, cost
            cost = 0.5 * w.count * log(squares) + _A_WEAK_SLOPE * slopes
            if cost < least_misfit:
                generous, least_misfit = kept, cost
        weakest, least_loss = 0, math.inf
        for column in range(w.inputs):
            if kept >> column & 1:
                loss = w.step[column + 1] * w.step[column + 1] / uncertainty(w, column + 1, count)
                if not loss > least_loss:
                    weakest, least_loss = column, loss
        kept &= ~(1 << weakest)
        w.gram[weakest + 1, weakest + 1] = 0.0  # which makes `solve` leave it out
    if kind == SPARSE:
        return sparse
    w.frees = 1
    is_noise = least > misfit(w, w.count / (w.count - 1.0)) + line_complexity(w, 0)
    return 0 if is_noise else generous


@apart
def straight_line(f: Formula, w: Work, blocks: FloatRows, kind: int) -> None:
    use_rows(w, 0, MOST_FITTED_BLOCKS, ABSOLUTE)
    _write(f, w, 0 if kind == MEAN else _best_inputs(f, w, blocks, kind))
    w.pressure = 1.0
    fit(f, w, blocks, w.max_size, math.inf)
