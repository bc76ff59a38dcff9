"""Filling the kernel cache on several cores, with what a run waits for going first.

Numba compiles one thing at a time in a process, so this file is also the program of a few others.
They share out the units by locking files, and so work for every process that uses the same cache.
"""

import atexit
import contextlib
import fcntl
import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from functools import cache
from io import FileIO
from pathlib import Path
from typing import Any

from genepool.engine.advance import loop_for
from genepool.engine.problems import PROBLEMS
from genepool.engine.units import Unit, units_of
from genepool.service.cores import usable_cores
from genepool.storage import blocks  # noqa: F401 (runs need its kernels too)
from genepool.storage.file import PRIVATE

_MOST_COMPILERS = 4  # each takes about 300 MiB
_LOOK_SECONDS = 0.02
# Out of a terminal's reach: suspended by Ctrl-Z, they would keep every other process waiting.
_DETACHED: dict[str, Any] = {"start_new_session": True, "stdin": subprocess.DEVNULL}
_DETACHED |= dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)


@cache
def _units(problem_type: str) -> list[Unit]:
    loop_for(PROBLEMS[problem_type])  # which makes its entry
    return units_of(problem_type)


def is_cached(problem_type: str) -> bool:
    """Also true where there is no cache, as nothing can then be done ahead."""
    return not any(unit.cache.is_missing for unit in _units(problem_type))


@cache
def _folder() -> Path:
    return _units(next(iter(PROBLEMS)))[0].cache.folder or Path()


def _lock_file(name: str) -> FileIO:
    return FileIO(os.open(_folder() / f"{name}.lock", os.O_RDWR | os.O_CREAT, PRIVATE))


@contextlib.contextmanager
def _if_free(name: str) -> Iterator[FileIO | None]:
    with _lock_file(name) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield None
        else:
            yield lock


def await_cache(problem_type: str) -> None:
    """Fill it for a run that waits."""
    with _lock_file(f"awaited-{problem_type}") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        fill_cache([problem_type])


def fill_cache(problem_types: Sequence[str]) -> None:
    """Compilers that fail leave their units missing. Loading those then raises the error."""
    compilers: list[subprocess.Popen[bytes]] = []
    missing = [unit for problem_type in problem_types for unit in _units(problem_type)]
    while missing:
        if not missing[-1].cache.is_missing:
            missing.pop()
            continue
        compilers = compilers or _start_compilers(problem_types)
        if compilers and all(compiler.poll() is not None for compiler in compilers):
            return
        time.sleep(_LOOK_SECONDS)


def _start_compilers(problem_types: Sequence[str]) -> list[subprocess.Popen[bytes]]:
    """None if some are at work already. They inherit the lock that says so."""
    command = [sys.executable, "-P", "-m", __name__, *problem_types]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with _if_free("compilers") as lock:
        compilers = [
            subprocess.Popen(command, env=environment, pass_fds=[lock.fileno()], **_DETACHED)
            for _ in range(min(usable_cores(), _MOST_COMPILERS))
            if lock
        ]
    for compiler in compilers:
        atexit.register(compiler.terminate)
        threading.Thread(target=compiler.wait, daemon=True).start()  # so that no zombie stays
    return compilers


def _is_awaited(problem_type: str) -> bool:
    with _if_free(f"awaited-{problem_type}") as lock:
        return lock is None


def _compile(problem_types: Sequence[str]) -> None:
    """Take one unit after another, until none is left or whoever started this is gone."""
    parent, taken = os.getppid(), set[Unit]()
    while os.getppid() == parent:
        in_order = [*filter(_is_awaited, PROBLEMS), *problem_types]
        unit = next((u for name in in_order for u in _units(name) if u not in taken), None)
        if unit is None:
            return
        taken.add(unit)
        with _if_free(f"{unit.function.__module__}.{unit.cache.name}") as lock:
            if lock and unit.cache.is_missing:
                unit.fill_cache()
                gc.collect()
                gc.freeze()


if __name__ == "__main__":
    os.nice(5)  # requests come first
    gc.disable()  # Numba makes many objects, and collecting once for each unit is enough
    _compile(sys.argv[1:])
    os._exit(0)  # taking LLVM's objects apart is slow
