"""Local search for flibs."""

from engine.jit import Array, implements
from engine.problems.base import improve
from engine.problems.flib.tables import FlibTables


@implements(improve, FlibTables)
def improve_flibs(tables: FlibTables, letters: Array, rng: Array, fresh: bool) -> int:
    return 0
