"""Timing, and the Markdown tables that the benchmarks print."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder on the checkout's disk, since the system's temporary one may be in memory."""
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent.parent) as folder:
        yield Path(folder)


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def typical(action, *arguments, times=5):
    return statistics.median(seconds(action, *arguments) for _ in range(times))


def in_turns(*measures, turns=5):
    """The median of each measure. They alternate, so that a slow spell hits them all."""
    results = [[measure(turn) for measure in measures] for turn in range(turns)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def duration(value):
    return f"{value:.2f} s" if value >= 1 else f"{value * 1e3:.3g} ms"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*columns):
    print()
    row(*columns)
    print("|" + "---|" * len(columns))


def verdict(met):
    return "yes" if met else "**no**"
