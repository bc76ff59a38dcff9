"""A table as kernels read it: shuffled by the seed, weighted, and cut into blocks of lanes."""

import numpy as np

from genepool.engine.formulas.elementary import exp, log
from genepool.engine.formulas.terms import FEATURES
from genepool.engine.jit import Array, aligned
from genepool.engine.problems.regression.lanes import LANES
from genepool.engine.problems.regression.stretching import STRETCH, stretched
from genepool.engine.problems.regression.workspace import MOST_OUTLIERS, WEIGHTINGS, WORK

_MARGIN, _TAME_SPANS = 0.1, 10
_MOST_FENCED = 10  # on each side
_ROWS_AN_OUTLIER = 25


def as_blocks(columns: Array) -> Array:
    """The last block is filled up with copies of other rows, which are given no weight."""
    count = -(-columns.shape[1] // LANES)
    blocks = aligned(count * len(columns) * LANES, np.float64).reshape(count, len(columns), LANES)
    for at, column in enumerate(columns):
        is_weight = at >= len(columns) - WEIGHTINGS
        padding = np.zeros(LANES) if is_weight else np.resize(column[:LANES], LANES)
        blocks[:, at] = np.concatenate([column, padding])[: count * LANES].reshape(count, LANES)
    return blocks.reshape(-1, LANES)


def _joined(parts: list[Array]) -> Array:
    room = aligned(sum(part.size for part in parts), np.float64).reshape(-1, LANES)
    return np.concatenate(parts, out=room)


def _typical(values: Array) -> float:
    sizes = np.abs(values[values != 0])
    return float(np.median(sizes)) if len(sizes) else 1.0


def _weights(target: Array) -> Array:
    """A row for each weighting, with a geometric mean of 1."""
    sizes, rows = np.abs(target), [np.ones(len(target))]
    has_one_sign = (target > 0).all() or (target < 0).all()
    for softening in (1.0, 0.0) if has_one_sign else (2.0, 0.3):
        scales = sizes + softening * _typical(target)
        sample = np.sort(scales)[len(scales) // 1000 :: len(scales) // 500 + 1].tolist()
        rows.append(exp(sum(map(log, sample)) / len(sample)) / scales)
    return np.array(rows)


def _boxes(inputs: Array) -> Array:
    """Their ranges, and those with a margin, which never gives an input a new sign."""
    low, high = inputs.min(axis=1), inputs.max(axis=1)
    margin = _MARGIN * (high - low)
    lower = low - np.where(low < 0, margin, np.minimum(margin, low / 3))
    higher = high + np.where(high > 0, margin, np.minimum(margin, -high / 3))
    return np.array([[low, high], [lower, higher]])


def _fences(target: Array) -> tuple[float, float]:
    """Tukey's outer fences, widened until few enough rows are outside to have a term each."""
    ordered, few = np.sort(target), min(_MOST_FENCED, 1 + len(target) // 50)
    low, high = np.quantile(ordered, [0.25, 0.75])
    reach = 3 * (high - low)
    return min(low - reach, ordered[few]), max(high + reach, ordered[-1 - few])


def new_work() -> Array:
    return aligned(WORK.itemsize // 8, np.float64).view(WORK)


class Rows:
    """The training rows' blocks come first, then those of the holdout, and last stretched rows."""

    def __init__(self, columns: Array, held: int, seed: int) -> None:
        """`columns` has the inputs, and the target last."""
        # NumPy promises never to change this generator's stream.
        order = np.random.RandomState(divmod(seed, 2**32)).permutation(columns.shape[1])
        self.training, self.holdout = order[held:], order[:held]
        training, holdout = columns[:, self.training], columns[:, self.holdout]
        target, inputs = training[-1], slice(FEATURES, FEATURES + len(columns) - 1)
        weights = _weights(target)
        far = stretched(training[:-1])
        parts = [(training, weights), (holdout, np.ones((WEIGHTINGS, held)))][: 1 + bool(held)]
        parts.append((far, np.ones((1 + WEIGHTINGS, far.shape[1]))))
        self.blocks = _joined([as_blocks(np.vstack(part)) for part in parts])
        self._work = np.zeros(1, WORK)
        w = self._work[0]
        w["blocks"], w["inputs"] = -(-len(target) // LANES), len(columns) - 1
        w["rows"], w["held_rows"] = len(target), held
        w["distinct_rows"] = len({row.tobytes() for row in training[:-1, :10_000].T})
        w["mean"], w["variance"] = target.mean(), target.var() or columns[-1].var()
        low, high = w["fences"] = _fences(target)
        inliers = target[(low <= target) & (target <= high)]
        spread = inliers.var() * len(inliers) / len(target)
        w["inlier_variance"] = spread if np.ptp(inliers) else w["variance"]
        if np.ptp(inliers):  # or else the few other rows are all that there is to explain
            w["most_outliers"] = min(MOST_OUTLIERS, len(target) // _ROWS_AN_OUTLIER)
        w["energy"] = np.mean((weights * target) ** 2, axis=1)
        w["box"][:, :, inputs] = _boxes(columns[:-1])
        w["tame"] = target.mean() + _TAME_SPANS * np.ptp(target) * np.array([-1, 1])
        w["likely"] = [
            target.min() - STRETCH * np.ptp(target),
            target.max() + STRETCH * np.ptp(target),
        ]
        w["root"], w["loaded"] = 1.0, -1
        w["root"][inputs] = np.sqrt([_typical(column[:10_000]) for column in training[:-1]])
        if held:
            w["held_variance"] = holdout[-1].var()

    def work(self, allowed: int, max_size: int) -> Array:
        works = new_work()
        works[:] = self._work
        works["allowed"], works["max_size"] = allowed, max_size
        return works
