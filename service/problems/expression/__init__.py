"""Expressions in the service."""

from genepool.engine.problems.expression import Expression
from genepool.engine.problems.expression.problem import ENCODINGS, EVALUATIONS
from genepool.service.exports.archive import settings
from genepool.service.problems.arithmetic import OPERATORS_FIELD, TARGET_COLUMN, TARGET_FIELD
from genepool.service.problems.base import FormField, Job, View, choice, flag

_RULES = (
    *("length", "max_digits", "min_operators", "allow_restating"),
    *("encoding", "operators", "digits", "evaluation"),
)
_SHOWCASE = "Expression: close in on 2027"
_FORM = [
    TARGET_FIELD,
    OPERATORS_FIELD,
    FormField("Digits", "digits", "text", "0123456789", help="Those allowed."),
    FormField("Length", "length", help="The most digits and operators.", role="rare"),
    FormField("Digits in a number", "max_digits", help="At most.", role="rare"),
    FormField("Fewest operators", "min_operators", role="rare"),
    choice("Order of operations", "evaluation", EVALUATIONS, role="rare"),
    choice("Genes", "encoding", ENCODINGS, role="rare"),
    flag("Allow restating", "allow_restating", help="As 44/14 restates 22/7.", role="rare"),
]

VIEW = View(
    job=Job(
        "Make a number",
        "Give a target, such as 42 or 3.14159. Get arithmetic that equals it exactly.",
        _SHOWCASE,
    ),
    page="arithmetic",
    form=_FORM,
    history="lineage",
    columns=TARGET_COLUMN | settings("problem", _RULES),
    examples={
        "Expression: make 42": {"problem": Expression.example},
        "Expression: the classic algorithm": {"preset": "classic", "problem": Expression.example},
        "Expression: a large number": {"problem": {"type": "expression", "target": 123456789012}},
        _SHOWCASE: {
            "problem": {"type": "expression", "target": 2027, "length": 11, "max_digits": 2},
            "ga": {"population_size": 60, "local_search": False, "restart_after": 0},
            "seed": 5,
        },
    },
    sweep_examples={
        "Classic against tuned": {
            "spec": {"name": "Classic against tuned", "problem": Expression.example},
            "grid": {"preset": ["classic", "tuned"]},
            "seeds": 50,
        }
    },
    evaluation_example={"preset": "classic", "problem": Expression.example, "genome": "1+5*7"},
)
