"""What the schemas of every problem share."""

from collections.abc import Callable
from typing import Any, NamedTuple

from marshmallow import Schema
from marshmallow.fields import Float, Integer, String

from genepool.engine.problems.target import plain_signs
from genepool.engine.requests import Settings
from genepool.schemas.fields import ExactNumber, Subset, about, given, sometimes


class Solution(Schema):
    generation = sometimes(Integer, "The generation in which it first appeared in its run.")
    genome = given(String, "The genome, as the history spells it.")
    fitness = given(Float, "From 0 to 1. Only an exact solution has 1.")


class ArithmeticSolution(Solution):
    expression = given(String, "Gives `value` in any calculator.", "(1+5)*7", nullable=True)
    value = given(String, "The exact value, as an integer or a fraction.", "42", nullable=True)
    error = given(String, "The exact distance from the target.", "0", nullable=True)


class Holdout(NamedTuple):
    """How a solution did on data that its search never saw."""

    score: float  # more is better
    error: float  # its standard error, since there is only so much of that data


class ProblemSchemas(NamedTuple):
    problem: type[Schema]
    solution: type[Schema]
    analysis: type[Schema]
    # From a run's problem and best, as a list shows them. Sweeps rank by it where there is one.
    holdout: Callable[[Settings, Settings], Holdout | None] | None = None
    # The fields of `solution` that each individual of a history has, besides genome and fitness.
    individual_fields: tuple[str, ...] = ()


def target() -> ExactNumber:
    description = 'An exact number: `42`, `-7`, `0.1` or `"22/7"`. It is answered as a string.'
    return ExactNumber(required=True, metadata=about(description, 42))


class Signs(Subset):
    """Operators, which may be typed in any way that a genome's may."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        return plain_signs("".join(set(super()._deserialize(value, *args, **options))))


def operators() -> Signs:
    return Signs("+-*/−×÷", metadata=about("The operators allowed. By default, all four.", "+-*/"))
