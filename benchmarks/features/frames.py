"""The Python client's data frames."""

import pandas  # noqa: F401  (so that no row times its import)

from benchmarks.features.inputs import STORED, stored
from genepool import Client, Run


def rows(server):
    client = Client(server.url)
    for method, name in (
        (Run.history, "flib"),
        (Run.individuals, "lineage"),
        (Run.individuals, "custom"),
        (Run.front, "custom"),
    ):
        yield (
            f"{method.__name__}(): {STORED[name][0]}",
            method,
            lambda times, name=name: client.get(stored(server, name, times)["id"]),
        )
