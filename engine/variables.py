"""A user's variables, and genomes of them: rows of float64, with the variables in order of name.

A gene is a number in the user's units, 0 or 1, the index of a choice, or an entry of a permutation.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from genepool.engine.codec import Codec
from genepool.engine.errors import quote


class Grid(NamedTuple):
    """Level k is (first + k * stride) / scale. Whole numbers make 3 steps of 0.1 exactly 0.3."""

    first: float
    stride: float
    scale: float
    levels: int

    def value(self, level: int) -> float:
        return (self.first + level * self.stride) / self.scale


@dataclass(frozen=True, kw_only=True)
class Variable:
    type: str
    min: float = 0
    max: float = 1
    log: bool = False
    step: float | None = None
    values: list[Any] | None = None
    size: int | None = None  # None for a single value

    @property
    def genes(self) -> int:
        return self.size or 1

    @cached_property
    def grid(self) -> Grid | None:
        """The values that a gene can have, unless it can have any between its bounds."""
        if self.type not in ("real", "integer"):
            levels = self.genes if self.type == "permutation" else len(self.values or (0, 1))
            return Grid(0, 1, 1, levels)
        if self.type == "real" and self.step is None and self.min < self.max:
            return None
        low, high, step = (Fraction(repr(x)) for x in (self.min, self.max, self.step or 1))
        scale = math.lcm(low.denominator, step.denominator)
        if (1 + step + abs(low) + abs(high)) * scale <= 2**53:
            return Grid(float(low * scale), float(step * scale), scale, (high - low) // step + 1)
        # A step such as 1/11 was rounded on its way here, and should still reach `max`.
        return Grid(float(low), float(step), 1, int((high - low) / step + Fraction(1, 10**9)) + 1)

    @cached_property
    def _choices(self) -> NDArray[np.object_]:
        return np.array(self.values, object)

    @cached_property
    def indices(self) -> dict[tuple[bool, Any], int]:
        """Of the choices. Python takes True for 1, and JSON does not."""
        return {(type(v) is bool, v): index for index, v in enumerate(self.values or ())}

    def shown(self, genes: NDArray[np.float64]) -> list[Any]:
        """The value in each row of this variable's columns."""
        genes = genes if self.size else genes[:, 0]
        if self.type != "real":
            genes = genes.astype(bool if self.type == "boolean" else np.int64)
        values: list[Any] = (self._choices[genes.astype(int)] if self.values else genes).tolist()
        return values

    def read(self, value: Any) -> list[float]:
        if self.size and not (isinstance(value, list) and len(value) == self.size):
            raise ValueError(f"must be an array of {self.size:,} values")
        genes = [self._gene(item) for item in (value if self.size else [value])]
        if self.type == "permutation" and len(set(genes)) < len(genes):
            raise ValueError(f"must hold each of 0 to {self.genes - 1} once")
        return genes

    def _gene(self, value: Any) -> float:
        if self.values:
            key = type(value) is bool, value
            if isinstance(value, list | dict) or key not in self.indices:
                raise ValueError("must be one of its values")
            return self.indices[key]
        if self.type == "boolean":
            if type(value) is not bool:
                raise ValueError("must be true or false")
            return value
        low, high = (0, self.genes - 1) if self.type == "permutation" else (self.min, self.max)
        if type(value) not in (int, float) or not low <= value <= high:
            raise ValueError(f"must be a number from {low} to {high}")
        if self.grid is None or low == high:
            return float(value) + 0.0  # which turns -0.0 into 0.0
        first, stride, scale, levels = self.grid
        level = min(round((value * scale - first) / stride), levels - 1)
        nearest = float(min(self.grid.value(level), high)) + 0.0
        slack = 1e-9 * stride / scale + 4 * math.ulp(max(-low, high)) if self.type == "real" else 0
        if abs(nearest - value) > slack:
            raise ValueError(f"must be {low} plus a whole number of steps of {self.step or 1}")
        return nearest


class Variables(Codec):
    """Spells a genome as a JSON object of its variables."""

    def __init__(self, settings: Mapping[str, Mapping[str, Any]]) -> None:
        self._settings = {name: dict(settings[name]) for name in sorted(settings)}
        self.by_name = {name: Variable(**fields) for name, fields in self._settings.items()}
        self.columns: dict[str, slice] = {}
        self.length, self.largest = 0, 255
        for name, variable in self.by_name.items():
            self.columns[name] = slice(self.length, self.length + variable.genes)
            self.length += variable.genes

    def settings(self) -> dict[str, dict[str, Any]]:
        return self._settings

    @cached_property
    def points(self) -> float:
        """How many different genomes there are: infinity if that is more than 2^53."""
        count = 1
        for variable in self.by_name.values():
            if variable.grid is None or count > 2**53:
                return math.inf
            levels, is_order = variable.grid.levels, variable.type == "permutation"
            count *= math.factorial(levels) if is_order else levels**variable.genes
        return count if count <= 2**53 else math.inf

    def objects(self, letters: NDArray[np.uint8]) -> list[dict[str, Any]]:
        genes = np.ascontiguousarray(letters).view(np.float64)
        columns = [self.by_name[name].shown(genes[:, at]) for name, at in self.columns.items()]
        objects: list[dict[str, Any]] = [{} for _ in range(len(genes))]
        for name, values in zip(self.columns, columns, strict=True):
            for one, value in zip(objects, values, strict=True):
                one[name] = value
        return objects

    def texts(self, genomes: NDArray[np.uint8]) -> list[str]:
        return [orjson.dumps(values).decode() for values in self.objects(genomes)]

    def parse(self, given: str | Mapping[str, Any]) -> NDArray[np.uint8]:
        """The letters of an object or of its text. A ValueError says what is wrong with it."""
        try:
            values = orjson.loads(given) if isinstance(given, str) else given
        except orjson.JSONDecodeError:
            values = None
        if not isinstance(values, Mapping):
            raise ValueError("Must be a JSON object with a value for each variable.")
        if odd := values.keys() ^ self.by_name.keys():
            fault = "is not a variable" if min(odd) in values else "is missing"
            raise ValueError(f"{quote(min(odd))} {fault}.")
        genes = np.empty(self.length)
        for name, variable in self.by_name.items():
            try:
                genes[self.columns[name]] = variable.read(values[name])
            except ValueError as error:
                raise ValueError(f"{quote(name)} {error}.") from None
        return genes.view(np.uint8)
