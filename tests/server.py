"""A real genepool server on loopback, for tests and benchmarks."""

import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

import psutil

ROOT = Path(__file__).parent.parent
GENEPOOL = [sys.executable, "-m", "genepool"]


def eventually(condition, seconds=60, pause=0.02):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(pause)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _refuse_constant(name):
    raise AssertionError(f"{name} is not strict JSON")


class Answer(NamedTuple):
    status: int
    headers: Any
    body: bytes

    @property
    def json(self):
        return json.loads(self.body, parse_constant=_refuse_constant)

    @property
    def text(self):
        return self.body.decode()


class Server:
    """Use it in a `with`. Keyword arguments become GENEPOOL_ variables."""

    health_path = "/healthz"

    def __init__(
        self, folder, command=(*GENEPOOL, "serve"), environment=None, cwd=ROOT, **settings
    ):
        self.port, self.command, self.cwd = free_port(), command, cwd
        self.url = f"http://127.0.0.1:{self.port}"
        self.db = Path(settings.pop("db", Path(folder, "genepool.db")))
        self.log_path = Path(folder, f"server-{self.port}.log")
        self.token = settings.get("token")
        settings = {"db": self.db, "port": self.port, "runners": 2, **settings}
        variables = {f"GENEPOOL_{name.upper()}": str(value) for name, value in settings.items()}
        self.environment = os.environ | variables | (environment or {})
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()

    def start(self):
        self._local = threading.local()
        self.log_path.touch()
        self._earlier_starts = len(self.events("kernels_ready"))
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.cwd,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            eventually(self._answers, 120, 0.005)
        except AssertionError:
            self.stop(signal.SIGKILL)
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log_path.read_text()
        with contextlib.suppress(OSError):
            answer = self.request("GET", self.health_path)
            assert answer.status == 200, answer.text
            return True

    def stop(self, number=signal.SIGTERM):
        """Signal the whole server, as a terminal does, and wait until it has gone."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)
        self.process.wait(30)

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def resident_bytes(self):
        master = psutil.Process(self.process.pid)
        return sum(each.memory_info().rss for each in [master, *master.children(recursive=True)])

    def events(self, kind):
        lines = self.log_path.read_text().splitlines()
        return [json.loads(line) for line in lines if f'"event":"{kind}"' in line]

    def wait_for_kernels(self):
        def ready():
            return len(self.events("kernels_ready")) - self._earlier_starts >= len(self.workers())

        eventually(ready, 120)
        return self

    def send(self, method, path, body=None, headers=None, connection=None):
        """Return the connection without waiting for an answer. Bytes are sent as they are."""
        connection = connection or http.client.HTTPConnection("127.0.0.1", self.port, timeout=330)
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request(method, path, data, token | (headers or {}))
        return connection

    def open(self, *request, **options):
        """The unread response."""
        return self.send(*request, **options).getresponse()

    def request(self, method, path, body=None, headers=None):
        """Each thread keeps its connection alive, unless it has been idle for a while."""
        connection, used = self._local.__dict__.pop("kept", (None, 0))
        if time.monotonic() - used > 10:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=330)
        response = self.open(method, path, body, headers, connection)
        answer = Answer(response.status, response.headers, response.read())
        self._local.kept = connection, time.monotonic()
        return answer

    def raw(self, data):
        """All that the server answers to these bytes."""
        with socket.create_connection(("127.0.0.1", self.port), 30) as client:
            client.sendall(data)
            client.shutdown(socket.SHUT_WR)
            return client.makefile("rb").read()

    def get(self, path):
        answer = self.request("GET", path)
        assert answer.status == 200, answer.text
        return answer.json

    def post(self, path, body=None, expect=(200, 201, 202)):
        answer = self.request("POST", path, body)
        assert answer.status in expect, answer.text
        return answer.json

    def run(self, spec):
        """The finished run."""
        return self.post("/v1/runs?wait=300", spec, [201])

    def submit(self, spec):
        """The URL of a run that has only been accepted."""
        return self.post("/v1/runs?wait=0", spec, [202])["links"]["self"]

    def all(self, path):
        """Every item of a list, following `next`."""
        items = []
        while path:
            page = self.get(path)
            items, path = items + page["items"], page["next"]
        return items
