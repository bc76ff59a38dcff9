"""Local search for flibs: which moves each individual gets."""

from genepool.engine.arrays import ByteRows, Bytes, copy
from genepool.engine.jit import Array, implements, inlined
from genepool.engine.problem import improve, judge
from genepool.engine.problems.flib.climbing import climb, split_states
from genepool.engine.problems.flib.description import description_length, likeliest_outputs
from genepool.engine.problems.flib.effort import CLIMBS
from genepool.engine.problems.flib.labelling import label, tally
from genepool.engine.problems.flib.pruning import prune, steady
from genepool.engine.problems.flib.renumbering import renumber
from genepool.engine.problems.flib.repair import repair
from genepool.engine.problems.flib.starts import (
    best_ring,
    make_history_table,
    make_ring,
    make_shortest_start,
)
from genepool.engine.problems.flib.tables import FlibTables, Workbench, narrowed
from genepool.engine.rng import Rng, below
from genepool.engine.units import apart

_HISTORY_ROW, _RING_ROW = 0, 1
_MOST_FRESH_STATES = 6
_ONE_UNCLIMBED_IN = 4  # the most accurate flib is not always one that the climb would stay at


@implements(improve, FlibTables)
@inlined
def improve_flibs(tables: FlibTables, letters: Array, rng: Array, fresh: bool) -> int:
    if tables.effort.predicting:
        return _shorten(tables, letters, rng, fresh)
    return _fit(tables, letters, rng, fresh)


@implements(judge, FlibTables)
@inlined
def judge_flibs(
    tables: FlibTables, letters: Array, fitness: Array, merit: Array, known: int
) -> None:
    if not tables.effort.predicting:
        copy(fitness[known:], merit[known:])
        return
    for row in range(known, len(merit)):
        merit[row] = _brevity(tables.bench, tables.sequence, letters[row])


@apart
def _brevity(bench: Workbench, sequence: Bytes, flib: Bytes) -> float:
    """More for a shorter description. Each hit that the outputs forgo counts as a bit."""
    highest = 0
    for cell in range(len(bench.visits)):
        highest = max(highest, flib[2 * cell + 1])
    part = narrowed(bench, highest + 1)
    tally(part, sequence, flib)
    bits, weight, ring = description_length(part, flib, 0.0)
    return 1 / (1 + max(bits, 0.0) + likeliest_outputs(part, flib, weight, ring, bench.ring))


@apart
def _shorten(tables: FlibTables, letters: ByteRows, rng: Rng, fresh: bool) -> int:
    """Let each flib grow a little, and keep of it what pays for itself."""
    bench, effort, sequence, passes = tables.bench, tables.effort, tables.sequence, 0
    most = effort.rings
    for row in range(len(letters)):
        flib = letters[row]
        stretch = sequence[below(rng, len(sequence) - effort.stretch) :][: effort.stretch + 1]
        if fresh and row == _HISTORY_ROW:
            passes += make_shortest_start(narrowed(bench, most), stretch, flib)
        else:
            size = min(1 + below(rng, _MOST_FRESH_STATES), most) if fresh else most
            for cell in range(len(bench.visits)):
                flib[2 * cell + 1] %= size
            size = renumber(bench, flib)
            part = narrowed(bench, min(size + 1 + below(rng, 2 + size // 2), most))
            passes += split_states(part, stretch, flib, rng)
            for _ in range(CLIMBS):
                passes += climb(part, stretch, flib, effort.redirections)
            # The tally may be a failed trial's, which is close enough to choose a weight by.
            weight = description_length(part, flib, 0.0)[1]
            passes += prune(part, stretch, flib, part.states, weight)
            passes += steady(part, sequence, flib)
        part = narrowed(bench, renumber(bench, flib))
        tally(part, sequence, flib)
        _, weight, ring = description_length(part, flib, 0.0)
        likeliest_outputs(part, flib, weight, ring, flib)
    return passes + len(letters)


@apart
def _fit(tables: FlibTables, letters: ByteRows, rng: Rng, fresh: bool) -> int:
    """Raise each flib's accuracy, with all the states that it is given."""
    bench, effort, sequence, passes = tables.bench, tables.effort, tables.sequence, 0
    ring = ring_hits = luck = 0
    if len(letters) and not effort.exact:
        ring, ring_hits, luck = best_ring(bench, sequence[: effort.stretch + 1], effort.rings)
        passes += effort.rings + 1
    for row in range(len(letters)):
        flib, as_history = letters[row], fresh and row == _HISTORY_ROW
        if as_history:
            make_history_table(bench, flib)
        elif not effort.exact:
            stretch = sequence[below(rng, len(sequence) - effort.stretch) :][: effort.stretch + 1]
            if fresh and row == _RING_ROW:
                make_ring(bench, flib, ring)
            elif below(rng, _ONE_UNCLIMBED_IN):
                passes += split_states(bench, stretch, flib, rng)
                passes += climb(bench, stretch, flib, effort.redirections)
            passes += prune(bench, stretch, flib, effort.trials, 0.0)
            passes += steady(bench, sequence, flib)
        elif not fresh:
            passes += repair(bench, sequence, flib, rng, effort)
        tally(bench, sequence, flib)
        lead = label(bench, flib) - ring_hits
        # A flib that barely beats the ring may count by inputs that noise happened to spare.
        if 0 < lead <= luck and effort.stretch == len(sequence) - 1 and not as_history:
            make_ring(bench, flib, ring)
            tally(bench, sequence, flib)
            label(bench, flib)
            passes += 1
    return passes + len(letters)
