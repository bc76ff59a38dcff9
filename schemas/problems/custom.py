"""The user's own problem."""

from marshmallow import Schema, fields, validate
from marshmallow.fields import Boolean, Float, Integer, String

from genepool.engine.formulas.syntax import MOST_CHARACTERS
from genepool.engine.problems.custom import checks
from genepool.schemas.fields import (
    Choice,
    Flag,
    Items,
    Real,
    Request,
    Tagged,
    Whole,
    about,
    given,
    tag,
)
from genepool.schemas.problems import base
from genepool.schemas.problems.custom_fields import (
    LONGEST_NAME,
    Anything,
    Named,
    Numbers,
    Scalar,
)


def _kind(name: str) -> Choice:
    return Choice([name], required=True, metadata=about("The kind of variable."))


def _size() -> Whole:
    return Whole(1, checks.MOST_GENES, metadata=about("Makes it a vector of so many values."))


def _log() -> Flag:
    return Flag(metadata=about("Search it by ratios, not differences. `min` must be above 0."))


def _real(description: str, required: bool = True) -> Real:
    largest = checks.LARGEST_BOUND
    return Real(-largest, largest, required=required, metadata=about(description))


def _integer(description: str) -> Whole:
    largest = checks.LARGEST_INTEGER
    return Whole(-largest, largest, required=True, metadata=about(description))


class RealVariable(Request):
    type = _kind("real")
    min = _real("The least value, which is included.")
    max = _real("The greatest value, which is included.")
    log = _log()
    step = _real("Allow only `min` plus whole multiples of this.", required=False)
    size = _size()


class IntegerVariable(Request):
    type = _kind("integer")
    min = _integer("The least value, which is included.")
    max = _integer("The greatest value, which is included.")
    log = _log()
    step = Whole(
        1, checks.LARGEST_INTEGER, metadata=about("Allow only `min` plus multiples of this.")
    )
    size = _size()


class BooleanVariable(Request):
    type = _kind("boolean")
    size = _size()


class ChoiceVariable(Request):
    type = _kind("choice")
    values = Items(
        Scalar(allow_none=True),
        1,
        checks.MOST_CHOICES,
        required=True,
        metadata=about("What it can be. Their order means nothing.", ["adam", "sgd"]),
    )
    size = _size()


class PermutationVariable(Request):
    type = _kind("permutation")
    size = Whole(
        1, checks.MOST_GENES, required=True, metadata=about("It is an order of 0 to size - 1.")
    )


_VARIABLES: dict[str, type[Schema]] = {
    "real": RealVariable,
    "integer": IntegerVariable,
    "boolean": BooleanVariable,
    "choice": ChoiceVariable,
    "permutation": PermutationVariable,
}


def _name() -> String:
    return String(validate=validate.Length(1, LONGEST_NAME), metadata=about("What to call it."))


def _formula(description: str, example: str) -> String:
    length = validate.Length(1, MOST_CHARACTERS)
    return String(validate=length, metadata=about(description, example))


class Objective(Request):
    name = _name()
    goal = Choice(checks.GOALS, metadata=about("By default, `minimize`."))
    formula = _formula("Gives one number. Without it, workers report that.", "sum(x^2)")


class Constraint(Request):
    name = _name()
    formula = _formula(
        "A comparison. Without it, workers report a number, and at most 0 is satisfied.",
        "x + y <= 1",
    )


class CustomProblem(Request):
    """Your own variables, objectives and constraints, scored by formulas or by your workers."""

    type = tag("custom")
    variables = Named(
        Tagged(_VARIABLES),
        1,
        required=True,
        metadata=about(
            f"By name, with at most {checks.MOST_GENES:,} values in all.",
            {"x": {"type": "real", "min": -5, "max": 5}},
        ),
    )
    objectives = Items(
        fields.Nested(Objective),
        1,
        checks.MOST_OBJECTIVES,
        metadata=about("By default one, which is minimised and which workers report."),
    )
    constraints = Items(
        fields.Nested(Constraint),
        0,
        checks.MOST_CONSTRAINTS,
        metadata=about("A candidate that keeps to all of them beats any that does not."),
    )
    data = Named(Numbers(), 0, metadata=about("Numbers, vectors and matrices for the formulas."))
    noisy = Flag(
        metadata=about("Whether one point can give different results. If not, none is repeated.")
    )


class CustomSolution(base.Solution):
    type = tag("custom")
    genome = given(String, "The variables as JSON text, as the history spells them.")
    fitness = given(Float, "The first objective. Null if the candidate failed.", nullable=True)
    variables = Anything(metadata=about("By name. Lists of runs leave out those of `best`."))
    objectives = given([Float], "In the spec's order. Null if it failed.", nullable=True)
    constraints = given([Float], "In the spec's order; at most 0 is satisfied.", nullable=True)
    feasible = given(Boolean, "Whether it succeeded and keeps to every constraint.")


class CustomAnalysis(Schema):
    type = tag("custom")
    genes = given(Integer, "How many values the variables have in all.", 2)
    points = given(Integer, "How many candidates there are; null past 2^53.", nullable=True)
    scored_by = Choice(("server", "workers"), required=True, metadata=about("Who scores them."))


SCHEMAS = base.ProblemSchemas(
    CustomProblem,
    CustomSolution,
    CustomAnalysis,
    individual_fields=("variables", "objectives", "constraints", "feasible"),
)
