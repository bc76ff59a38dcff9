"""All the background threads of one process."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from genepool.service.monitoring.logs import log_crash
from genepool.service.runner import kernels
from genepool.service.runner.executors import ThisThread
from genepool.service.runner.pool import Pool
from genepool.service.runner.upkeep import StoreWatch, checkpoint_meanwhile, keep_house
from genepool.service.workspace import Workspace
from genepool.storage.errors import StoreUnavailableError
from genepool.storage.groups import EVERYTHING, SINGLE_RUNS, SWEEPS, Scope

if TYPE_CHECKING:
    from genepool.service.runner.cluster import Cluster

_STOP_SECONDS = 1.0


class Supervisor:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.pools: list[Pool] = []
        self.cluster: Cluster | None = None
        self._deadline = 0.0

    def serve(self, warm_up: bool = True) -> None:
        """Work on everything. Without `warm_up`, kernels are loaded only when a run needs them."""
        workspace, settings = self.workspace, self.workspace.settings
        self.add_runners(settings.runners, SINGLE_RUNS if settings.dask else EVERYTHING)
        if settings.dask:
            self._add_cluster(settings.dask)
        self._repeat(workspace.waiters.poll, 0.01)
        self._repeat(lambda: keep_house(workspace), 0.5)
        self._repeat(lambda: checkpoint_meanwhile(workspace), 0)
        self._repeat(StoreWatch(workspace.store).look, 0.2)
        if warm_up:
            _spawn(kernels.warm_up)

    def add_runners(self, count: int, scope: Scope) -> None:
        executor = ThisThread(count, self.workspace.limits.history_bytes)
        self._add(Pool(self.workspace, executor, scope))

    def _add_cluster(self, address: str) -> None:
        from genepool.service.runner.cluster import Cluster  # an optional dependency

        cluster = self.cluster = Cluster(address, self.workspace.limits.history_bytes)
        _spawn(lambda: cluster.watch(self.workspace.stopping))
        self._add(Pool(self.workspace, cluster, SWEEPS))

    def _add(self, pool: Pool) -> None:
        self.pools.append(pool)
        self._repeat(pool.tend, 1.0)

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        def loop() -> None:
            while not self.workspace.stopping.is_set():
                try:
                    with contextlib.suppress(StoreUnavailableError):  # it is tried again
                        chore()
                except Exception:
                    log_crash("upkeep")
                time.sleep(seconds)

        _spawn(loop)

    def wake(self) -> None:
        for pool in self.pools:
            pool.wake()

    def stop(self) -> None:
        """Answer those who wait, store the slices under way, and give every lease back."""
        self.workspace.stopping.set()
        self.workspace.waiters.release_all()
        deadline = self._deadline = self._deadline or time.monotonic() + _STOP_SECONDS
        for pool in self.pools:
            with contextlib.suppress(StoreUnavailableError):  # the leases will run out instead
                pool.stop(deadline)


def _spawn(task: Callable[[], None]) -> None:
    threading.Thread(target=task, daemon=True).start()
