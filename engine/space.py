"""Variables as kernels read them. A search moves each number along a unit interval."""

import math
from typing import Annotated, Any

import numpy as np

from genepool.engine.arrays import records
from genepool.engine.formulas.elementary import exp, log
from genepool.engine.jit import Array, kernel
from genepool.engine.variables import Grid, Variable, Variables

NUMBER, CATEGORY, ORDER, FIXED = range(4)

# `start` and `count` are its variable's, and `levels` is 0 for a number without steps.
GENE = np.dtype(
    [(name, np.int64) for name in ("kind", "start", "count", "levels", "is_log")]
    + [(name, np.float64) for name in ("low", "high", "origin", "span", "first", "stride", "scale")]
)
Space = Annotated[Array, records(GENE)]


def _gene(variable: Variable, start: int) -> tuple[float, ...]:
    grid = variable.grid or Grid(0, 0, 1, 0)
    kind = {"real": NUMBER, "integer": NUMBER, "permutation": ORDER}.get(variable.type, CATEGORY)
    low, high, levels = float(variable.min), float(variable.max), grid.levels
    if levels == 1:
        return FIXED, start, 1, 1, 0, low, low, 0, 1, low, 1, 1
    if levels:
        top = grid.value(levels - 1)
        high = min(top, high) if kind == NUMBER else top
    step = grid.stride / grid.scale
    # The first and last levels get as much of the interval as the others.
    origin, end = low - step / 2, high + step / 2
    if variable.log:
        origin, end = log(max(origin, low / 2) or low), log(end)
    span = max(end - origin, 1e-300)
    return kind, start, variable.genes, levels, variable.log, low, high, origin, span, *grid[:3]


def gene_table(variables: Variables) -> Array:
    rows = [_gene(variables.by_name[name], at.start) for name, at in variables.columns.items()]
    return np.repeat(np.array(rows, GENE), [v.genes for v in variables.by_name.values()])


@kernel
def clip(value: float, low: float, high: float) -> float:
    """NaN becomes `low`."""
    return high if value > high else value if value > low else low


@kernel
def level_of(gene: Any, value: float) -> int:
    level = (value * gene.scale - gene.first) / gene.stride
    return math.floor(clip(level + 0.5, 0.0, gene.levels - 1.0))


@kernel
def value_at(gene: Any, level: int) -> float:
    return clip((gene.first + level * gene.stride) / gene.scale, gene.low, gene.high) + 0.0


@kernel
def value_of(gene: Any, unit: float) -> float:
    """The allowed value that is nearest to a place on the unit interval, or beyond it."""
    value = gene.origin + unit * gene.span
    if gene.is_log:
        value = exp(value)
    if gene.levels:
        return value_at(gene, level_of(gene, value))
    if unit <= 0.0 or unit >= 1.0:  # rounding must not keep a search off the bounds
        value = gene.low if unit <= 0.0 else gene.high
    return clip(value, gene.low, gene.high) + 0.0


@kernel
def unit_of(gene: Any, value: float) -> float:
    return float(((log(value) if gene.is_log else value) - gene.origin) / gene.span)


@kernel
def unit_step(gene: Any, unit: float) -> float:
    """How much of the unit interval one step takes there."""
    step = gene.stride / gene.scale / gene.span
    return float(step / value_of(gene, unit) if gene.is_log else step)
