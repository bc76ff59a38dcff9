"""The spec of a run that goes on from another's last population and its best."""

from typing import cast

import numpy as np
import orjson

from genepool.engine.requests import SpecRequest
from genepool.engine.resolve import resolve
from genepool.engine.spec import BUDGETS, Spec
from genepool.service.errors import ApiError
from genepool.service.runs.history import History
from genepool.service.workspace import Workspace
from genepool.storage.runs import WholeRun


def continued(workspace: Workspace, parent: WholeRun, overrides: SpecRequest) -> Spec:
    if not parent.status.finished:
        raise ApiError(409, "run_unfinished", "Wait for the run to finish, or cancel it, first.")
    if parent.best is None:
        raise ApiError(409, "no_generations", "The run stored no population. Post its spec again.")
    base, ga = parent.spec | {"problem": orjson.loads(parent.problem)}, overrides.get("ga", {})
    history = History.of(workspace.store, parent.id)
    size = ga.get("population_size", base["ga"]["population_size"])
    if "population_size" in ga:
        base["ga"].pop("min_population_size", None)  # it follows from the new size
    base["ga"]["initial_population"] = _founders(history, parent.best["genome"], size)
    if any(budget in overrides.get("stop", {}) for budget in BUDGETS):
        base["stop"] = {name: rule for name, rule in base["stop"].items() if name not in BUDGETS}
    if "mutation" in ga and ga["mutation"] != base["ga"].get("mutation"):
        base["ga"].pop("mutation_rate", None)  # it would mean something else
    return resolve(cast(SpecRequest, base), overrides, workspace.limits)


def _founders(history: History, best: str, size: int) -> list[str]:
    """The best of the last population, in their order, and always the run's best.

    A restart or a lack of elitism may have lost that one.
    """
    letters, fitness, members, _ = history.last_population()
    costs = fitness[members]
    if size <= len(members):  # otherwise there is room for all, in any order
        costs = history.problem.costs(letters, fitness)[members]
    kept = np.argsort(costs, kind="stable")[: min(size, np.count_nonzero(~np.isnan(costs)))]
    genomes = history.codec.texts(letters[members[np.sort(kept)]])
    if best in genomes:
        return genomes
    return [best, *history.codec.texts(letters[members[np.sort(kept[: size - 1])]])]
