"""The threads that take turns at the queue."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from genepool.service.monitoring.logs import log, log_crash
from genepool.service.runner.executors import Executor, ExecutorLostError
from genepool.service.workspace import Workspace
from genepool.storage import leases, slices
from genepool.storage.errors import StoreUnavailableError
from genepool.storage.groups import Scope
from genepool.storage.leases import Job, Lease
from genepool.storage.queue import Change

_IDLE_SECONDS = 0.2  # how soon work from another process, or a lost lease, is noticed
_BACK_OFF_SECONDS = 1.0


class _Claim(NamedTuple):
    lease: Lease
    jobs: list[Job]


class Pool:
    def __init__(self, workspace: Workspace, executor: Executor, scope: Scope) -> None:
        self.workspace, self.store = workspace, workspace.store
        self.executor, self.scope = executor, scope
        self._threads: list[threading.Thread] = []
        self._calls: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._held: set[int] = set()
        self._abandoned: set[int] = set()  # leases to give back once the store can be written

    def wake(self) -> None:
        if self._calls.qsize() < len(self._threads):
            self._calls.put(None)

    def tend(self) -> None:
        """Start missing threads and renew leases. This does not wait for a slice to end."""
        while len(self._threads) < self.executor.capacity:
            thread = threading.Thread(target=self._serve, name="runner", daemon=True)
            thread.start()
            self._threads.append(thread)
        self._give_back()
        if held := self._held.copy():
            with self.store.write(durable=False) as db:
                leases.renew(db, held)

    def stop(self, deadline: float) -> None:
        """Let slices end until the deadline, and give back the leases of those that have not."""
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        self._abandoned |= self._held
        self._give_back()

    def _give_back(self) -> None:
        if abandoned := self._abandoned.copy():
            with self.store.write(durable=False) as db:
                leases.release(db, abandoned)
            self._abandoned -= abandoned

    def _serve(self) -> None:
        while not self.workspace.stopping.is_set():
            try:
                if not self._take_turns():
                    with contextlib.suppress(queue.Empty):
                        self._calls.get(timeout=_IDLE_SECONDS)
            except (StoreUnavailableError, ExecutorLostError) as error:
                log("runner_paused", cause=repr(error))
                self.workspace.stopping.wait(_BACK_OFF_SECONDS)
            except Exception:
                log_crash("runner")
                self.workspace.stopping.wait(_BACK_OFF_SECONDS)

    def _take_turns(self) -> bool:
        """Work until nothing is left to claim. Return whether there was anything."""
        with self.store.read() as db:
            turn = leases.next_turn(db, self.scope, self.executor.capacity)
        if turn is None or not self.workspace.has_room():
            return False
        self.executor.prepare(turn.problem_type)
        self._give_back()
        with self.store.write(durable=False) as db:
            claim, changes = self._claim(db)
        self.workspace.announce(changes)
        while claim:
            with self._holding(claim.lease):
                claim = self._use(*claim)
        return True

    def _claim(self, db: Database) -> tuple[_Claim | None, list[Change]]:
        if self.workspace.stopping.is_set() or not self.workspace.has_room():
            return None, []
        lease, changes = leases.claim(db, self.scope, self.executor.capacity)
        return (_Claim(lease, leases.jobs(db, lease.runs)) if lease else None), changes

    @contextlib.contextmanager
    def _holding(self, lease: Lease) -> Iterator[None]:
        self._held.add(lease.attempt)
        try:
            yield
        except (StoreUnavailableError, ExecutorLostError):
            self._abandoned.add(lease.attempt)
            raise
        except Exception:
            with self.store.write(durable=False) as db:
                leases.expire(db, [lease.attempt])
            raise
        finally:
            self._held.discard(lease.attempt)

    def _use(self, lease: Lease, jobs: list[Job]) -> _Claim | None:
        """Do the work and store it. The same transaction claims the next turn."""
        if lease.group.is_sweep:  # a sweep has work for more than one runner
            self.wake()
        made = self.executor.run(jobs, lease.share)
        # Progress can be made again after a power cut, but an ending may have been reported.
        with self.store.write(durable=any(piece.ending for piece in made)) as db:
            changes, generations = slices.commit(db, lease, made)
            following, started = self._claim(db)
        self.workspace.announce(changes + started, generations)
        if following:
            self.workspace.carrying_on.set()
        return following
