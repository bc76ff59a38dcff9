"""Specs that many tests use."""

import random

FLIB = {"type": "flib", "sequence": "010011", "repeat": 5}
FORTY_TWO = {"type": "expression", "target": 42}
COUNTDOWN = {"type": "tiles", "numbers": [25, 50, 75, 100, 3, 6], "target": 952}
PROBLEMS = [FLIB, FORTY_TWO, COUNTDOWN]


def random_bits(count, seed=0):
    return "".join(random.Random(seed).choices("01", k=count))


def lasting(generations, problem=FLIB, seed=1, size=20, **more):
    """A plain GA that makes exactly `generations` generations after the first."""
    return {
        "problem": problem,
        "seed": seed,
        "ga": {"population_size": size, "local_search": False, "restart_after": 0},
        "stop": {"on_solution": False, "max_generations": generations},
        **more,
    }


def slow(generations=10**6, seed=1, **more):
    """A few milliseconds a generation, so that it is long without being large."""
    problem = {"type": "flib", "sequence": random_bits(1000), "repeat": 100, "states": 20}
    return lasting(generations, problem, seed, **more)
