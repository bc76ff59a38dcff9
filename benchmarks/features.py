"""Every feature through its interface, on a usual input and on ten times that.

Time that grows much more than tenfold, or stands out from its neighbours, is a fault.
"""

import json
import random
import subprocess

from benchmarks.report import duration, heading, row, scratch, typical
from tests.server import GENEPOOL, Server
from tests.specs import COUNTDOWN, FLIB, FORTY_TWO, lasting

draw = random.Random(7)


def flib(length, symbols=2, states=8):
    return {"type": "flib", "sequence": draw.choices(range(symbols), k=length), "states": states}


def operators():
    options = [("selection", name) for name in ("tournament", "roulette", "rank", "uniform")]
    options += [("crossover", "two_point"), ("crossover", "uniform"), ("mutation", "one_gene")]
    options += [("mutation_rate", 0.5), ("scheme", "steady_state"), ("elitism", 10)]
    for name, value in options:

        def spec(times, setting=(name, value)):
            plain = lasting(1000, FLIB | {"states": 8}, size=100 * times)
            return plain | {"ga": plain["ga"] | dict([setting])}

        yield f"{name} {value}: 1,000 generations of 100", spec


def problems():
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


def readings(server):
    urls = {n: server.run(lasting(2000 * n, size=50))["links"]["self"] for n in (1, 10)}
    for path in (
        *("history.csv", "history.ndjson", "history.csv?individuals=true"),
        *("history.ndjson?individuals=true", "events", "curve", "fitness.svg", "fitness.png"),
        *(
            "generations?every=20&limit=10000",
            "generations?improved=true",
            "generations/99/population",
        ),
    ):
        yield f"{path}: 2,000 generations of 50", lambda times, path=path: f"{urls[times]}/{path}"
    machines = {n: server.run(lasting(0, flib(999, 2, 16 * n)))["links"]["self"] for n in (1, 10)}
    for path in ("machine.svg", "machine.dot"):
        yield f"{path}: 16 states", lambda times, path=path: f"{machines[times]}/{path}"
    sweeps = {
        n: server.post("/v1/sweeps", {"spec": lasting(9), "seeds": 200 * n})["id"] for n in (1, 10)
    }
    for path in (
        *("runs?limit=10000&sweep_id=%s", "runs.csv?sweep_id=%s", "history.csv?sweep_id=%s"),
        *("sweeps/%s", "sweeps/%s/results.csv", "sweeps/%s/success.svg"),
    ):
        yield f"{path % 'ID'}: 200 runs", lambda times, path=path: "/v1/" + path % sweeps[times]


def questions(server):
    def text(times, separator):
        return separator.join(draw.choices("acgt", k=50_000 * times))

    for name, problem in {
        "characters": lambda times: {"sequence": text(times, "")},
        "words": lambda times: {"sequence": text(times, " "), "split": "words"},
        "a column": lambda times: {"sequence": "1 " + text(times, "\n1 "), "column": 2},
        "FASTA": lambda times: {"sequence": ">x\n" + text(times, "")},
        "an array": lambda times: flib(50_000 * times),
    }.items():
        yield (
            f"check, {name}: 50,000 symbols",
            "/v1/check",
            lambda times, problem=problem: {"problem": {"type": "flib"} | problem(times)},
        )
    yield (
        "evaluate: 50,000 symbols",
        "/v1/evaluate",
        lambda times: {"problem": flib(50_000 * times, 2, 3), "genome": "1B1C0C0B1A0A"},
    )
    url = server.run(lasting(1, size=5000))["links"]["self"]
    yield "predict: 50,000 ahead", f"{url}/predict", lambda times: {"ahead": 50_000 * times}
    yield (
        "continue: 500 individuals",
        f"{url}/continue",
        lambda times: {"ga": {"population_size": 500 * times}},
    )


def measure(name, action, make_input):
    usual, large = (typical(action, make_input(times), times=3) for times in (1, 10))
    row(name, duration(usual), duration(large), f"{large / usual:.1f}")


def main():
    heading("feature: usual input", "usual", "ten times", "growth")
    with scratch() as folder, Server(folder) as server:

        def get(path):
            assert server.request("GET", path).status == 200

        def command(spec):
            arguments = [*GENEPOOL, "run", "--db", server.db, "-"]
            subprocess.run(
                arguments, input=json.dumps(spec).encode(), capture_output=True, check=True
            )

        server.wait_for_kernels()
        for name, spec in (*operators(), *problems()):
            measure(name, server.run, spec)
        for name, path in readings(server):
            measure(name, get, path)
        for name, path, body in questions(server):
            measure(name, lambda body, path=path: server.post(path, body), body)
        measure(
            "genepool run: 20,000 generations", command, lambda n: lasting(20_000 * n, size=100)
        )


if __name__ == "__main__":
    main()
