"""The database's connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from genepool.storage.errors import StoreUnavailableError, UnusableDatabaseError
from genepool.storage.file import DatabaseFile
from genepool.storage.migrations import PAGE_BYTES, is_current, migrate
from genepool.storage.write_lock import WriteLock

BUSY_SECONDS = 10
WAL_BYTES = 32 * 2**20  # the size that the log is cut back to
OLDEST_SQLITE = (3, 38)

_IDLE_READERS = 8
_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


@contextmanager
def _outages_reported() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF in _OUTAGES:
            raise StoreUnavailableError(str(error)) from error
        raise


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        detail = f"genepool needs SQLite {oldest}, and this Python has {sqlite3.sqlite_version}"
        raise UnusableDatabaseError(detail)


class Store:
    """One for each process, opened after any fork. Threads share it."""

    def __init__(self, path: Path, create: bool = True) -> None:
        self._readers: list[Database] = []
        self._durable = True
        self._folded_at: int | None = None  # see `rescue_if_moved`
        try:
            _check_sqlite()
            self.file = DatabaseFile(path, create)
            self.lock = WriteLock(self.file.sibling("lock"), self.file.mode)
            self._writer = self._connect()
            if not (self.file.stat().st_size and is_current(self._writer)):
                self._migrate()
        except (
            OSError,
            sqlite3.DatabaseError,
            UnusableDatabaseError,
            StoreUnavailableError,
        ) as error:
            raise UnusableDatabaseError(f"Cannot open {path}: {error}.") from error
        self._writer.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        self._writer.execute(f"PRAGMA wal_autocheckpoint = {WAL_BYTES // 2 // PAGE_BYTES}")
        self._writer.execute("PRAGMA synchronous = FULL")
        self._writer.execute("PRAGMA foreign_keys = ON")

    def _migrate(self) -> None:
        with self.lock.held(BUSY_SECONDS):
            if not self.file.stat().st_size:
                # A server whose database was moved away from here may still have these open.
                for suffix in ("wal", "shm"):
                    self.file.sibling(suffix).unlink(missing_ok=True)
            migrate(self._writer)

    def _connect(self) -> Database:
        connection = sqlite3.connect(
            f"{self.file.path.as_uri()}?mode=rw",  # which never makes a file
            BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync misses the disk
        return Database(connection, execute_plugins=False)

    def _require_in_place(self) -> None:
        """A file that comes back is used again, unless it was changed while it was away."""
        if self.file.is_in_place() and self._folded_at in (None, self.file.stat().st_mtime_ns):
            self._folded_at = None
            return
        raise StoreUnavailableError(
            "its file was moved or deleted. Put it back, or restart the server with its new name"
        )

    def rescue_if_moved(self) -> None:
        """A renamed file leaves its log behind, so fold that into it.

        A file that was copied elsewhere and deleted is out of reach, and its log has to stay.
        """
        if self.file.is_in_place() or self._folded_at or not self.file.stat().st_nlink:
            return
        with self.lock.held(BUSY_SECONDS), _outages_reported():
            if self._fold_log():
                self._folded_at = self.file.stat().st_mtime_ns

    @contextmanager
    def read(self, one_statement: bool = False) -> Iterator[Database]:
        """Lend a connection that sees one moment. Keep it briefly, or the log cannot be reused."""
        self._require_in_place()
        with _outages_reported():
            try:
                db = self._readers.pop()
            except IndexError:
                db = self._connect()
            try:
                if not one_statement:
                    db.execute("BEGIN")
                yield db
            finally:
                db.conn.rollback()
                if len(self._readers) < _IDLE_READERS:
                    self._readers.append(db)
                else:
                    db.close()

    @contextmanager
    def write(self, durable: bool = True, patience: float = BUSY_SECONDS) -> Iterator[Database]:
        """One transaction. A durable one returns once it, and all before it, are on disk."""
        db = self._writer
        with self.lock.held(patience), _outages_reported():
            self._require_in_place()
            if durable != self._durable:
                db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            finally:
                db.conn.rollback()
            self.file.uncache_new_pages()

    def touch(self, durable: bool = True, patience: float = BUSY_SECONDS) -> None:
        """The smallest real write. A durable one puts every earlier transaction on disk."""
        with self.write(durable, patience) as db:
            db.execute("UPDATE clock SET tick = tick + 1")

    def checkpoint_early(self) -> None:
        """Copy a long log to the file, before some commit has to, and to wait for the disk."""
        with self.lock.held(BUSY_SECONDS), _outages_reported():
            self._require_in_place()
            [(pages,)] = self._writer.execute("PRAGMA page_count").fetchall()
            if pages * PAGE_BYTES - self.file.stat().st_size >= WAL_BYTES // 6:
                self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def empty_log(self) -> None:
        with self.lock.held(BUSY_SECONDS), _outages_reported():
            self._require_in_place()
            self._fold_log()

    def _fold_log(self) -> bool:
        """Fold the log into the database and shrink both, unless a reader is slow to finish."""
        self._writer.execute("PRAGMA busy_timeout = 200")
        try:
            [(busy, *_)] = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            return not busy
        finally:
            self._writer.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    def close(self) -> None:
        """Closing may fold the log, so without the lock it is left to the end of the process."""
        with suppress(StoreUnavailableError):
            self.rescue_if_moved()
            with self.lock.held(patience=0.5):
                while self._readers:
                    self._readers.pop().close()
                self._writer.close()
            self.lock.close()
