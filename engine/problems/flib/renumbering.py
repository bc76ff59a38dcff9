"""Keeping a predicting flib's states at the front of its genome, so that it can be any size."""

from genepool.engine.arrays import Bytes
from genepool.engine.problems.flib.tables import Workbench
from genepool.engine.units import apart


@apart
def renumber(bench: Workbench, flib: Bytes) -> int:
    """Number the states that A can reach, breadth first, and blank the rest. Return how many.

    Rings and history tables keep their numbers. Outputs are lost.
    """
    symbols, found, done = bench.symbols, 1, 0
    old_names, new_names = bench.ring[: bench.states], bench.ring[bench.states :]
    for state in range(bench.states):
        bench.live[state] = state == 0
    old_names[0] = new_names[0] = 0
    while done < found:
        for symbol in range(symbols):
            target = flib[2 * (old_names[done] * symbols + symbol) + 1]
            if not bench.live[target]:
                bench.live[target], old_names[found], new_names[target] = True, target, found
                found += 1
            bench.saved[done * symbols + symbol] = new_names[target]
        done += 1
    for cell in range(len(bench.visits)):
        flib[2 * cell], flib[2 * cell + 1] = 0, bench.saved[cell] if cell < found * symbols else 0
    return found
