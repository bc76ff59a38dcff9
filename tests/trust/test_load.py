import json
import re
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from storage.store import WAL_BYTES
from tests.server import eventually
from tests.specs import FLIB, FORTY_TWO, lasting, random_bits, slow
from tests.trust.checks import assert_sound, query, seconds_for

MIB = 2**20


@contextmanager
def sampling(measure, pause=0.01):
    """Collect `measure()` for as long as the block runs."""
    done, samples = threading.Event(), []

    def sample():
        while not samples or not done.wait(pause):
            samples.append(measure())

    with ThreadPoolExecutor(1) as pool:
        sampler = pool.submit(sample)
        try:
            yield samples
        finally:
            done.set()
        sampler.result()


def test_four_workers_under_many_clients_and_slow_readers(start_server, scale):
    server = start_server(command=[sys.executable, "-m", "gunicorn", "-w", "4"])
    count, wal = scale(300, 2000), server.db.with_name("genepool.db-wal")
    large = server.run(lasting(20_000, size=100))["links"]["self"]
    readers = [server.open("GET", f"{large}/history.csv?individuals=true") for _ in range(4)]

    def read_slowly():
        assert all(reader.read(100) for reader in readers)
        return wal.stat().st_size

    with sampling(read_slowly) as wal_sizes, ThreadPoolExecutor(32) as pool:
        runs = list(pool.map(server.run, (lasting(200, seed=n, size=100) for n in range(count))))
    assert {run["generations"] for run in runs} == {201}
    changes = Counter((event["id"], event["status"]) for event in server.events("run"))
    assert (len(changes), max(changes.values())) == (3 * (count + 1), 1)
    assert server.events("crash") == server.events("runner_paused") == []
    assert max(wal_sizes) < 2 * WAL_BYTES
    scale.check("largest log, MiB", max(wal_sizes) / MIB, 2 * WAL_BYTES / MIB)

    metrics = server.request("GET", "/metrics").text
    for line in (
        'genepool_requests_total{method="POST",route="/v1/runs",status="201"}',
        'genepool_run_changes_total{status="completed"}',
        'genepool_runs{status="completed"}',
    ):
        assert float(re.search(re.escape(line) + r" (\S+)", metrics)[1]) == count + 1
    assert sum(event["status"] == 201 for event in server.events("request")) == count + 1

    together = threading.Barrier(32)

    def post_with_key(_):
        together.wait()
        return server.request("POST", "/v1/runs", {"problem": FLIB}, {"Idempotency-Key": "one"})

    with ThreadPoolExecutor(32) as pool:
        assert len({answer.json["id"] for answer in pool.map(post_with_key, range(32))}) == 1
    assert query(server, "SELECT count(*) FROM runs") == [(count + 2,)]
    assert_sound(server)


def test_the_api_answers_beside_waiting_clients_and_a_long_queue(start_server, scale):
    server = start_server().wait_for_kernels()
    urls = [server.submit(slow(seed=seed)) for seed in range(scale(100, 5000))]
    waiting = [server.send("GET", f"{url}?wait=300") for url in urls[: scale(50, 200)]]
    requests = [("GET", "/healthz"), ("GET", "/readyz"), ("GET", "/v1/runs"), ("GET", urls[0])]
    requests += [("POST", f"{url}/cancel") for url in urls[: len(waiting)]]
    slowest = max(seconds_for(server.request, *request) for request in requests)
    scale.check("slowest answer under load, seconds", slowest, 1)
    assert {json.load(client.getresponse())["status"] for client in waiting} == {"cancelled"}


def test_a_small_run_goes_before_long_ones(start_server, scale):
    server = start_server().wait_for_kernels()
    urls = [server.submit(slow(seed=seed)) for seed in range(20)]
    with scale.within(1, "a small run behind 20 new long ones"):
        assert server.run({"problem": FLIB})["solved"]
    first = [server.get(url)["generations"] for url in urls]
    eventually(
        lambda: all(server.get(u)["generations"] > n for u, n in zip(urls, first, strict=True))
    )
    with scale.within(1, "a small run beside 20 long ones"):
        assert server.run({"problem": FLIB})["solved"]
    leases = "SELECT count(*) FROM queue WHERE lease_until > 0"
    assert max(query(server, leases) for _ in range(50)) == [(2,)]


def test_a_small_run_goes_before_a_large_sweep(start_server, scale):
    server, sizes = start_server().wait_for_kernels(), range(10, 10 + scale(5, 100))
    body = {"spec": slow(), "grid": {"ga.population_size": [*sizes]}, "seeds": 100}
    with scale.within(2, f"accepting a sweep of {100 * len(sizes)} runs"):
        server.post("/v1/sweeps?wait=0", body)
    with scale.within(1, "a small run beside it"):
        assert server.run({"problem": FLIB})["solved"]


