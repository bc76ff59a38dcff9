"""Local search for flibs: which moves each individual gets."""

from engine.jit import Array, implements, kernel
from engine.problems.base import improve
from engine.problems.flib.climbing import climb, split_states
from engine.problems.flib.labelling import label, tally
from engine.problems.flib.pruning import prune, steady
from engine.problems.flib.repair import repair
from engine.problems.flib.starts import make_best_ring, make_history_table
from engine.problems.flib.tables import FlibTables
from engine.rng import below

_HISTORY_ROW, _RING_ROW = 0, 1


@kernel
def _fit_noise(tables: FlibTables, flib: Array, rng: Array, as_ring: bool) -> int:
    bench, effort = tables.bench, tables.effort
    start = below(rng, len(tables.sequence) - effort.stretch)
    stretch = tables.sequence[start : start + effort.stretch + 1]
    if as_ring:
        passes = make_best_ring(bench, stretch, flib, effort.trials)
    else:
        passes = split_states(bench, stretch, flib, rng)
        passes += climb(bench, stretch, flib, effort.trials)
    passes += prune(bench, stretch, flib, effort.trials)
    return passes + steady(bench, tables.sequence, flib)


@implements(improve, FlibTables)
def improve_flibs(tables: FlibTables, letters: Array, rng: Array, fresh: bool) -> int:
    bench, sequence, passes = tables.bench, tables.sequence, 0
    for row in range(len(letters)):
        flib, as_history = letters[row], fresh and row == _HISTORY_ROW
        if as_history or tables.effort.exact:
            if as_history:
                make_history_table(bench, flib)
            elif not fresh:
                passes += repair(bench, sequence, flib, rng, tables.effort)
            tally(bench, sequence, flib)
            passes += 1
        else:
            passes += _fit_noise(tables, flib, rng, fresh and row == _RING_ROW)
        label(bench, flib)
    return passes
