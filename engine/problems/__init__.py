"""The register of problems."""

from engine.problems.base import Problem, Settings
from engine.problems.expression import Expression
from engine.problems.flib import Flib

PROBLEMS: dict[str, type[Problem]] = {kind.type: kind for kind in (Flib, Expression)}


def restore_problem(settings: Settings) -> Problem:
    """The inverse of `Problem.settings`."""
    fields = dict(settings)
    return PROBLEMS[fields.pop("type")](**fields)
