"""Making a candidate new, and true to the constraints that have formulas."""

import math
from typing import Any

import numpy as np

from genepool.engine.arrays import Floats, Words, copy
from genepool.engine.jit import Array, kernel
from genepool.engine.operators.orders import ANY_MOVE
from genepool.engine.operators.variation import mutate_gene, shifted
from genepool.engine.problems.custom.scoring import CustomTables, violation_of, work_out
from genepool.engine.problems.custom.search.memory import Counters
from genepool.engine.problems.custom.search.plan import OptionsRecord
from genepool.engine.problems.custom.search.seen import claim, has_bit, point_at
from genepool.engine.rng import Rng, below, uniform
from genepool.engine.space import NUMBER, Space, unit_of
from genepool.engine.units import apart

_PROBE = 1e-7  # of a number's unit interval


@kernel
def violation(tables: CustomTables, genes: Array) -> float:
    if tables.checks == 0:
        return 0.0
    work_out(tables, genes, tables.checks)
    return violation_of(tables.results, tables.objectives)


@kernel
def _secant(
    tables: CustomTables, rng: Array, gene: Any, genes: Array, place: int, excess: float
) -> None:
    """Move one number to where the violation would end if it fell in a straight line."""
    value = genes[place]
    genes[place] = shifted(gene, value, _PROBE if uniform(rng) < 0.5 else -_PROBE)
    probed = violation(tables, genes)
    if probed != excess:
        run = unit_of(gene, genes[place]) - unit_of(gene, value)
        shift = run * excess / (excess - probed)
        genes[place] = shifted(gene, value, shift * (1.0 + 1e-6) + math.copysign(1e-15, shift))


@kernel
def _walk(
    tables: CustomTables,
    rng: Array,
    options: Any,
    space: Array,
    seen: Array,
    genes: Array,
    trial: Array,
) -> bool:
    """Change one gene at a time: downhill while infeasible, and anywhere from a used point."""
    excess = violation(tables, genes)
    for attempt in range(options.tries):
        copy(genes, trial)
        place, is_early = below(rng, len(space)), 2 * attempt < options.tries
        if 0.0 < excess < math.inf and space[place].kind == NUMBER and (is_early or attempt & 1):
            _secant(tables, rng, space[place], trial, place, excess)
        else:
            mutate_gene(rng, space, trial, place, ANY_MOVE, True)
        changed = violation(tables, trial)
        wanders = changed == excess and (excess == math.inf or not is_early)
        if changed < excess or excess == 0.0 or wanders:
            copy(trial, genes)
            excess = changed
            if excess == 0.0 and claim(seen, options.points > 0, space, genes):
                return True
    return False


@apart
def scan(
    tables: CustomTables,
    options: OptionsRecord,
    counters: Counters,
    space: Space,
    seen: Words,
    shares: int,
    genes: Floats,
) -> bool:
    """Look for a small space's first unused, feasible point, with so many candidates' tries."""
    for _ in range(options.tries * shares):
        while counters.cursor < options.points and has_bit(seen, counters.cursor):
            is_full = seen[counters.cursor >> 6] == np.uint64(2**64 - 1)
            counters.cursor = (counters.cursor | 63 * is_full) + 1
        if counters.cursor == options.points:
            break
        point_at(space, counters.cursor, genes)
        if violation(tables, genes) == 0.0:
            return True
        counters.cursor += 1
    return False


@apart
def repair(
    tables: CustomTables,
    rng: Rng,
    options: OptionsRecord,
    counters: Counters,
    space: Space,
    seen: Words,
    genes: Floats,
    anchor: Floats,
    trial: Floats,
) -> bool:
    """Turn `genes` into a new and feasible point: one nearby if possible, or else any.

    The anchor's walk goes on from one call to the next, so it can reach a region that is far away.
    """
    if _walk(tables, rng, options, space, seen, genes, trial):
        return True
    if not counters.has_anchor:
        copy(genes, anchor)
        counters.has_anchor = True
    if _walk(tables, rng, options, space, seen, anchor, trial):
        copy(anchor, genes)
        return True
    if scan(tables, options, counters, space, seen, 1, trial):
        copy(trial, genes)
        return claim(seen, True, space, genes)
    return False
