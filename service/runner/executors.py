"""Where a turn's work is done."""

from dataclasses import dataclass
from typing import Protocol

from service.runner import kernels
from service.runner.slices import work
from storage.leases import Lease
from storage.slices import Slice


class ExecutorLostError(Exception):
    """The work was not done, through no fault of the run."""


class Executor(Protocol):
    @property
    def capacity(self) -> int:
        """How many turns may be under way at once, across all processes."""

    def prepare(self, problem_type: str) -> None: ...

    def run(self, lease: Lease) -> list[Slice]: ...


@dataclass(frozen=True)
class ThisThread:
    capacity: int
    history_bytes: int
    slice_seconds: float = 0.05

    def prepare(self, problem_type: str) -> None:
        kernels.prepare(problem_type)

    def run(self, lease: Lease) -> list[Slice]:
        return work(lease.jobs, lease.share * self.slice_seconds, self.history_bytes)
