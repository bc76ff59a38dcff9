"""Housekeeping: purging what was deleted, and keeping the log short."""

from genepool.service.monitoring.logs import log
from genepool.service.workspace import Workspace
from genepool.storage import deletion, reserve
from genepool.storage.errors import StoreUnavailableError
from genepool.storage.store import WAL_BYTES, Store

_BREATH_SECONDS = 0.005  # between two purge steps, so that other writers get the lock
_PATIENCE_SECONDS = 3


def keep_house(workspace: Workspace) -> None:
    store, purged = workspace.store, False
    while _has_deleted(workspace) and not workspace.stopping.wait(_BREATH_SECONDS):
        reserve.spend_if_needed(store)
        with store.write(durable=False) as db:
            deletion.purge_step(db)
        purged = True
        if not workspace.has_room() or store.file.log_bytes() > WAL_BYTES:
            store.empty_log()
    # Readers that always overlap keep SQLite from reusing the log by itself.
    if purged or store.file.log_bytes() > WAL_BYTES:
        store.empty_log()
    reserve.keep(store)


def checkpoint_meanwhile(workspace: Workspace) -> None:
    """A runner that has just begun a turn will not need the write lock for a while."""
    if workspace.carrying_on.wait(1):
        workspace.carrying_on.clear()
        workspace.store.checkpoint_early()


def _has_deleted(workspace: Workspace) -> bool:
    with workspace.store.read() as db:
        return deletion.pending(db)


class StoreWatch:
    """Notices a database that cannot be written, saves what it can, and says so once."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.trouble: str | None = None

    def look(self) -> None:
        try:
            self.store.rescue_if_moved()
            with self.store.write(durable=False, patience=_PATIENCE_SECONDS):
                trouble = None
        except StoreUnavailableError as error:
            trouble = f"The database cannot be used: {error}."
        if trouble != self.trouble:
            log("store", detail=trouble or "The database can be used again.")
        self.trouble = trouble
