"""The long parts of specs, stored once however many runs share them."""

import hashlib
import threading
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache, cached
from sqlite_utils import Database

from genepool.engine.codec import Codec
from genepool.engine.formulas.writing import FormulaCodec
from genepool.engine.variables import Variables
from genepool.storage.sql import execute_rows, to_json

_KEPT_BYTES = 64 * 2**20


class Input(NamedTuple):
    digest: str
    spelling: str  # the codec
    analysis: str
    problem: str
    initial_population: str | None

    @classmethod
    def of(
        cls,
        problem: dict[str, Any],
        analysis: dict[str, Any],
        codec: Codec,
        initial_population: list[Any] | None,
    ) -> "Input":
        names = to_json(_codec_settings(codec))
        parts = (names, to_json(analysis), to_json(problem))
        given = to_json(initial_population) if initial_population else None
        digest = hashlib.sha256()
        for part in parts:
            digest.update(part.encode())
            digest.update(b"\n")
        digest.update((given or "").encode())
        return cls(digest.hexdigest()[:32], *parts, given)


def insert(db: Database, inputs: list[Input]) -> None:
    execute_rows(db, "INSERT OR IGNORE INTO inputs VALUES {rows}", inputs)


def few_or_one_large() -> LRUCache[Any, tuple[int, Any]]:
    """Room for eight small problems, or for the largest table. A value is a size and an item."""
    return LRUCache(_KEPT_BYTES, lambda kept: min(max(kept[0], _KEPT_BYTES // 8), _KEPT_BYTES))


def problem(db: Database, digest: str) -> bytes:
    """As JSON. Every turn of a run needs it, so the latest are kept."""
    return _sized_problem(db, digest)[1]


@cached(few_or_one_large(), key=lambda _db, digest: digest, lock=threading.Lock())
def _sized_problem(db: Database, digest: str) -> tuple[int, bytes]:
    select = "CAST(problem AS BLOB) AS json"  # as a string it could take four times the memory
    rows = list(db.table("inputs").rows_where("digest = ?", [digest], select=select))
    return len(rows[0]["json"]), rows[0]["json"]


def for_runner(db: Database, digest: str, starting: bool) -> tuple[bytes, str | None]:
    """The problem and, for a run that is only `starting`, the initial population."""
    sql = "SELECT initial_population FROM inputs WHERE digest = ?"
    return problem(db, digest), db.execute(sql, (digest,)).fetchone()[0] if starting else None


def _codec_settings(codec: Codec) -> dict[str, Any]:
    if isinstance(codec, Variables):
        return {"variables": codec.settings()}
    if isinstance(codec, FormulaCodec):
        return {"inputs": codec.inputs}
    return {"names": codec.names, "length": codec.length}


def codec(db: Database, digest: str) -> Codec:
    (row,) = db.table("inputs").rows_where("digest = ?", [digest], select="spelling")
    settings = orjson.loads(row["spelling"])
    if "inputs" in settings:
        return FormulaCodec(settings["inputs"])
    return Variables(settings["variables"]) if "variables" in settings else Codec(**settings)
