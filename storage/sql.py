"""What every table's code needs."""

import itertools
from collections.abc import Sequence
from typing import Any

import orjson
from sqlite_utils import Database

_ROWS_A_STATEMENT = (256, 16, 1)  # few shapes, so that prepared statements are reused


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def execute_flat(db: Database, sql: str, width: int, values: Sequence[Any]) -> None:
    """Run `sql` with its `{rows}` standing for rows of `width` values each.

    This is about twice as fast as `executemany`, which also gives up the GIL for every row.
    """
    row, done = f"({','.join('?' * width)})", 0
    for count in _ROWS_A_STATEMENT:
        while done + count * width <= len(values):
            statement = sql.format(rows=",".join([row] * count))
            db.execute(statement, values[done : done + count * width])
            done += count * width


def execute_rows(db: Database, sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        execute_flat(db, sql, len(rows[0]), list(itertools.chain.from_iterable(rows)))


def text_bytes(db: Database, table: str, column: str, rowid: int) -> int:
    """SQL's own length() would load the whole text."""
    with db.conn.blobopen(table, column, rowid, readonly=True) as text:
        return len(text)
