"""Runs and sweeps, through HTTP."""

from benchmarks.features.inputs import BOWL, bowl, draw, flib, reals, regression, trade_off
from tests.specs import COUNTDOWN, FLIB, FORTY_TWO, formulas, lasting, own


def operators():
    options = [("selection", name) for name in ("tournament", "roulette", "rank", "uniform")]
    options += [("crossover", "two_point"), ("crossover", "uniform"), ("mutation", "one_gene")]
    options += [("mutation_rate", 0.5), ("scheme", "steady_state"), ("elitism", 10)]
    for name, value in options:

        def spec(times, setting=(name, value)):
            plain = lasting(1000, FLIB | {"states": 8}, size=100 * times)
            return plain | {"ga": plain["ga"] | dict([setting])}

        yield f"{name} {value}: 1,000 generations of 100", spec


def puzzles():
    for symbols, states in ((2, 8), (2, 256), (26, 16), (256, 16), (256, 256)):
        yield (
            f"flib, {symbols} symbols, {states} states: 20 generations on 5,000 symbols",
            lambda times, shape=(symbols, states): lasting(
                20, flib(5000 * times, *shape), size=100
            ),
        )
    for symbols, states in ((2, 8), (2, 256), (26, 16), (256, 256)):
        yield (
            f"tuned flib, {symbols} symbols, {states} states: 2 generations on 5,000 symbols",
            lambda times, shape=(symbols, states): {
                "problem": flib(5000 * times, *shape),
                "stop": {"max_generations": 2, "on_solution": False},
            },
        )
    yield (
        "expression: 1,000 generations on 12 symbols",
        lambda times: lasting(
            1000, FORTY_TWO | {"length": 12 * times, "max_digits": 128, "operators": "*"}, size=100
        ),
    )
    for problem in (FLIB, FORTY_TWO, COUNTDOWN, COUNTDOWN | {"fractions": True}):
        for preset in ("classic", "tuned"):
            kind = problem["type"] + " with fractions" * ("fractions" in problem)
            yield (
                f"{preset} {kind}: 200 generations",
                lambda times, spec={"problem": problem, "preset": preset, "seed": 1}: (
                    spec | {"stop": {"max_generations": 200 * times, "on_solution": False}}
                ),
            )
    yield (
        "predicting flib, with a holdout: 2 generations on 5,000 symbols",
        lambda times: {
            "problem": flib(5000 * times, 4) | {"goal": "predict", "holdout": 0.2},
            "seed": 1,
            "stop": {"max_generations": 2},
        },
    )
    for history in ("summary", "full", "lineage"):
        yield (
            f"history {history}: 2,000 generations of 100",
            lambda times, history=history: lasting(2000 * times, size=100, history=history),
        )


def tour(times):
    cities = 20 * times
    distances = [[draw.randrange(100) for _ in range(cities)] for _ in range(cities)]
    variables = {"order": {"type": "permutation", "size": cities}}
    length = formulas("sum(d[order, roll(order, 1)])")
    return own(variables, 10_000, objectives=length, data={"d": distances})


def knapsack(times):
    items = 50 * times
    return own(
        {"take": {"type": "boolean", "size": items}},
        10_000,
        objectives=formulas("sum(take * worth)", goal="maximize"),
        constraints=formulas(f"sum(take * weight) <= {10 * items}"),
        data={name: draw.choices(range(1, 100), k=items) for name in ("worth", "weight")},
    )


def by_formula():
    def in_a_bowl(size, evaluations):
        return own(reals(size), evaluations, objectives=formulas(BOWL))

    return {
        "custom, 10 reals: 10,000 evaluations": lambda times: in_a_bowl(10, 10_000 * times),
        "custom, 10,000 evaluations: 10 reals": lambda times: in_a_bowl(10 * times, 10_000),
        "classic custom: 10,000 evaluations": lambda times: (
            in_a_bowl(10, 10_000 * times) | {"preset": "classic"}
        ),
        "custom, two objectives: 5,000 evaluations": lambda times: trade_off(5000 * times),
        "custom, 10,000 evaluations: a tour of 20": tour,
        "custom, 10,000 evaluations: a knapsack of 50": knapsack,
        "regression, 500 rows: 5 generations": lambda times: regression(500, 3, 5 * times),
        "regression, 5 generations: 2,000 rows": lambda times: regression(2000 * times),
        "regression, 5 generations: 4 inputs": lambda times: regression(500, 4 * times),
    }.items()


def score(server, spec, batch):
    url, body = server.submit(spec), {"ask": {"count": batch}}
    while not (answer := server.post(f"{url}/tell", body))["finished"]:
        body["results"] = [
            {"id": one["id"], "objectives": [bowl(one["variables"])]}
            for one in answer["candidates"]
        ]
    assert server.get(url)["evaluations"] == spec["stop"]["max_evaluations"]


def rows(server):
    def run(spec):
        assert server.run(spec)["status"] == "completed"

    for name, spec in (*operators(), *puzzles(), *by_formula()):
        yield name, run, spec
    yield (
        "workers, one at a time: 100 evaluations",
        lambda spec: score(server, spec, 1),
        lambda times: own(reals(10), 100 * times),
    )
    yield (
        "workers, in batches of 100: 1,000 evaluations",
        lambda spec: score(server, spec, 100),
        lambda times: own(reals(10), 1000 * times) | {"ga": {"population_size": 100}},
    )
    yield (
        "sweep of 4 cells: 25 seeds",
        lambda request: server.post("/v1/sweeps?wait=300", request, [201]),
        lambda times: {
            "spec": lasting(9),
            "grid": {"ga.population_size": [10, 20, 30, 40]},
            "seeds": 25 * times,
        },
    )
