"""What an evaluation of a user's own problem costs, beside the peers. Pinned as in `speed`."""

import time

from benchmarks.features.inputs import BOWL, bowl, reals
from benchmarks.features.runs import score
from benchmarks.peers.servers import PEERS_PYTHON
from benchmarks.report import heading, in_turns, scratch, seconds
from benchmarks.speed import at_most, client_pinned, contestant, genepool, held_to_avx2
from genepool import Client
from tests.specs import formulas, own

SPACE = reals(10)


def by_workers(server, seed, evaluations, batch, **more):
    return seconds(score, server, own(SPACE, evaluations, seed) | more, batch) / evaluations


def by_client(server, seed):
    started, client = time.perf_counter(), Client(server.url)
    run = client.work(client.start(own(SPACE, 2000, seed)), bowl)
    return (time.perf_counter() - started) / run.evaluations


def by_formula(server, seed):
    started = time.perf_counter()
    run = server.run(own(SPACE, 10_000, seed, objectives=formulas(BOWL)))
    return (time.perf_counter() - started) / run["evaluations"]


def microseconds(value):
    return f"{value * 1e6:,.1f} µs"


def main():
    heading("an evaluation", "genepool", "peer", "ratio", "target", "met")
    with (
        held_to_avx2(),
        client_pinned(),
        scratch() as folder,
        genepool(folder) as server,
        contestant(PEERS_PYTHON, "benchmarks.peers.overhead") as peer,
    ):
        server.wait_for_kernels()
        hundreds = {"ga": {"population_size": 100}}
        for measure, ours, name, target in (
            (
                "through HTTP, one at a time",
                lambda seed: by_workers(server, seed, 1000, 1),
                "optuna",
                0.1,
            ),
            ("`Client.work`, with defaults", lambda seed: by_client(server, seed), "optuna", 0.1),
            (
                "in batches of 100",
                lambda seed: by_workers(server, seed, 10_000, 100, **hundreds),
                "pymoo",
                1,
            ),
            ("a formula in the server", lambda seed: by_formula(server, seed), "pycma", 0.1),
        ):
            mine, theirs = in_turns(ours, lambda seed, name=name: peer(name, seed), turns=5)
            at_most(
                measure, microseconds(mine), f"{name} {microseconds(theirs)}", mine / theirs, target
            )


if __name__ == "__main__":
    main()
