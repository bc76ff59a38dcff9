"""What an evaluation of a trivial function of 10 variables costs in Optuna, pymoo and pycma.

It answers each line `NAME SEED ...` with seconds an evaluation.
"""

import sys
import time

import cma
import numpy as np
import optuna
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.problem import Problem
from pymoo.optimize import minimize

from benchmarks.report import scratch

SIZE = 10


def with_optuna(seed):
    """One at a time, on SQLite, with its quickest evolutionary sampler."""
    space = {f"x{at}": optuna.distributions.FloatDistribution(-5, 5) for at in range(SIZE)}
    with scratch() as folder:
        sampler = optuna.samplers.NSGAIISampler(seed=seed)
        study = optuna.create_study(storage=f"sqlite:///{folder}/optuna.db", sampler=sampler)
        started = time.perf_counter()
        for _ in range(100):
            trial = study.ask(space)
            study.tell(trial, sum(x * x for x in trial.params.values()))
        return (time.perf_counter() - started) / 100


class Bowl(Problem):
    def _evaluate(self, points, out, *_args, **_options):
        out["F"] = [sum((x - 1) ** 2 for x in point) for point in points.tolist()]


def with_pymoo(seed):
    """In memory, in batches of 100."""
    started = time.perf_counter()
    minimize(Bowl(n_var=SIZE, xl=-5, xu=5), GA(pop_size=100), ("n_eval", 10_000), seed=seed)
    return (time.perf_counter() - started) / 10_000


def with_pycma(seed):
    """In memory, until it has converged."""
    started = time.perf_counter()
    search = cma.CMAEvolutionStrategy(
        np.ones(SIZE), 2, {"seed": seed + 1, "bounds": [-5, 5], "verbose": -9}
    )
    while not search.stop():
        points = search.ask()
        search.tell(points, [float(point @ point) for point in points])
    return (time.perf_counter() - started) / search.countevals


if __name__ == "__main__":
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    peers = {"optuna": with_optuna, "pymoo": with_pymoo, "pycma": with_pycma}
    for line in sys.stdin:
        name, seed, *_ = line.split()
        print(peers[name](int(seed)), flush=True)
