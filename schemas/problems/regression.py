"""The regression problem."""

import math
from decimal import Decimal
from typing import Any

from marshmallow import Schema, ValidationError, validate
from marshmallow.fields import Dict, Float, Integer, Nested, String

from genepool.engine.formulas.terms import FUNCTIONS, MOST_INPUTS
from genepool.engine.problems.regression.problem import MOST_SIZE
from genepool.engine.problems.regression.scoring import RESULTS
from genepool.engine.reading.rows import SEPARATORS
from genepool.engine.reading.table import LONGEST_NAME
from genepool.engine.requests import Settings
from genepool.schemas.fields import (
    Choice,
    Described,
    Items,
    Real,
    Request,
    Rows,
    Whole,
    about,
    given,
    sometimes,
    tag,
)
from genepool.schemas.problems import base

_TABLE = "Delimited text with a header, or lists of numbers by name, in which null is a gap."


class Table(Described):
    def json_schema(self, reference: Any) -> dict[str, Any]:
        column = {"type": "array", "items": {"type": ["number", "string", "null"]}}
        columns = {"type": "object", "minProperties": 1, "additionalProperties": column}
        return {"anyOf": [{"type": "string"}, columns]}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if isinstance(value, str):
            return value
        if not (value and isinstance(value, dict)):
            raise ValidationError('Must be delimited text, or an object such as {"x": [1, 2, 3]}.')
        return {name: _cells(name, cells) for name, cells in value.items()}


def _cells(name: str, cells: Any) -> list[Any]:
    if not isinstance(cells, list):
        raise ValidationError({name: ["Must be an array."]})
    for at, cell in enumerate(cells):
        if cell is not None and type(cell) not in (int, Decimal, str):
            raise ValidationError({name: {at: ["Must be a number, a string or null."]}})
    return [float(cell) if type(cell) is Decimal else cell for cell in cells]


def _name(**options: Any) -> String:
    return String(validate=validate.Length(0, LONGEST_NAME), **options)


class TableReading(Request):
    separator = Choice(
        SEPARATORS, metadata=about("What separates a table's cells. Needed only if unclear.")
    )


class ColumnLeftOut(Request):
    name = _name(required=True, metadata=about("Its header."))
    reason = String(required=True, validate=validate.Length(max=1000), metadata=about("Why."))


class RowsLeftOut(Request):
    reason = String(required=True, validate=validate.Length(max=1000), metadata=about("Why."))
    count = Whole(1, required=True, metadata=about("How many."))
    first = Items(
        Whole(1), 0, 100, required=True, metadata=about("Their lines, or places in the lists.")
    )


class LeftOut(Request):
    columns = Items(Nested(ColumnLeftOut), 0, 1000, metadata=about("As in the analysis."))
    rows = Items(Nested(RowsLeftOut), 0, 1000, metadata=about("As in the analysis."))


class RegressionProblem(TableReading):
    """Find the formula that gives one column of a table from the others."""

    type = tag("regression")
    table = Table(required=True, metadata=about(_TABLE, "x,y\n1,3\n2,5\n3,7\n4,9"))
    target = _name(metadata=about("The column to explain. By default, the last."))
    inputs = Items(
        _name(),
        1,
        MOST_INPUTS,
        metadata=about("The columns that a formula may use. By default, every other numeric one."),
    )
    functions = Items(
        Choice(FUNCTIONS),
        0,
        len(FUNCTIONS),
        metadata=about(
            "What a formula may use besides + - * / and whole powers. `sqrt` allows halves as "
            "exponents, and `power` any number. By default, all."
        ),
    )
    max_size = Whole(1, MOST_SIZE, metadata=about("A formula's most nodes. By default 60 or more."))
    holdout = Real(
        0, 0.9, metadata=about("The share of rows that the search never sees, drawn by the seed.")
    )
    left_out = Nested(
        LeftOut, metadata=about("What the table lost when it was read. The server fills it in.")
    )


class RegressionSolution(base.Solution):
    type = tag("regression")
    genome = given(String, "The same as `formula`.")
    fitness = given(Float, "The same as `r2`.", nullable=True)
    formula = given(String, "Text that Python and SymPy read.", "2*x + 1")
    latex = given(String, "The formula in LaTeX.", r"2 \cdot x + 1")
    size = given(Integer, "Its constants, inputs, operators and functions.", 5)
    r2 = given(Float, "R² on the training rows. Null if it has no value on one.", nullable=True)
    rmse = given(Float, "The root mean square error on the training rows.", nullable=True)
    holdout_r2 = given(Float, "R² on the held-out rows, if there are any.", nullable=True)
    holdout_rows = sometimes(Integer, "How many those are. Only a run's best has it.")
    expected_r2 = given(Float, "An estimate of R² on new rows of the same kind.", nullable=True)


class RegressionAnalysis(Schema):
    type = tag("regression")
    rows = given(Integer, "The rows in use, with those of the holdout.", 500)
    holdout_rows = given(Integer, "How many of them the search never sees.", 0)
    variables = Dict(
        String, String, required=True, metadata=about("What formulas call each input.")
    )
    columns_left_out = given([ColumnLeftOut], "The columns that cannot be inputs, and why.")
    rows_left_out = given([RowsLeftOut], "The rows with gaps, by the first column that has one.")


class TablePredictionRequest(TableReading):
    table = Table(metadata=about(f"For a regression. {_TABLE} By default, the run's own."))


class TablePrediction(Schema):
    values = Rows(
        Float(allow_none=True),
        required=True,
        metadata=about("For each row. Null if it has a gap, or the formula has no value there."),
    )


def _holdout_of(problem: Settings, best: Settings) -> base.Holdout | None:
    if (r2 := best["holdout_r2"]) is None:
        return None
    return base.Holdout(r2, 2 * (1 - r2) / math.sqrt(best["holdout_rows"]))


SCHEMAS = base.ProblemSchemas(
    RegressionProblem,
    RegressionSolution,
    RegressionAnalysis,
    _holdout_of,
    individual_fields=("formula", "latex", *RESULTS),
)
