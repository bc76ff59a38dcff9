"""Local search for expressions."""

from engine.jit import Array, implements
from engine.problems.base import improve
from engine.problems.expression.tables import ExpressionTables


@implements(improve, ExpressionTables)
def improve_expressions(tables: ExpressionTables, letters: Array, rng: Array, fresh: bool) -> int:
    return 0
