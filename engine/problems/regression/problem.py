"""The regression problem: its settings and solutions."""

import builtins
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from genepool.engine.errors import refuse
from genepool.engine.formulas import terms
from genepool.engine.formulas.terms import FORMULA, FUNCTIONS
from genepool.engine.formulas.writing import LATEX, FormulaCodec
from genepool.engine.genome import Genome
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.problem import Problem
from genepool.engine.problems.regression import columns
from genepool.engine.problems.regression.lanes import LANES
from genepool.engine.problems.regression.parsing import parse
from genepool.engine.problems.regression.rows import Rows, as_blocks, new_work
from genepool.engine.problems.regression.scoring import RESULTS, SCORE, assess
from genepool.engine.problems.regression.workspace import (
    CLIMB_STEPS,
    MOST_FITTED_BLOCKS,
    STEPS_A_BLOCK,
    WEIGHTINGS,
)
from genepool.engine.requests import Settings

if TYPE_CHECKING:
    from genepool.engine.strategy import Strategy

MOST_SIZE = 200
_USUAL_SIZE = 60


@dataclass(frozen=True, kw_only=True)
class Regression(Problem):
    type: ClassVar[str] = "regression"
    example: ClassVar[Settings] = {
        "type": "regression",
        "table": {
            "side": [3, 5, 8, 7, 20, 12, 9, 28],
            "other_side": [4, 12, 15, 24, 21, 35, 40, 45],
            "diagonal": [5, 13, 17, 25, 29, 37, 41, 53],
        },
    }
    detail_fields: ClassVar[tuple[str, ...]] = ("table",)

    table: dict[str, Array]  # the inputs and the target, without gaps
    target: str
    inputs: list[str]
    functions: list[str]
    max_size: int
    holdout: float
    left_out: dict[str, Any] = field(default_factory=dict)  # of the table as it was sent

    def __post_init__(self) -> None:
        """Stored settings have lists, which take four times the memory."""
        object.__setattr__(self, "table", dict(zip(self._columns, self.values, strict=True)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Regression)
            and self.settings() | {"table": None} == other.settings() | {"table": None}
            and np.array_equal(self.values, other.values)
        )

    @classmethod
    def resolve(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        chosen = columns.choose(given, limits)
        room_for_a_line = max(_USUAL_SIZE, 4 * len(chosen.inputs) + 20)
        problem = cls(
            **chosen._asdict(),
            functions=[name for name in FUNCTIONS if name in given.get("functions", FUNCTIONS)],
            max_size=given.get("max_size", room_for_a_line),
            holdout=given.get("holdout", 0),
        )
        left = problem.row_count - problem.held
        if problem.holdout and (problem.held < 2 or left < columns.LEAST_ROWS):
            detail = f"Must hold out 2 rows or more, and leave {columns.LEAST_ROWS} or more"
            raise refuse("/problem/holdout", f"{detail}, of the {problem.row_count:,}.")
        return problem

    @property
    def _columns(self) -> list[str]:
        return [*self.inputs, self.target]

    @property
    def row_count(self) -> int:
        return len(self.table[self.target])

    @property
    def held(self) -> int:
        return round(self.holdout * self.row_count)

    @cached_property
    def values(self) -> Array:
        """A row for each input, and the target last."""
        return np.array([np.asarray(self.table[name], float) for name in self._columns])

    @cached_property
    def names(self) -> list[str]:
        """What formulas call the inputs."""
        return columns.identifiers(self.inputs)

    @cached_property
    def allowed(self) -> int:
        return sum(1 << code for code in [terms.IDENTITY, *map(terms.code_of, self.functions)])

    @cached_property
    def codec(self) -> FormulaCodec:
        return FormulaCodec(self.names)

    @cached_property
    def genome(self) -> Genome:
        return Genome(np.full(FORMULA.itemsize, 256), self.codec)

    @cached_property
    def _latest_rows(self) -> dict[int, Rows]:
        return {}

    def rows(self, seed: int) -> Rows:
        """Every slice of a run needs them, so those of a few seeds are kept."""
        if (rows := self._latest_rows.get(seed)) is None:
            if len(self._latest_rows) > 2:
                self._latest_rows.clear()
            rows = self._latest_rows[seed] = Rows(self.values, self.held, seed)
        return rows

    @property
    def result_columns(self) -> int:
        return len(RESULTS)

    def ga_preset(self, preset: str) -> dict[str, Any]:
        return {"local_search": preset == "tuned"}

    def budget(self, local_search: bool) -> int:
        return 900_000 if local_search else 20_000

    def steps(self, local_search: bool) -> int:
        """Fitting gives up when its steps are spent, and then only finishes its last passes."""
        blocks = -(-self.row_count // LANES)
        fitted, a_pass = min(blocks, MOST_FITTED_BLOCKS), 60 * self.max_size
        passes = (18 * fitted + blocks) * a_pass + 8 * fitted * self.max_size**2 // 4
        return 2 * CLIMB_STEPS + STEPS_A_BLOCK * max(fitted, 8) + passes

    def tables(self) -> tuple[int]:
        return (0,)  # the plan has them, since the seed draws the rows

    def parse(self, text: str) -> Array:
        return parse(text, self.names, self.functions).view(np.uint8)

    def describe(self, letters: Array, genes: Array) -> dict[str, Any]:
        """On all rows: without a run there is no seed to draw a holdout."""
        rows, formulas, scores = Rows(self.values, 0, 0), letters.view(FORMULA), np.zeros(1, SCORE)
        works = rows.work(self.allowed, self.max_size)
        assess(formulas, works, rows.blocks, scores, np.empty((0, LANES)))
        return self.solutions(letters[np.newaxis], scores["results"])[0]

    def inputs_of(self, text: str) -> list[int]:
        """The places of those that a formula uses."""
        used = self.parse(text).view(FORMULA)[0]["halves"].any(axis=0)
        return [at for at in range(len(self.inputs)) if used[terms.FEATURES + at]]

    def predict(self, text: str, inputs: Array) -> Array:
        """A formula's values for a row of each input. They are NaN where it has none."""
        count, works = inputs.shape[1], new_work()
        blocks = as_blocks(np.vstack([inputs, np.zeros((1 + WEIGHTINGS, count))]))
        values = np.empty((-(-count // LANES), LANES))
        works["inputs"] = len(inputs)
        assess(self.parse(text).view(FORMULA), works, blocks, np.zeros(0, SCORE), values)
        values = values.reshape(-1)[:count]
        return np.where(np.isfinite(values), values, np.nan)

    def solutions(self, letters: Array, results: Array) -> list[dict[str, Any]]:
        texts, latex, solutions = self.codec.texts(letters), self.codec.texts(letters, LATEX), []
        for text, typeset, row in zip(texts, latex, results.tolist(), strict=True):
            found = {n: v if math.isfinite(v) else None for n, v in zip(RESULTS, row, strict=True)}
            words = {"genome": text, "fitness": found["r2"], "formula": text, "latex": typeset}
            solutions.append(words | found | {"size": int(found["size"] or 0)})
        return solutions

    @classmethod
    def strategy_class(cls) -> "builtins.type[Strategy]":
        from genepool.engine.problems.regression.strategy import FormulaSearch  # it builds on this

        return FormulaSearch

    def analysis(self) -> dict[str, Any]:
        return {
            "type": self.type,
            "rows": self.row_count,
            "holdout_rows": self.held,
            "variables": dict(zip(self.inputs, self.names, strict=True)),
            "columns_left_out": self.left_out.get("columns", []),
            "rows_left_out": self.left_out.get("rows", []),
        }
