"""Numba's disk cache, made safe from edits that it misses and from files that are damaged."""

import hashlib
import itertools
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

import numba
from llvmlite import binding as llvm
from numba.core.errors import NumbaError

Loaded = TypeVar("Loaded")

_ENGINE = Path(__file__).parent


def problem_in(path: Sequence[str]) -> str:
    """The problem to which a path, or a dotted name, belongs. Shared code gives ""."""
    return next((name for above, name in itertools.pairwise(path) if above == "problems"), "")


def _digests() -> dict[str, bytes]:
    """A digest of each problem's source, and of the shared one."""
    digests: dict[str, bytes] = {}
    for path in sorted(_ENGINE.rglob("*.py")):
        *folders, _ = path.relative_to(_ENGINE).parts
        if folders[:1] != ["reading"]:
            problem = problem_in(folders)
            digests[problem] = hashlib.sha256(
                digests.get(problem, b"") + path.read_bytes()
            ).digest()
    return digests


_SOURCES = _digests()  # now, while the files are the ones that were imported


@cache
def processor_features() -> str:
    """Those that kernels are compiled for."""
    chosen = numba.config.CPU_FEATURES  # type: ignore[attr-defined]
    return str(llvm.get_host_cpu_features().flatten() if chosen is None else chosen)


@cache
def _version(problem: str, file: str) -> str:
    """Of all that decides a kernel's machine code. Numba itself looks at one file only."""
    name = numba.config.CPU_NAME or llvm.get_host_cpu_name()  # type: ignore[attr-defined]
    processor = name, processor_features()
    source = _SOURCES[""], _SOURCES[problem], Path(file).read_bytes()
    return hashlib.sha256(repr((numba.__version__, processor, source)).encode()).hexdigest()[:12]


class CacheEntry:
    """One function's files. Numba can mix up two signatures, so each problem has its own."""

    def __init__(self, function: Callable[..., Any], problem: str, kind: str) -> None:
        version = _version(problem, function.__code__.co_filename)
        self.name = f"{function.__name__}_{kind}_{problem}_{version}"
        self.function = FunctionType(function.__code__, function.__globals__, function.__name__)
        self.function.__qualname__ = self.name  # which Numba puts in the names of its files
        self.folder: Path | None
        try:
            self.folder = Path(str(numba.njit(cache=True)(self.function).stats.cache_path))
        except RuntimeError:  # no folder is writable
            self.folder = None

    def _files(self, suffix: str) -> list[Path]:
        return [*self.folder.glob(f"*.{self.name}-*.{suffix}")] if self.folder else []

    @property
    def is_missing(self) -> bool:
        return self.folder is not None and not self._files("nbc")

    def despite_damage(self, load_or_compile: Callable[[], Loaded]) -> Loaded:
        """Numba does not sync its cache, so a power cut can leave a file that it fails to load."""
        try:
            return load_or_compile()
        except NumbaError:
            raise
        except Exception:  # unpickling can raise anything
            for path in self._files("nb?"):
                path.unlink(missing_ok=True)
            return load_or_compile()
