"""Idempotency keys. One lasts as long as the resource that it made."""

from typing import NamedTuple

from sqlite_utils import Database


class Key(NamedTuple):
    text: str
    fingerprint: str  # of the request


class KeyReusedError(Exception):
    """The key was first sent with another request."""


def recall(db: Database, key: Key) -> str | None:
    """The id of what this request already made."""
    sql = "SELECT fingerprint, resource FROM idempotency_keys WHERE key = ?"
    row = db.execute(sql, (key.text,)).fetchone()
    if row and row[0] != key.fingerprint:
        raise KeyReusedError
    return str(row[1]) if row else None


def remember(db: Database, key: Key, resource: str) -> None:
    db.execute("INSERT INTO idempotency_keys VALUES (?, ?, ?)", (*key, resource))


def forget(db: Database, resource: str) -> None:
    db.execute("DELETE FROM idempotency_keys WHERE resource = ?", (resource,))
