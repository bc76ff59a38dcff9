"""Linear algebra in plain loops. LAPACK's last bits differ from one processor to the next."""

import math

from genepool.engine.arrays import FloatRows, Floats
from genepool.engine.jit import Array, kernel
from genepool.engine.units import apart


@kernel
def fill(vector: Array, value: float) -> None:
    for index in range(len(vector)):
        vector[index] = value


@kernel
def add_multiple(target: Array, factor: float, source: Array) -> None:
    for index in range(len(target)):
        target[index] += factor * source[index]


@kernel
def add_outer_products(matrix: Array, size: int, weights: Array, rows: Array) -> None:
    """Of four rows with themselves, to the upper triangle. Singly, they take thrice the time."""
    for at in range(size):
        own = matrix[at][at:size]
        a, b, c, d = rows[0][at:], rows[1][at:], rows[2][at:], rows[3][at:]
        p, q, r, s = weights[0] * a[0], weights[1] * b[0], weights[2] * c[0], weights[3] * d[0]
        for index in range(len(own)):
            own[index] = own[index] + p * a[index] + q * b[index] + r * c[index] + s * d[index]


@kernel
def dot(these: Array, those: Array) -> float:
    total = 0.0
    for index in range(len(these)):
        total += these[index] * those[index]
    return total


@apart
def cholesky(matrix: FloatRows, size: int) -> bool:
    """Turn the upper triangle of M into U, where M = U'U. False if M is not positive definite."""
    for row in range(size):
        own = matrix[row][row:size]
        if not 0.0 < own[0] < math.inf:
            return False
        inverse = 1.0 / math.sqrt(own[0])
        for column in range(len(own)):
            own[column] *= inverse
        for step in range(1, len(own)):
            add_multiple(matrix[row + step][row + step : size], -own[step], own[step:])
    return True


@apart
def whiten(factor: FloatRows, vector: Floats) -> None:
    """Solve U'z = vector, in place."""
    for row in range(len(vector)):
        vector[row] /= factor[row, row]
        add_multiple(vector[row + 1 :], -vector[row], factor[row][row + 1 :])


@apart
def colour(factor: FloatRows, vector: Floats) -> None:
    """The inverse of `whiten`."""
    for row in range(len(vector) - 1, -1, -1):
        add_multiple(vector[row + 1 :], vector[row], factor[row][row + 1 :])
        vector[row] *= factor[row, row]


@kernel
def solve(factor: Array, vector: Array) -> None:
    """Solve U'Ux = vector, in place."""
    whiten(factor, vector)
    for row in range(len(vector) - 1, -1, -1):
        vector[row] -= dot(vector[row + 1 :], factor[row][row + 1 :])
        vector[row] /= factor[row, row]
