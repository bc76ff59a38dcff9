"""The inputs that several parts use. `times` is 1 or 10."""

import math
import random
from functools import cache

from tests.specs import formulas, lasting, own

draw = random.Random(7)

BOWL = "sum((x - 1)^2)"


def bowl(variables):
    return sum((x - 1) ** 2 for x in variables["x"])


def reals(size):
    return {"x": {"type": "real", "min": -5, "max": 5, "size": size}}


def trade_off(evaluations):
    return own(reals(10), evaluations, objectives=formulas(BOWL, "sum((x + 1)^2)"))


def flib(length, symbols=2, states=8):
    return {"type": "flib", "sequence": draw.choices(range(symbols), k=length), "states": states}


def table(rows, inputs=3):
    """A noisy law of the first two columns, as CSV."""
    lines = [",".join([*(f"x{at}" for at in range(inputs)), "y"])]
    for _ in range(rows):
        x = [draw.uniform(1, 5) for _ in range(inputs)]
        y = x[0] * math.sqrt(x[1]) + draw.gauss(0, 0.05)
        lines.append(",".join(f"{value:.4f}" for value in (*x, y)))
    return "\n".join(lines)


def regression(rows, inputs=3, generations=5):
    problem = {"type": "regression", "table": table(rows, inputs)}
    return {"problem": problem, "seed": 1, "stop": {"max_generations": generations}}


# name: its size in words, and its spec
STORED = {
    "flib": ("2,000 generations of 50", lambda times: lasting(2000 * times, size=50)),
    "lineage": (
        "lineage, 200 generations of 50",
        lambda times: lasting(200 * times, flib(500), size=50, history="lineage"),
    ),
    "machine": ("16 states", lambda times: lasting(0, flib(999, 2, 16 * times))),
    "custom": ("two objectives, 2,000 evaluations", lambda times: trade_off(2000 * times)),
    "regression": ("regression, 1,000 rows", lambda times: regression(1000 * times)),
}


@cache
def stored(server, name, times):
    """A finished run, made once."""
    return server.run(STORED[name][1](times))


@cache
def sweep(server, times):
    """A finished sweep of 200 runs, named so that a search finds only these."""
    request = {"spec": lasting(9, name=f"trial {times}x"), "seeds": 200 * times}
    return server.post("/v1/sweeps?wait=300", request, [201])
