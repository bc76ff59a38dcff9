"""What the requests and the runners of one process share."""

import threading
from collections import Counter
from collections.abc import Sequence

from genepool.service.monitoring import metrics
from genepool.service.monitoring.logs import log
from genepool.service.settings import Settings
from genepool.service.waiting import Waiters
from genepool.storage.queue import Change
from genepool.storage.reserve import RESERVE_BYTES
from genepool.storage.store import Store


class Workspace:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.limits = settings, settings.limits
        self.store = store
        self.stopping = threading.Event()
        self.carrying_on = threading.Event()  # a runner has stored a slice, and begun the next
        self.waiters = Waiters(self.store, self.stopping)

    def has_room(self) -> bool:
        """Whether runs may be accepted and carried on. They never get the reserve."""
        return self.store.file.free_bytes() > max(self.limits.free_disk_bytes, 2 * RESERVE_BYTES)

    def announce(self, changes: Sequence[Change], generations: int = 0) -> None:
        """Tell the log, the metrics and the waiters about a transaction that has committed."""
        if generations:
            metrics.GENERATIONS.inc(generations)
        if not changes:
            return
        for change in changes:
            reason = {"reason": change.reason} if change.reason else {}
            log(change.kind, id=change.id, status=change.status, **reason)
        for status, count in Counter(c.status for c in changes if c.kind == "run").items():
            metrics.CHANGES.labels(status).inc(count)
        self.waiters.notify(change.id for change in changes if change.is_last)
