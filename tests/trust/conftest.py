"""Each failure test runs quickly by default, and at full size under `make soak`."""

import contextlib
import time

import pytest


class Scale:
    def __init__(self, soak):
        self.soak = soak

    def __call__(self, quick, full):
        return full if self.soak else quick

    def check(self, what, measured, promised):
        """Print a figure. Only a soak, on a quiet machine, holds it to the promise."""
        print(f"\n{what}: {measured:.3f} (at most {promised})", end="")
        assert measured <= promised or not self.soak

    @contextlib.contextmanager
    def within(self, seconds, what):
        started = time.monotonic()
        yield
        self.check(f"{what}, seconds", time.monotonic() - started, seconds)


@pytest.fixture(params=["quick", pytest.param("soak", marks=pytest.mark.soak)])
def scale(request):
    return Scale(request.param == "soak")
