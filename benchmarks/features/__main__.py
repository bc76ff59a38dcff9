"""Every feature through its interface, on a usual input and on ten times that.

Time that grows much more than tenfold, or stands out from its neighbours, is a fault.

Name some parts, or none for those that a plain install can run. `frames` needs pandas, and
`browser` needs Playwright and Chromium, as the tests do.
"""

import statistics
import sys
from importlib import import_module

from benchmarks.report import duration, heading, row, scratch, seconds
from tests.server import Server

PLAIN_PARTS = ("runs", "reading", "questions", "client", "commands")
_SLOW_SECONDS = 1


def timed(action, given):
    """The median of three tries, or the first if that is slow."""
    if (first := seconds(action, given)) > _SLOW_SECONDS:
        return first
    return statistics.median([first, seconds(action, given), seconds(action, given)])


def main(parts):
    """A part yields a row's name, what to time, and how to make its input at a given scale."""
    with scratch() as folder, Server(folder) as server:
        server.wait_for_kernels()
        for part in parts:
            heading(f"{part}: usual input", "usual", "ten times", "growth")
            for name, action, make_input in import_module(f"{__package__}.{part}").rows(server):
                usual, large = (timed(action, make_input(times)) for times in (1, 10))
                row(name, duration(usual), duration(large), f"{large / usual:.1f}")


if __name__ == "__main__":
    main(sys.argv[1:] or PLAIN_PARTS)
