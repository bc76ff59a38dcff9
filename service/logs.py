"""The log: one JSON object a line, on standard error."""

import contextlib
import os
import select
import threading
import time
import traceback
from collections.abc import Iterable
from typing import Any

import orjson

from storage.clock import timestamp

_started = threading.Event()


def start_logging() -> None:
    """Until this is called, only crashes are logged."""
    _started.set()


def _line(event: str, details: dict[str, Any]) -> bytes:
    entry = {"time": timestamp(time.time_ns() // 1000), "event": event, **details}
    return orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)


def _write(lines: bytes | bytearray) -> None:
    with contextlib.suppress(OSError):  # a log on a full disk must not stop the work
        os.write(2, lines)


def log_each(events: Iterable[tuple[str, dict[str, Any]]]) -> None:
    """Each write is whole lines, and short enough that no other process's can cut into it."""
    if not _started.is_set():
        return
    lines = bytearray()
    for line in (_line(*event) for event in events):
        if len(lines) + len(line) > select.PIPE_BUF:
            _write(lines)
            lines.clear()
        lines += line
    _write(lines)


def log(event: str, **details: Any) -> None:
    log_each([(event, details)])


def log_crash(where: str) -> None:
    """Log the exception that is being handled."""
    _write(_line("crash", {"where": where, "traceback": traceback.format_exc()}))
