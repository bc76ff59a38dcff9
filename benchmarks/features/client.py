"""The Python client, with a server and without."""

from functools import partial

import genepool
from benchmarks.features.inputs import BOWL, bowl, reals, stored, sweep
from tests.specs import lasting


def minimize(objective, evaluations, **options):
    run = genepool.minimize(objective, reals(10), max_evaluations=evaluations, seed=1, **options)
    assert run.status == "completed"


def rows(server):
    client, embedded = genepool.Client(server.url), server.db.with_name("embedded.db")
    minimize(bowl, 10, db=embedded)  # the commands part times this start
    for place, where in (("by a server", {"url": server.url}), ("no server", {"db": embedded})):
        for name, objective, evaluations, workers in (
            ("a function", bowl, 200, 1),
            ("a function in 4 threads", bowl, 200, 4),
            ("a formula", BOWL, 10_000, 1),
        ):
            yield (
                f"minimize {name}, {place}: {evaluations:,} evaluations",
                partial(minimize, objective, workers=workers, progress=False, **where),
                lambda times, evaluations=evaluations: evaluations * times,
            )
    yield (
        "run: 2,000 generations of 100",
        partial(client.run, progress=False),
        lambda times: lasting(2000 * times, size=100),
    )
    yield (
        "runs: 200",
        lambda sweep_id: list(client.runs(sweep_id=sweep_id)),
        lambda times: sweep(server, times)["id"],
    )
    yield (
        "plot().save: 2,000 generations",
        lambda run: run.plot().save(server.db.with_name("fitness.svg")),
        lambda times: client.get(stored(server, "flib", times)["id"]),
    )
