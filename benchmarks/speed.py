"""genepool beside its peers. Every contestant is pinned to one core, and the client to another.

AVX2 is the case that counts. A processor with AVX-512 is held to it, and then also timed freely.
"""

import contextlib
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from unittest import mock

from benchmarks import workloads
from benchmarks.peers.servers import PEERS_PYTHON, Bare, Mlflow
from benchmarks.report import duration, heading, in_turns, row, scratch, seconds, typical, verdict
from genepool.engine.problems import PROBLEMS
from genepool.engine.vectors import REGISTER_BYTES
from tests.server import GENEPOOL, Server
from tests.specs import FLIB, FORTY_TWO

CORES = sorted(os.sched_getaffinity(0))
PINNED = ["taskset", "--cpu-list", str(CORES[-1])]
HAS_AVX512 = REGISTER_BYTES > 32
AVX2 = {
    "NUMBA_CPU_NAME": "x86-64-v3",
    "NUMBA_CPU_FEATURES": "",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}


def genepool(folder, **options):
    return Server(folder, [*PINNED, *GENEPOOL, "serve"], runners=1, **options)


def at_least(measure, ours, theirs, ratio, target):
    row(measure, ours, theirs, f"{ratio:.2f} x", f"at least {target} x", verdict(ratio >= target))


def at_most(measure, ours, theirs, ratio, target):
    row(
        measure, ours, theirs, f"{ratio:.2f} x", f"at most {target:.2g} x", verdict(ratio <= target)
    )


