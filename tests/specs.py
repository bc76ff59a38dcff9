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


def too_much():
    """Bodies that are each past a limit."""
    return {
        "repeat": {"problem": FLIB | {"repeat": 10**9}},
        "chunked body": (b" " * 2**20 for _ in range(17)),
        "nesting": b"[" * 99_000,
        "exponent": b'{"problem": {"type": "expression", "target": 1e999999999}}',
        "digits": b'{"problem": {"type": "expression", "target": %b}}' % (b"7" * 5000),
        "array": {"problem": FLIB | {"sequence": [0, 1] * 550_000}},
        "fractions": {"problem": FLIB | {"sequence": [0.5] * 1_100_000}},
        "words": {"problem": FLIB | {"sequence": "a " * 8_000_000}},
        "accents": {"problem": FLIB | {"sequence": "x\u0301" * 2_000_000}},
        "column": {"problem": FLIB | {"sequence": "a\n" * 5_000_000, "column": 1}},
        "population": {"problem": FLIB, "ga": {"initial_population": ["0A"] * 1_000_000}},
    }


# It fills a history.
ENDLESS = lasting(10**7, FORTY_TWO | {"target": 10**8 + 7, "length": 17}, size=200)


BOX = {"x": {"type": "real", "min": -5, "max": 5, "size": 3}}
MIXED = {
    "rate": {"type": "real", "min": 1e-5, "max": 1, "log": True},
    "depth": {"type": "integer", "min": -3, "max": 9, "step": 3},
    "flags": {"type": "boolean", "size": 2},
    "kind": {"type": "choice", "values": ["=é", "日本", 7]},
    "order": {"type": "permutation", "size": 4},
}


def own(variables=BOX, evaluations=200, seed=1, **problem):
    """A custom problem, which workers score unless its objectives have formulas."""
    problem = {"type": "custom", "variables": variables, **problem}
    return {"problem": problem, "seed": seed, "stop": {"max_evaluations": evaluations}}


def formulas(*texts, **more):
    return [{"formula": text, **more} for text in texts]
