"""The register of problems."""

from engine.problems.base import Problem, Settings
from engine.problems.expression import Expression
from engine.problems.flib import Flib
from engine.problems.tiles import Tiles

PROBLEMS: dict[str, type[Problem]] = {kind.type: kind for kind in (Flib, Expression, Tiles)}


def restore_problem(settings: Settings) -> Problem:
    """The inverse of `Problem.settings`."""
    fields = dict(settings)
    return PROBLEMS[fields.pop("type")](**fields)
