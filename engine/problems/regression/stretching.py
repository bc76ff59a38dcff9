"""Rows beyond the ends of a table, where some new rows will lie."""

import numpy as np

from genepool.engine.jit import Array
from genepool.engine.problems.regression.lanes import LANES

STRETCH = 0.6  # of the way from the median

_TAIL, _TAILS_FURTHER = 0.02, 5  # a long tail goes on for so many times its length
_MOST_LEVELS = 30  # of a scale or a planned experiment
_STEPS_FROM_ZERO = 4


def stretched(inputs: Array) -> Array:
    """The rows where an input is least or most, taken further from the middle: never past 0."""
    places = np.concatenate([inputs.argmax(axis=1), inputs.argmin(axis=1)])
    rows = inputs[:, list(dict.fromkeys(places.tolist()))[:LANES]]
    return np.array([_further(*pair) for pair in zip(rows, inputs, strict=True)])


def _further(values: Array, column: Array) -> Array:
    ordered = np.sort(column)
    is_low = values < ordered[len(ordered) // 2]
    return np.where(is_low, _lower(values, ordered), -_lower(-values, -ordered[::-1]))


def _lower(values: Array, ordered: Array) -> Array:
    count, least = len(ordered), ordered[0]
    middle, tail = ordered[count // 2], ordered[max(1, int(_TAIL * count))]
    far = values - STRETCH * (middle - values)
    if least > 0:  # it only nears 0, by ratios
        far = np.maximum(far, values / (1 + STRETCH))
        far *= np.prod([np.minimum(values, tail) / tail] * _TAILS_FURTHER, axis=0)
    else:
        far -= _TAILS_FURTHER * np.maximum(tail - values, 0)
    is_bound = least == 0 or ordered[min(max(2, count // _MOST_LEVELS), count - 1)] == least
    far = np.maximum(far, least) if is_bound else far
    # After a rare count of 1, or a common one of 2, a 0 is no surprise.
    step = np.median(np.diff(np.unique(ordered)[:5])) if least < ordered[-1] else 0.0
    may_be_zero = (step if is_bound else 0) < least <= _STEPS_FROM_ZERO * step
    return np.where(may_be_zero & (values == least), 0.0, far)
