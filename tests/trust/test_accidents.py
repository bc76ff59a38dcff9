"""Files that move or break, and processes that are suspended."""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.server import GENEPOOL, ROOT, eventually
from tests.specs import FLIB, lasting
from tests.trust.checks import assert_sound, query


def serve_fails(db):
    command = [*GENEPOOL, "serve", "--db", db, "--port", "0"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60).stderr


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_a_moved_database_keeps_every_run(start_server, tmp_path, signal_number):
    server, moved = start_server(workers=2).wait_for_kernels(), tmp_path / "moved.db"
    runs = [server.run(lasting(9, seed=seed)) for seed in range(5)]
    server.db.rename(moved)
    for request in [
        ("POST", "/v1/runs", {"problem": FLIB}),
        ("GET", "/v1/runs"),
        ("GET", "/readyz"),
    ]:
        refusal = server.request(*request)
        assert (refusal.status, "moved" in refusal.json["detail"]) == (503, True)
    eventually(lambda: server.events("store"))
    server.stop(signal_number)
    assert not server.db.exists()
    later = start_server(db=moved)
    assert [later.get(run["links"]["self"]) for run in runs] == runs
    assert_sound(later)


def test_a_database_that_is_put_back_is_used_again(start_server, tmp_path):
    server = start_server()
    server.run({"problem": FLIB})
    server.db.rename(tmp_path / "moved.db")
    eventually(lambda: server.events("store"))
    (tmp_path / "moved.db").rename(server.db)
    server.run({"problem": FLIB})
    assert query(server, "SELECT count(*) FROM runs") == [(2,)]


def test_the_log_of_a_database_moved_to_another_disk_is_kept(start_server, tmp_path):
    server, moved = start_server(), tmp_path / "moved.db"
    run = server.run({"problem": FLIB})
    shutil.copy(server.db, moved)
    server.db.unlink()
    assert server.request("POST", "/v1/runs", {"problem": FLIB}).status == 503
    server.stop()
    assert "genepool.db-wal still holds changes" in serve_fails(server.db)
    server.db.with_name("genepool.db-wal").rename(tmp_path / "moved.db-wal")
    assert start_server(db=moved).get(run["links"]["self"]) == run


def test_a_read_only_database_is_not_ready(start_server):
    first = start_server()
    first.stop()
    first.db.chmod(0o400)
    # Without this capability, root keeps to permissions as any user does.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    server = start_server(command=[*plain, *GENEPOOL, "serve"])
    assert server.get("/v1/runs")["items"] == []
    assert server.request("GET", "/readyz").json["code"] == "store_unavailable"


def test_a_held_write_lock_is_reported_and_outlived(start_server):
    server = start_server()
    server.stop()
    with server.db.with_name("genepool.db-lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert server.start().get("/v1/runs")["items"] == []
        assert server.request("GET", "/readyz").status == 503
        assert "write lock" in server.post("/v1/runs", {"problem": FLIB}, [503])["detail"]
        assert "write lock" in server.events("store")[0]["detail"]
    assert server.run({"problem": FLIB})["solved"]


def test_ctrl_z_never_leaves_the_write_lock_held(start_server, tmp_path):
    reader = start_server(runners=0)
    (tmp_path / "spec.json").write_text(json.dumps(lasting(10**7, size=2)))  # it mostly writes
    command = [*GENEPOOL, "run", tmp_path / "spec.json", "--db", reader.db]
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, process_group=0) as run:
        try:
            for _ in range(10):
                sql = "SELECT sum(generations) FROM runs"
                before = query(reader, sql)
                eventually(lambda sql=sql, before=before: query(reader, sql) != before)
                run.send_signal(signal.SIGTSTP)
                eventually(lambda: run.status() == psutil.STATUS_STOPPED)
                assert reader.request("GET", "/readyz").status == 200
                run.resume()
        finally:
            run.kill()


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_kernel_cache_is_made_anew(tmp_path, suffix):
    use = """if True:
        import numpy
        from genepool.engine import duplicates
        assert len(duplicates.distinct_rows(numpy.zeros((3, 8), "u1"))[0]) == 1
        """
    options = {"cwd": ROOT, "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "check": True}
    subprocess.run([sys.executable, "-c", use], **options)
    cached = [*tmp_path.rglob(f"*.{suffix}")]
    assert len(cached) == 2  # the entry, and the part that it calls
    for path in cached:
        path.write_bytes(b"")
    subprocess.run([sys.executable, "-c", use], **options)
    assert all(path.stat().st_size > 0 for path in cached)
