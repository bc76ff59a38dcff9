"""Local search for flibs: which moves each individual gets."""

from engine.jit import Array, implements
from engine.problems.base import improve
from engine.problems.flib.climbing import climb, split_states
from engine.problems.flib.labelling import label, tally
from engine.problems.flib.pruning import prune, steady
from engine.problems.flib.repair import repair
from engine.problems.flib.starts import make_best_ring, make_history_table
from engine.problems.flib.tables import FlibTables
from engine.rng import below

_HISTORY_ROW, _RING_ROW = 0, 1
_ONE_UNCLIMBED_IN = 4  # the most accurate flib is not always one that the climb would stay at


# One function, because each level of calls has all the levels below it compiled once more.
@implements(improve, FlibTables)
def improve_flibs(tables: FlibTables, letters: Array, rng: Array, fresh: bool) -> int:
    bench, effort, sequence, passes = tables.bench, tables.effort, tables.sequence, 0
    for row in range(len(letters)):
        flib = letters[row]
        if fresh and row == _HISTORY_ROW:
            make_history_table(bench, flib)
        elif not effort.exact:
            stretch = sequence[below(rng, len(sequence) - effort.stretch) :][: effort.stretch + 1]
            if fresh and row == _RING_ROW:
                passes += make_best_ring(bench, stretch, flib, effort.trials)
            elif below(rng, _ONE_UNCLIMBED_IN):
                passes += split_states(bench, stretch, flib, rng)
                passes += climb(bench, stretch, flib, effort.redirections)
            passes += prune(bench, stretch, flib, effort.trials)
            passes += steady(bench, sequence, flib)
        elif not fresh:
            passes += repair(bench, sequence, flib, rng, effort)
        tally(bench, sequence, flib)
        label(bench, flib)
    return passes + len(letters)
