"""gunicorn's threaded worker, with the runners beside it and no way for one client to stall it."""

import contextlib
import ctypes
import gc
import select
import socket
import sys
import threading
import time
from typing import Any

import gunicorn.util
import orjson
from gunicorn.http import errors
from gunicorn.workers import gthread

from genepool.engine.limits import MIB
from genepool.service.errors import PROBLEM_JSON, TITLES, ApiError, internal_error, plain_error
from genepool.service.monitoring.logs import log, log_crash, start_logging

_HEARTBEAT_SECONDS = 0.1
_LINGER_SECONDS, _LINGER_BYTES = 1.0, 64 * MIB
# How long a request's headers may take to arrive: as a rule, and when many are slow.
_HEADER_SECONDS, _CROWDED_HEADER_SECONDS, _CROWD = 20, 2, 500
_FEW, _NEXT_REQUEST_MS = 32, 5  # connections, and how long a thread then waits for more

_STATUSES = {
    errors.LimitRequestLine: 414,
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.UnsupportedTransferCoding: 501,
}


class Worker(gthread.ThreadWorker):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        gc.set_threshold(20_000)  # imports, and answers of many rows, have few cycles to find
        self.awaiting_headers: dict[Any, float] = {}  # each connection, and since when
        self.next_heartbeat = 0.0

    def run(self) -> None:
        start_logging()
        gthread.STOP_KEEPALIVE_LINGER = 0.1  # idle clients would use up the graceful timeout
        _return_large_buffers()
        sys.setswitchinterval(0.001)  # runners need the GIL often, though only for moments
        supervisor = self.wsgi.extensions["genepool"]
        supervisor.serve()
        try:
            super().run()
        finally:
            supervisor.stop()
            self.tpool.shutdown()
            supervisor.workspace.store.close()

    def handle(self, conn: Any) -> Any:
        """Close here, in the request's thread. gunicorn would linger on its main loop."""
        while True:
            self.awaiting_headers[conn] = time.monotonic()
            try:
                kept = super().handle(conn)
            finally:
                self.awaiting_headers.pop(conn, None)
            if not (kept is True and self._asks_again(conn)):
                break
        if not kept:
            gunicorn.util.close_graceful(conn.sock, _LINGER_SECONDS, _LINGER_BYTES)
        return kept

    def _asks_again(self, conn: Any) -> bool:
        """While threads are plenty, a quick client keeps its own. That saves two wakings."""
        if not self.alive or self.nr_conns > _FEW or conn.parser.unreader.buf.getvalue():
            return False
        poller = select.poll()
        poller.register(conn.sock, select.POLLIN)
        return bool(poller.poll(_NEXT_REQUEST_MS))

    def handle_request(self, req: Any, conn: Any) -> Any:
        self.awaiting_headers.pop(conn, None)
        return super().handle_request(req, conn)

    def finish_request(self, conn: Any, fs: Any) -> None:
        if conn.sock.fileno() < 0:
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)

    def notify(self) -> None:
        """The main loop calls this twice a request, and at least once a second.

        Tell gunicorn that the worker lives, and hang up on those who only trickle.
        """
        if time.monotonic() < self.next_heartbeat:
            return
        self.next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
        super().notify()
        awaiting = self.awaiting_headers.copy()
        patience = _CROWDED_HEADER_SECONDS if len(awaiting) > _CROWD else _HEADER_SECONDS
        for conn, since in awaiting.items():
            if time.monotonic() - since < patience:
                break
            with contextlib.suppress(OSError):
                conn.sock.shutdown(socket.SHUT_RDWR)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the offending line with any secret in it."""
        if isinstance(exc, errors.ParseException):
            problem = plain_error(_STATUSES.get(type(exc), 400), ascii(str(exc))[1:-1][:300])
            log("bad_request", status=problem.status, cause=type(exc).__name__)
        else:
            problem = internal_error()
            log_crash("gunicorn")
        with contextlib.suppress(OSError):
            gunicorn.util.write_nonblock(client, _as_http(problem))

    def handle_exit(self, sig: int, frame: Any) -> None:
        """gunicorn would let waiting requests drain before it told anyone."""
        if self.alive and hasattr(self, "wsgi"):
            threading.Thread(target=self.wsgi.extensions["genepool"].stop, daemon=True).start()
        super().handle_exit(sig, frame)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C is as careful as SIGTERM."""
        self.handle_exit(sig, frame)


def _return_large_buffers() -> None:
    """By default glibc keeps freed buffers of up to 32 MiB, and many heaps that cannot share."""
    trim_threshold, mmap_threshold, most_heaps = -1, -3, -8
    with contextlib.suppress(AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(mmap_threshold, 4 * MIB)
        mallopt(trim_threshold, 16 * MIB)
        mallopt(most_heaps, 2)


def _as_http(problem: ApiError) -> bytes:
    body, status = orjson.dumps(problem.body()), f"{problem.status} {TITLES[problem.status]}"
    head = f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: {PROBLEM_JSON}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body
