"""Many of the costliest legal requests at once, under a real cap on memory."""

import json
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from genepool.service.memory import Allowance
from tests.server import GENEPOOL
from tests.specs import FLIB, lasting
from tests.trust.checks import sampling, seconds_for

CAP = 1536 * 2**20
WIDE = [chr(0x4E00 + number) for number in range(256)]
LONGEST = ["a" * 200, "b" * 200]


@pytest.fixture
def control_group():
    """One inside our own, so that every outer limit still holds."""
    own = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().split())
    old = "memory" in own
    parent = f"/sys/fs/cgroup/memory{own['memory']}" if old else f"/sys/fs/cgroup{own['']}"
    group = Path(parent, f"genepool-test-{os.getpid()}")
    try:
        group.mkdir()
    except OSError:
        pytest.skip("a control group cannot be made here")
    try:
        limit = group / ("memory.limit_in_bytes" if old else "memory.max")
        if not limit.exists():
            pytest.skip("memory cannot be capped here")
        limit.write_text(str(CAP))
        yield group
    finally:
        time.sleep(0.5)  # until its processes have gone
        group.rmdir()


def flib(sequence, **more):
    return {"type": "flib", "sequence": sequence, **more}


def largest_table():
    """Near both table_bytes and the most cells, with a header that makes its text wide."""
    rows = np.random.default_rng(0).uniform(1, 5, (1000, 32))
    lines = "".join(",".join(f"{value:.17f}" for value in row) + "\n" for row in rows)
    return {
        "type": "regression",
        "table": ",".join(f"Δ{n}" for n in range(32)) + "\n" + lines * 100,
    }


def costliest(server):
    """Each is (what, method, path, body)."""
    words = flib([f"symbol-{number:05}" for number in range(256)] * 3906, states=256)
    repeated = flib(LONGEST, repeat=160_000, states=1)
    many_symbols = flib(WIDE, repeat=3906, states=256)
    genome = "0A" * 256 * 256
    long_run = server.run(lasting(0, words, size=2))["links"]["self"]
    crowded = server.run(lasting(1, FLIB | {"states": 41}, size=100_000))["links"]["self"]
    long_genomes = server.run(lasting(130, flib(WIDE * 2, states=256), size=2))["links"]["self"]
    wordy = server.run(lasting(0, repeated))["links"]["self"]
    labels = {"name": "𝄞" * 1000, "tags": [f"{n:02}" + "𝄞" * 198 for n in range(32)]}
    labelled = {"spec": lasting(0, **labels), "seeds": 200}
    for _ in range(5):
        server.post("/v1/sweeps?wait=300", labelled, [201])
    table = flib("𝄞" + "some cells,rain\n" * 980_000, column=2, header=True)
    rates = [rate / 500 for rate in range(500)]
    grid = {"problem.sequence": ["01" * 250_000, "10" * 250_000], "ga.mutation_rate": rates}
    sweep = {"spec": lasting(0, FLIB | {"repeat": 1}, size=2), "grid": grid, "seeds": 1}
    swept = server.post("/v1/sweeps?wait=300", sweep, [201])["links"]["self"]
    measured = {"problem": largest_table(), "stop": {"max_generations": 0}}
    fitted = server.run(measured)["links"]["self"]
    return [
        ("a check of a table of numbers", "POST", "/v1/check", measured),
        ("posting that table", "POST", "/v1/runs?wait=0", measured),
        ("its run", "GET", fitted, None),
        ("its formula's values", "POST", f"{fitted}/predict", {}),
        ("a check of 256 symbols and states", "POST", "/v1/check", {"problem": many_symbols}),
        ("a check of a million words", "POST", "/v1/check", {"problem": words}),
        ("a check of fractions", "POST", "/v1/check", {"problem": flib([0.5] * 1_000_000)}),
        ("a check of accents", "POST", "/v1/check", {"problem": flib("x\u0301y" * 499_000)}),
        ("a check of a table", "POST", "/v1/check", {"problem": table}),
        ("long outputs", "POST", "/v1/evaluate", {"problem": repeated, "genome": "0A0A"}),
        ("a large flib", "POST", "/v1/evaluate", {"problem": many_symbols, "genome": genome}),
        ("a long prediction", "POST", f"{wordy}/predict", {"ahead": 1}),
        ("far ahead", "POST", f"{long_run}/predict", {"ahead": 1_000_000}),
        ("a large run", "GET", long_run, None),
        ("its events", "GET", f"{long_run}/events", None),
        ("its diagram", "GET", f"{long_run}/machine.dot", None),
        ("a large population", "GET", f"{crowded}/generations/1/population?limit=10000", None),
        ("its export", "GET", f"{crowded}/history.csv?individuals=true", None),
        ("long genomes", "GET", f"{long_genomes}/generations?limit=10000", None),
        ("long labels", "GET", "/v1/runs?limit=10000", None),
        ("their export", "GET", "/v1/runs.csv", None),
        ("a sweep of long values", "GET", swept, None),
        ("its table", "GET", f"{swept}/results.csv", None),
        ("posting it", "POST", "/v1/sweeps?wait=0", sweep),
        ("posting a large run", "POST", "/v1/runs?wait=0", lasting(0, words, size=128)),
        ("continuing", "POST", f"{crowded}/continue?wait=0", {"stop": {"max_generations": 0}}),
    ]


def test_one_of_the_uploads_that_overflow_together_gets_through():
    uploads = Allowance(90)
    assert all(uploads.grow(0, 30) for _ in range(3))
    assert not uploads.grow(30, 1)
    assert uploads.grow(30, 30)  # the room of the one that gave up
    assert not uploads.grow(30, 1)
    assert uploads.grow(60, 1000)  # it is alone


@pytest.mark.soak
def test_the_costliest_requests_fit_together(control_group, start_server):
    join = f'echo $$ > {control_group}/cgroup.procs && exec "$@"'
    server = start_server(command=["sh", "-c", join, "sh", *GENEPOOL, "serve"]).wait_for_kernels()
    workers, worst = server.workers(), 0

    def status_of(request):
        with server.open(*request) as response:
            while response.read(2**20):
                pass
            return response.status

    for what, method, path, body in costliest(server):
        data = body and json.dumps(body, ensure_ascii=False).encode()
        with (
            sampling(server.resident_bytes, 0.05) as resident,
            sampling(lambda: seconds_for(server.get, "/healthz"), 0.05) as waits,
            ThreadPoolExecutor(32) as pool,
        ):
            statuses = Counter(pool.map(status_of, [(method, path, data)] * 32))
        peak, worst = max(resident) // 2**20, max(worst, *waits)
        print(f"\n{what}: {dict(statuses)}, {peak} MiB, /healthz in {max(waits):.2f} s", end="")
        assert statuses.keys() - {429} in ({200}, {202}, {422}), what
        assert server.workers() == workers, what
    assert worst < 1
    assert server.events("crash") == []
