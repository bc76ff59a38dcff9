"""A server that has nothing compiled."""

import psutil

from tests.server import eventually
from tests.specs import FORTY_TWO


def test_what_is_asked_for_is_compiled_first_and_the_run_says_why_it_waits(start_server, tmp_path):
    cache = tmp_path / "kernels"
    server = start_server(environment={"NUMBA_CACHE_DIR": str(cache)})
    url = server.submit({"problem": FORTY_TWO})
    assert eventually(lambda: server.get(url).get("compiling")) is True
    compilers = [child for worker in server.workers() for child in worker.children()]
    run = server.get(f"{url}?wait=300")
    assert run["solved"] and "compiling" not in run
    assert not any(cache.rglob("*judge_part_regression*"))
    server.process.terminate()  # only the master, as a service manager may
    server.process.wait(30)
    assert compilers and psutil.wait_procs(compilers, 30)[1] == []
