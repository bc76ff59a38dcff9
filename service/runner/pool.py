"""The threads that take turns at the queue."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterator

from sqlite_utils import Database

from service.logs import log, log_crash
from service.runner.executors import Executor, ExecutorLostError
from service.workspace import Workspace
from storage import leases, slices
from storage.leases import Lanes, Lease
from storage.queue import Change
from storage.store import StoreUnavailableError

_IDLE_SECONDS = 0.2  # how soon work from another process, or a lost lease, is noticed
_BACK_OFF_SECONDS = 1.0


class Pool:
    def __init__(self, workspace: Workspace, executor: Executor, lanes: Lanes) -> None:
        self.workspace, self.store = workspace, workspace.store
        self.executor, self.lanes = executor, lanes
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
            turn = leases.next_turn(db, self.lanes, self.executor.capacity)
        if turn is None or not self.workspace.has_room():
            return False
        self.executor.prepare(turn.problem_type)
        self._give_back()
        with self.store.write(durable=False) as db:
            lease, changes = self._claim(db)
        self.workspace.announce(changes)
        while lease:
            with self._holding(lease):
                lease = self._use(lease)
        return True

    def _claim(self, db: Database) -> tuple[Lease | None, list[Change]]:
        if self.workspace.stopping.is_set() or not self.workspace.has_room():
            return None, []
        return leases.claim(db, self.lanes, self.executor.capacity)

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
                leases.release(db, [lease.attempt], crashed=True)
            raise
        finally:
            self._held.discard(lease.attempt)

    def _use(self, lease: Lease) -> Lease | None:
        """Do the work and store it. The same transaction claims the next turn."""
        if lease.lane < 0:  # a sweep has work for more than one runner
            self.wake()
        made = self.executor.run(lease)
        # Progress can be made again after a power cut, but an ending may have been reported.
        with self.store.write(durable=any(piece.ending for piece in made)) as db:
            changes, generations = slices.commit(db, lease, made)
            following, started = self._claim(db)
        self.workspace.announce(changes + started, generations)
        return following
