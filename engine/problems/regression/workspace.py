"""What the kernels work in. It is one record, which costs a call nothing to pass."""

from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import record, records
from genepool.engine.formulas.terms import BASES, FEATURES, FORMULA, MOST_TERMS, SUMS
from genepool.engine.jit import Array
from genepool.engine.problems.regression.lanes import LANES

# How much a row's error counts: alike for all rows, or less where the target is large.
ABSOLUTE, SOFTENED, RELATIVE = range(3)
WEIGHTINGS = 3

EXACT = 1e-18  # the square of a relative error
ROUGH = 0.03  # a formula that leaves this share of the variance has found a trend, not a law

MOST_COLUMNS = MOST_TERMS + FEATURES + 16  # of a least-squares problem
MOST_FEATURES = (
    6  # and a bracket. Its text may need as many again, for brackets, and must be read back
)
MOST_OUTLIERS = 16
MOST_FITTED_BLOCKS = 64
MOST_CLIMBED_BLOCKS = 16

CLIMB_STEPS = 1_000_000  # for one individual in one generation
STEPS_A_BLOCK = 100_000  # for finishing a formula


def _rows(**counts: int) -> list[Any]:
    return [(name, np.float64, (count, LANES)) for name, count in counts.items()]


WORK = np.dtype(
    [
        # One block of rows. `pull` is the derivative of the weighted output by each sum.
        *_rows(base=BASES, term=MOST_TERMS, sum=SUMS, pull=SUMS, column=MOST_COLUMNS),
        *_rows(target=1, weight=1, parent_sum=FEATURES, parent_pull=FEATURES),
        *_rows(errors=MOST_FITTED_BLOCKS, rivals=MOST_FITTED_BLOCKS),  # of two formulas, row by row
        ("parent_function", np.int64, FEATURES),
        # Least squares.
        ("gram", np.float64, (MOST_COLUMNS, MOST_COLUMNS)),
        ("factor", np.float64, (MOST_COLUMNS, MOST_COLUMNS)),
        *((name, np.float64, MOST_COLUMNS) for name in ("step", "saved", "spare")),
        ("free", np.int64, MOST_COLUMNS),  # the places of the numbers that are being fitted
        ("frees", np.int64),
        # The table.
        ("box", np.float64, (2, 2, BASES)),  # least and most of each: as found, and with a margin
        ("tame", np.float64, 2),  # the range of values that a rough formula may have
        ("likely", np.float64, 2),  # and that of the target on stretched rows
        ("root", np.float64, BASES),  # of the typical magnitude of each
        ("energy", np.float64, WEIGHTINGS),  # the mean squared weighted target
        ("fences", np.float64, 2),  # a target outside them is an outlier
        *((name, np.float64) for name in ("mean", "variance", "inlier_variance", "held_variance")),
        *((name, np.int64) for name in ("inputs", "rows", "blocks", "held_rows", "distinct_rows")),
        # What a formula may be.
        ("allowed", np.int64),  # a bit for each function
        *((name, np.int64) for name in ("max_size", "most_features")),
        # The blocks that formulas are fitted to now, and how they are judged.
        *((name, np.int64) for name in ("first", "end", "count", "weighting", "loaded")),
        ("outlier", np.int64, MOST_OUTLIERS),  # rows that are given no weight
        *((name, np.int64) for name in ("outliers", "most_outliers")),
        ("pressure", np.float64),  # 1 gives the description length; more favours short formulas
        ("error", np.float64),  # of the last fit: its mean square, over the target's variance
        ("leverage", np.float64),
        # Work done, in steps of about a nanosecond, and where fitting gives up.
        *((name, np.int64) for name in ("steps", "most_steps", "evaluations")),
        ("scratch", np.int64, SUMS),
    ]
)

Formula = Annotated[Any, record(FORMULA)]
Formulas = Annotated[Array, records(FORMULA)]
Work = Annotated[Any, record(WORK)]
Works = Annotated[Array, records(WORK)]  # just one, since Python cannot pass a record alone
