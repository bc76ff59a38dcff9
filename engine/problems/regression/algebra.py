"""Small least-squares problems, by normal equations that are summed a block of rows at a time."""

import math

from genepool.engine.problems.regression.lanes import load, total
from genepool.engine.problems.regression.workspace import Work
from genepool.engine.units import apart

DEPENDENT = 1e-14  # a column with no more of its square left over adds nothing to those before it


@apart
def gather(w: Work, columns: int, known: int, afresh: bool) -> None:
    """Add the products of each column with itself and with the first `known`."""
    for row in range(columns):
        x = load(w.column, row)
        for other in range(min(row, known)):
            product = total(x * load(w.column, other))
            w.gram[row, other] = product if afresh else w.gram[row, other] + product
        w.gram[row, row] = total(x * x) + (0.0 if afresh else w.gram[row, row])
    w.steps += 3 * columns * (known + 3)


@apart
def project(w: Work, row: int, known: int) -> float:
    """A row of Cholesky's factor. Return the square of what the first columns leave of this one."""
    left = w.gram[row, row]
    for column in range(known):
        value = w.gram[row, column]
        for earlier in range(column):
            value -= w.factor[row, earlier] * w.factor[column, earlier]
        value = w.factor[row, column] = value * w.factor[column, column]
        left -= value * value
    w.steps += 15 + known * (known + 8) // 2
    return float(left)


@apart
def solve(w: Work, count: int, damping: float) -> float:
    """Fit column `count` by those before it, into `step`. Return the squares that are left.

    The factor's diagonal holds reciprocals, and 0 for a column that is left out.
    """
    for row in range(count):
        left = project(w, row, row) + damping * w.gram[row, row]
        w.factor[row, row] = 1.0 / math.sqrt(left) if left > DEPENDENT * w.gram[row, row] else 0.0
    left = project(w, count, count)
    for row in range(count - 1, -1, -1):
        value = w.factor[count, row]
        for later in range(row + 1, count):
            value -= w.factor[later, row] * w.step[later]
        w.step[row] = value * w.factor[row, row]
    return left


@apart
def uncertainty(w: Work, index: int, count: int) -> float:
    """After `solve`: the variance of one unknown, if that of a residual is 1."""
    if w.factor[index, index] == 0.0:
        return math.inf
    variance = 0.0
    for row in range(index, count):
        value = 1.0 if row == index else 0.0
        for earlier in range(index, row):
            value -= w.factor[row, earlier] * w.spare[earlier]
        w.spare[row] = value * w.factor[row, row]
        variance += w.spare[row] * w.spare[row]
    w.steps += 10 + count * count // 4
    return variance
