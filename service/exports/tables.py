"""Rows as CSV or NDJSON, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import orjson

from genepool.service.exports.cells import as_text, cells_of

Batches = Iterable[Iterable[Sequence[Any]]]

MEDIA_TYPES = {"csv": "text/csv", "ndjson": "application/x-ndjson"}


def to_csv(columns: Sequence[str], batches: Batches, text: Sequence[str]) -> Iterator[bytes]:
    """`text` names the columns that may hold text from users."""
    places = [columns.index(name) for name in text]
    yield _csv_lines([cells_of(as_text(columns))])
    for batch in batches:
        values: list[Sequence[Any]] = list(zip(*batch, strict=True))
        for place in places if values else ():
            values[place] = as_text(values[place])
        yield _csv_lines(zip(*map(cells_of, values), strict=True))


def _csv_lines(rows: Iterable[Sequence[str]]) -> bytes:
    return "\r\n".join([*map(",".join, rows), ""]).encode()


def as_objects(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    return [*map(dict, map(zip, repeat(columns), rows))]  # twice as fast as a comprehension


def json_lines(objects: Iterable[Any]) -> bytes:
    # Each result of orjson holds a buffer far larger than a line, so none is kept.
    lines = bytearray()
    for item in objects:
        lines += orjson.dumps(item, option=orjson.OPT_APPEND_NEWLINE)
    return bytes(lines)


def encode(
    form: str, columns: Sequence[str], batches: Batches, text: Sequence[str]
) -> Iterator[bytes]:
    if form == "csv":
        return to_csv(columns, batches, text)
    return (json_lines(as_objects(columns, batch)) for batch in batches)
