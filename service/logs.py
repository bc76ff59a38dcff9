"""The log: one JSON object a line, on standard error."""

import logging
import time
import traceback
from collections.abc import Iterable
from typing import Any

import orjson

from storage.clock import timestamp

_logger = logging.getLogger("genepool")


def start_logging() -> None:
    _logger.handlers = [logging.StreamHandler()]
    _logger.setLevel(logging.INFO)
    _logger.propagate = False


def _line(event: str, details: dict[str, Any]) -> str:
    now = timestamp(time.time_ns() // 1000)
    return orjson.dumps({"time": now, "event": event, **details}).decode()


def log(event: str, **details: Any) -> None:
    _logger.info(_line(event, details))


def log_each(events: Iterable[tuple[str, dict[str, Any]]]) -> None:
    _logger.info("\n".join(_line(*event) for event in events))


def log_crash(where: str) -> None:
    """Log the exception that is being handled."""
    _logger.error(_line("crash", {"where": where, "traceback": traceback.format_exc()}))
