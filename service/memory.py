"""Bounding the memory of all of a worker's requests together.

A request says what it `expect`s to need before it builds anything, and then waits for a turn:
a few ordinary requests work at once, and one large one. A turn ends when the answer is ready,
so a slow client holds only its own bytes, and those are counted too.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from genepool.engine.limits import MIB
from genepool.service.errors import ApiError

TRIFLING = MIB  # what needs no turn
ORDINARY = 32 * MIB  # the most that a request needs without being large
JSON_GROWTH = 20  # how much larger text can become as Python's objects

_PATIENCE_SECONDS = 30


class Allowance:
    """Bytes that are in memory on behalf of clients."""

    def __init__(self, most: int) -> None:
        self._most = self._left = most
        self._changed = threading.Condition()

    def add(self, size: int) -> None:
        """Count them, or take them off if negative."""
        with self._changed:
            self._left -= size
            if size < 0:
                self._changed.notify_all()

    def grow(self, own: int, size: int) -> bool:
        """Count more bytes beside a caller's `own` or, if there is no room, take its own off.

        That is one step, so that callers who arrive together cannot all give up. There is always
        room for a caller that is alone.
        """
        with self._changed:
            has_room = size <= self._left or self._most - self._left == own
            self.add(size if has_room else -own)
            return has_room

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        self.add(size)
        try:
            yield
        finally:
            self.add(-size)

    def wait_for_room(self, seconds: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._left > 0, seconds)


class _Request(threading.local):
    turn: threading.Semaphore | None = None
    patience: float | None = _PATIENCE_SECONDS
    failed = False


UPLOADS = Allowance(128 * MIB)
ANSWERS = Allowance(128 * MIB)  # when it is used up, large requests wait

_ordinary_turns, _large_turn = threading.Semaphore(4), threading.Semaphore(1)
_request = _Request()


def busy() -> ApiError:
    return ApiError(429, "busy", "Other large requests are using the memory. Try again later.")


def expect(size: int) -> None:
    """Wait until this thread's request may use about `size` bytes."""
    wanted = _large_turn if size > ORDINARY else _ordinary_turns
    if size <= TRIFLING or _request.turn in (wanted, _large_turn):
        return
    end_turn()
    if not wanted.acquire(timeout=_request.patience):
        raise busy()
    _request.turn = wanted
    if wanted is _large_turn and not ANSWERS.wait_for_room(_request.patience):
        raise busy()


def note_failure() -> None:
    _request.failed = _request.turn is not None


def end_turn() -> None:
    if _request.turn:
        if _request.failed:  # tracebacks form cycles, which hold all that the request built
            gc.collect(2 if _request.turn is _large_turn else 1)
            _request.failed = False
        _request.turn.release()
        _request.turn = None


def persist() -> None:
    """From here on the request waits as long as it must, since it is too late to refuse it."""
    _request.patience = None


def end_request() -> None:
    end_turn()
    _request.patience = _PATIENCE_SECONDS
