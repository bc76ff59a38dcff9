"""After a change inside a feature, making its argument as like the parent's as it can be.

Otherwise most such changes would throw the feature so far off that no descent finds the way back.
"""

from genepool.engine.arrays import FloatRows
from genepool.engine.formulas.terms import FEATURES
from genepool.engine.jit import kernel
from genepool.engine.problems.regression.algebra import gather, solve
from genepool.engine.problems.regression.evaluating import (
    differentiate,
    fetch,
    work_out,
    work_out_sum,
)
from genepool.engine.problems.regression.functions import finite_or_zero
from genepool.engine.problems.regression.lanes import load, total
from genepool.engine.problems.regression.tidying import is_homogeneous
from genepool.engine.problems.regression.workspace import Formula, Work
from genepool.engine.units import apart
from genepool.engine.vectors import store


@apart
def remember_parent(f: Formula, w: Work, blocks: FloatRows) -> None:
    fetch(w, blocks, w.first)
    work_out(f, w, True)
    w.frees = 0
    differentiate(f, w)
    for at in range(FEATURES):
        w.parent_function[at] = f.function[at]
        store(w.parent_sum, at, load(w.sum, at))
        store(w.parent_pull, at, finite_or_zero(load(w.pull, at)))


@kernel
def _match(f: Formula, w: Work, at: int) -> None:
    """Fit its free coefficients, or all if those cannot set its scale."""
    frees, count, pull = 0, 0, load(w.parent_pull, at)
    for term in range(f.terms):
        frees += f.sum[term] == at and not f.fixed[term]
    for term in range(f.terms):
        if f.sum[term] == at and (not f.fixed[term] or not frees or is_homogeneous(f.function[at])):
            store(w.column, count, pull * load(w.term, term))
            w.free[count], count = term, count + 1
    store(w.column, count, pull * (load(w.parent_sum, at) - load(w.sum, at)))
    gather(w, count + 1, count + 1, True)
    if solve(w, count, 1e-9) < w.gram[count, count]:
        for index in range(count):
            term = w.free[index]
            f.number[term], f.fixed[term] = f.number[term] + w.step[index], False
        work_out_sum(f, w, at, False)


@apart
def mend(f: Formula, w: Work, blocks: FloatRows) -> bool:
    """Return whether anything had changed. If so, the formula needs tidying."""
    fetch(w, blocks, w.first)
    changed = False
    for place in range(f.sums):
        at = f.order[place]
        if at < FEATURES:
            work_out_sum(f, w, at, True)
            if f.function[at] == w.parent_function[at]:
                value = load(w.sum, at)
                gap = value - load(w.parent_sum, at)
                if total(gap * gap) > 1e-16 * total(value * value):
                    _match(f, w, at)
                    changed = True
    return changed
