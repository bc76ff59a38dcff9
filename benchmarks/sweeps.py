"""Sweeps against single posts, two runners against one, and Dask against threads."""

import time

from benchmarks import workloads
from benchmarks.report import duration, heading, in_turns, row, scratch, seconds, verdict
from benchmarks.speed import held_to_avx2
from genepool.engine.resolve import resolve
from genepool.service.runner.slices import work
from genepool.service.runs.submission import submit_run
from genepool.service.settings import Settings
from genepool.service.workspace import Workspace
from genepool.storage import leases, slices
from genepool.storage.groups import EVERYTHING
from genepool.storage.store import Store
from tests.cluster import Cluster
from tests.server import Server, eventually
from tests.specs import FLIB, FORTY_TWO


def sweep(server, spec, seeds):
    done = server.post("/v1/sweeps?wait=300", {"spec": spec, "seeds": seeds}, [201])
    assert done["progress"]["completed"] == seeds


def compare(measure, first, second, ratio, target, met):
    row(measure, duration(first), duration(second), f"{ratio:.2f}", target, verdict(met))


def small_runs(server, problem, count=1000):
    spec = {"problem": problem, "history": "summary"}
    singly, together = in_turns(
        lambda _: seconds(lambda: [server.run(spec | {"seed": seed}) for seed in range(count)]),
        lambda _: seconds(sweep, server, spec | {"seed": 0}, count),
    )
    measure, ratio = (
        f"{count:,} default {problem['type']} runs: one by one; as a sweep",
        singly / together,
    )
    compare(measure, singly, together, ratio, "at least 5", ratio >= 5)


def acceptance(server):
    for cells in (10, 10_000):
        grid = {"ga.mutation_rate": [cell / cells for cell in range(cells)]}
        body = {"spec": {"problem": FLIB}, "grid": grid, "seeds": 10_000 // cells}
        started = time.perf_counter()
        url = server.post("/v1/sweeps?wait=0", body)["links"]["self"]
        accepted, beside = time.perf_counter() - started, seconds(server.run, {"problem": FLIB})
        server.post(f"{url}/cancel")
        measure = f"accepting 10,000 runs in {cells:,} cells; a small run beside them"
        met = accepted <= 2 and beside <= 1
        row(measure, duration(accepted), duration(beside), "", "at most 2 s; 1 s", verdict(met))


def long_runs(folder, name, generations, cluster):
    spec = workloads.spec(name, 0, max_generations=generations)
    with (
        Server(folder, runners=1, db=folder / "one.db") as one,
        Server(folder, runners=2, db=folder / "two.db") as two,
        Server(folder, dask=cluster.address, db=folder / "dask.db") as dask,
    ):
        eventually(lambda: dask.request("GET", "/readyz").status == 200)
        for server in (one, two, dask):
            sweep(server.wait_for_kernels(), workloads.spec(name, 0, max_generations=1), 2)
        single, double, remote = in_turns(
            *(
                lambda _, server=server: seconds(sweep, server, spec, 4)
                for server in (one, two, dask)
            ),
            turns=3,
        )
    ratio = single / double
    compare(
        f"4 long {name} runs: one runner; two", single, double, ratio, "at least 1.8", ratio >= 1.8
    )
    ratio = remote / single
    compare(
        "the same: one Dask worker; one runner",
        remote,
        single,
        ratio,
        "at most 1.15",
        ratio <= 1.15,
    )


def storing(folder, name, history):
    """What one half-second slice costs the service, which is the only writer."""
    workspace = Workspace(Settings(), Store(folder / f"{name}-{history}.db"))
    spec = workloads.spec(name, 0, max_seconds=60) | {"history": history}
    submit_run(workspace, resolve({}, spec, workspace.limits))
    working = writing = 0.0
    for turn in range(7):
        started = time.perf_counter()
        with workspace.store.write(durable=False) as db:
            lease, _ = leases.claim(db, EVERYTHING, 1)
            jobs = leases.jobs(db, lease.runs)
        claimed = time.perf_counter()
        made = work(jobs, 0.5, 2**40)
        worked = time.perf_counter()
        with workspace.store.write(durable=False) as db:
            slices.commit(db, lease, made)
        if turn:  # the first loads the kernels
            working += worked - claimed
            writing += claimed - started + time.perf_counter() - worked
    row(name, history, duration(writing / 6), f"{working / writing:.0f}")


def main():
    heading("measure", "first", "second", "ratio", "target", "met")
    with held_to_avx2(), scratch() as folder, Cluster(folder) as cluster:
        with Server(folder) as server:
            server.wait_for_kernels()
            small_runs(server, FLIB)
            small_runs(server, FORTY_TWO)
            acceptance(server)
        cluster.start_scheduler(), cluster.start_worker()
        long_runs(folder, "F-large", 10_000, cluster)
        long_runs(folder, "E-small", 450_000, cluster)
        heading("workload", "history", "storing a slice", "work / storing")
        for name in ("F-large", "E-small"):
            for history in ("summary", "full"):
                storing(folder, name, history)


if __name__ == "__main__":
    main()
