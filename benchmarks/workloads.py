"""The four workloads. Both genepool and evosax run the same plain GA on them."""

import random

_bits = random.Random(1)
_RANDOM_BITS = "".join(_bits.choice("01") for _ in range(1024))


def _expression(target, length):
    unrestricted = {"max_digits": length, "min_operators": 0, "evaluation": "left_to_right"}
    return {"type": "expression", "target": target, "length": length, **unrestricted}


# name: problem, genes, population size
WORKLOADS = {
    "F-small": ({"type": "flib", "sequence": "010011" * 5, "states": 3}, 12, 100),
    "F-large": ({"type": "flib", "sequence": _RANDOM_BITS, "states": 16}, 64, 1000),
    "E-small": (_expression(42, 9), 9, 100),
    "E-large": (_expression(123456789, 17), 17, 1000),
}
TOURNAMENT, CROSSOVER_RATE = 3, 0.9


def spec(name, seed, **stop):
    problem, genes, size = WORKLOADS[name]
    ga = {
        **{"population_size": size, "scheme": "generational", "elitism": 1},
        **{"selection": "tournament", "tournament_size": TOURNAMENT},
        **{"crossover": "one_point", "crossover_rate": CROSSOVER_RATE},
        **{"mutation": "per_gene", "mutation_rate": 1 / genes},
        **{"local_search": False, "restart_after": 0},
    }
    return {"problem": problem, "ga": ga, "seed": seed, "stop": {"on_solution": False, **stop}}