@contextlib.contextmanager
def contestant(python, module):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PINNED, python, "-m", module], **pipes) as process:

        def rate(name, seed):
            print(name, seed, 1, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield rate


def rate_through_http(server, name, seed):
    started = time.perf_counter()
    run = server.run(workloads.spec(name, seed, max_seconds=1))
    return (
        run["generations"] * run["spec"]["ga"]["population_size"] / (time.perf_counter() - started)
    )


def disk_use(path):
    """Bytes an individual and a generation row, from the pages of their tables and indexes."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        sql = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) GROUP BY 1"
        size = dict(db.execute(sql))
        sql = "SELECT sum(generations), spec ->> '$.ga.population_size' FROM runs"
        generations, population = db.execute(sql).fetchone()
    rows = size["generations"] + size["champions"]
    return size["populations"] / generations / population, rows / generations


def throughput(name, engine, evosax):
    with scratch() as folder:
        with genepool(folder) as server:
            server.wait_for_kernels()
            peer, alone, stored = in_turns(
                lambda seed: evosax(name, seed),
                lambda seed: engine(name, seed),
                lambda seed: rate_through_http(server, name, seed),
            )
        individual, generation = disk_use(server.db)
    theirs = f"evosax {peer / 1e6:.2f} M/s"
    at_least(f"{name}, engine", f"{alone / 1e6:.1f} M/s", theirs, alone / peer, 5)
    at_least(f"{name}, HTTP, all stored", f"{stored / 1e6:.1f} M/s", theirs, stored / peer, 2.5)
    used, met = f"{individual:.1f} B; {generation:.0f} B", individual <= 10 and generation <= 100
    row(f"{name}, disk: individual; row", used, "", "", "at most 10 B; 100 B", verdict(met))


def small_runs(folder):
    with genepool(folder) as server, Bare(folder, PINNED) as bare:
        server.wait_for_kernels()
        for problem in (FLIB, FORTY_TWO):
            body = {"problem": problem}
            ours, theirs = in_turns(
                lambda _, body=body: typical(server.post, "/v1/runs", body, [201], times=100),
                lambda _, body=body: typical(bare.post, "/v1/runs", body, [201], times=100),
                turns=9,
            )
            measure = f"default {problem['type']} run"
            at_most(measure, duration(ours), f"bare Flask {duration(theirs)}", ours / theirs, 4)


def reading(folder):
    with genepool(folder) as server, Mlflow(folder, PINNED) as mlflow:
        links = server.run(workloads.spec("F-small", 0, max_generations=9999))["links"]
        page, run_id = f"{links['generations']}?limit=10000", mlflow.store_history(10_000)
        assert {len(server.get(page)["items"]), *map(len, mlflow.read_history(run_id))} == {10_000}
        ours, theirs = in_turns(
            lambda _: seconds(server.get, page), lambda _: seconds(mlflow.read_history, run_id)
        )
        measure = "reading 10,000 generations"
        at_least(measure, duration(ours), f"MLflow {duration(theirs)}", theirs / ours, 50)
        ours, theirs = in_turns(
            lambda _: typical(server.get, links["self"], times=100),
            lambda _: typical(mlflow.get, f"/api/2.0/mlflow/runs/get?run_id={run_id}", times=100),
        )
        at_least("getting one run", duration(ours), f"MLflow {duration(theirs)}", theirs / ours, 8)


def starting(folder):
    memory = {}

    def start(server, problem=None):
        started = time.perf_counter()
        with server:
            assert not problem or server.run({"problem": problem})["solved"]
            elapsed = time.perf_counter() - started
            time.sleep(3)
            memory[type(server)] = server.resident_bytes() / 2**20
        return elapsed

    ours, theirs = in_turns(
        lambda _: start(genepool(folder), FLIB), lambda _: start(Mlflow(folder, PINNED)), turns=3
    )
    measure = "start to first solved run"
    at_most(measure, duration(ours), f"MLflow starts in {duration(theirs)}", ours / theirs, 1 / 3)
    ours, theirs = memory[Server], memory[Mlflow]
    at_most("idle memory", f"{ours:.0f} MiB", f"MLflow {theirs:.0f} MiB", ours / theirs, 0.5)


def first_starts(folder):
    """With every core, as people start it. The runs are posted one after the other."""

    def start(problems, **environment):
        started = time.perf_counter()
        with Server(folder, environment=environment) as server:
            for problem in problems:
                assert server.run({"problem": problem})["status"] == "completed"
            return time.perf_counter() - started

    readme = [FLIB, FORTY_TWO]
    warm = statistics.median(start(readme) for _ in range(5))
    cases = [(f"the {name} example", [kind.example], 15) for name, kind in PROBLEMS.items()]
    for number, (what, problems, target) in enumerate([("both README runs", readme, 10), *cases]):
        cold = start(problems, NUMBA_CACHE_DIR=str(folder / f"kernels-{number}"))
        measure = f"nothing compiled, until {what}"
        at_most(measure, duration(cold), f"a warm start {duration(warm)}", cold / warm, target)


def compile_kernels():
    subprocess.run([*GENEPOOL, "compile"], check=True, capture_output=True)


@contextlib.contextmanager
def client_pinned():
    os.sched_setaffinity(0, CORES[:1])
    yield
    os.sched_setaffinity(0, CORES)


@contextlib.contextmanager
def held_to_avx2():
    """It holds for the processes that are started meanwhile."""
    with mock.patch.dict(os.environ, AVX2 if HAS_AVX512 else {}):
        compile_kernels()
        yield


def throughputs():
    heading("measure", "genepool", "peer", "ratio", "target", "met")
    with (
        contestant(sys.executable, "benchmarks.engine_rate") as engine,
        contestant(PEERS_PYTHON, "benchmarks.peers.evosax_peer") as evosax,
    ):
        for name in workloads.WORKLOADS:
            throughput(name, engine, evosax)


def main():
    with held_to_avx2(), scratch() as folder:
        with client_pinned():
            throughputs()
            small_runs(folder)
            reading(folder)
            starting(folder)
        first_starts(folder)
    if HAS_AVX512:
        print("\nWith AVX-512:")
        compile_kernels()
        with client_pinned():
            throughputs()


if __name__ == "__main__":
    main()