def test_cancel_works_through_any_worker(start_server, scale):
    runner, front = start_server(runners=1).wait_for_kernels(), start_server(runners=0)
    finished, running = front.run({"problem": FLIB}), front.submit(slow())
    eventually(lambda: front.get(running)["generations"])
    with scale.within(1, "cancel"):
        cancelled = front.post(f"{running}/cancel")
    front.run({"problem": FLIB})  # the one runner has left the cancelled run by then
    assert runner.post(f"{running}/cancel") == cancelled
    assert len(runner.all(f"{running}/generations")) == cancelled["generations"] > 0
    assert front.post(f"{finished['links']['self']}/cancel") == finished
    runner.stop()
    queued = front.submit(slow())
    for _ in range(2):
        never_started = front.post(f"{queued}/cancel")
        assert (never_started["status"], never_started["best"]) == ("cancelled", None)


def test_a_full_queue_is_a_429(start_server):
    server = start_server(runners=0, limit_queued_runs=2)
    first, _ = server.submit(slow()), server.submit(slow())
    refusal = server.request("POST", "/v1/runs", slow())
    assert (refusal.status, refusal.json["code"]) == (429, "queue_full")
    assert refusal.headers["Retry-After"]
    server.post(f"{first}/cancel")
    assert server.request("POST", "/v1/sweeps", {"spec": slow(), "seeds": 2}).status == 429
    server.submit(slow())


def test_deleting_a_large_run_stalls_nobody_and_gives_the_space_back(start_server, scale):
    size = scale(40, 1024) * MIB
    server = start_server(limit_history_bytes=size).wait_for_kernels()
    spec = lasting(10**7, FORTY_TWO | {"target": 10**8 + 7, "length": 17}, size=200)
    run = server.run(spec)
    assert run["stop_reason"] == "history_full"
    eventually(lambda: server.db.stat().st_size > 0.6 * size)
    with sampling(lambda: seconds_for(server.run, {"problem": FLIB}), 0.05) as waits:
        assert server.request("DELETE", run["links"]["self"]).status == 204
        eventually(lambda: server.db.stat().st_size < 0.05 * size, 300)
    scale.check("slowest run during the purge, seconds", max(waits), 1)
    eventually(lambda: query(server, "SELECT count(*) FROM runs WHERE deleted") == [(0,)])
    assert_sound(server)


def test_limits_and_the_largest_specs_fit_in_memory(start_server, scale):
    server, million = start_server().wait_for_kernels(), random_bits(10**6)
    words = [f"symbol-{number:05}" for number in range(256)]
    too_much = {
        "repeat": {"problem": FLIB | {"repeat": 10**9}},
        "chunked body": (b" " * MIB for _ in range(17)),
        "nesting": b"[" * 99_000,
        "exponent": b'{"problem": {"type": "expression", "target": 1e999999999}}',
        "digits": b'{"problem": {"type": "expression", "target": %b}}' % (b"7" * 5000),
        "array": {"problem": FLIB | {"sequence": [0, 1] * 550_000}},
        "fractions": {"problem": FLIB | {"sequence": [0.5] * 1_100_000}},
        "words": {"problem": FLIB | {"sequence": "a " * 8_000_000}},
        "accents": {"problem": FLIB | {"sequence": "x\u0301" * 2_000_000}},
        "column": {"problem": FLIB | {"sequence": "a\n" * 5_000_000, "column": 1}},
        "population": {"problem": FLIB, "ga": {"initial_population": ["0A"] * 1_000_000}},
    }
    largest = [
        lasting(2, {"type": "flib", "sequence": words * 3906, "states": 256}, size=128),
        lasting(2, FLIB | {"states": 41}, size=100_000),
        {"problem": {"type": "flib", "sequence": million}, "stop": {"max_generations": 1}},
    ]
    with sampling(server.resident_bytes) as resident:
        for what, body in too_much.items():
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            with scale.within(1, f"refusing {what}"):
                answer = server.request("POST", "/v1/runs", data, {"Connection": "close"})
            assert answer.status in (400, 413, 422), what
        with ThreadPoolExecutor(3) as pool:
            assert all(pool.map(server.run, largest[: scale(2, 3)]))
    scale.check("peak resident memory, MiB", max(resident) / MIB, 1024)
    assert max(resident) < 1024 * MIB


def test_an_export_holds_little_in_memory(start_server, scale):
    server, generations = start_server().wait_for_kernels(), scale(500, 10_000)
    url = server.run(lasting(generations - 1, FLIB | {"states": 16}, size=1000))["links"]["self"]
    server.stop()
    before = server.start().wait_for_kernels().resident_bytes()
    for form, header in (("csv", 1), ("ndjson", 0)):
        started = time.monotonic()
        with sampling(server.resident_bytes) as resident:
            response = server.open("GET", f"{url}/history.{form}?individuals=true")
            lines = sum(chunk.count(b"\n") for chunk in iter(lambda r=response: r.read(MIB), b""))
        assert lines == 1000 * generations + header
        scale.check(f"{form} export, seconds", time.monotonic() - started, 120)
        scale.check(f"memory added by {form}, MiB", (max(resident) - before) / MIB, 100)
        assert max(resident) - before < 100 * MIB
