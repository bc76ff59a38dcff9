"""A whole table as columns of numbers."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from genepool.engine.errors import quote
from genepool.engine.jit import Array
from genepool.engine.reading.errors import ReadingError
from genepool.engine.reading.layout import MISSING
from genepool.engine.reading.table import LONGEST_NAME, read_table

MOST_COLUMNS = 1000
MOST_CELLS = 3_200_000  # however short its text, each becomes a Python float when a run reads it

_BATCH_CELLS = 2**15
_GAPS = MISSING | {"-", "–", "—", "--", ".", "#div/0!", "#value!", "#num!"}
_SIGNS = str.maketrans({"−": "-", "\xa0": " ", "\u202f": " ", "’": " ", "'": " "})


def _notation(point: str, groups: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+|[0-9]+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:[eE][-+]?[0-9]+)?")


_POINT, _COMMA = _notation(".", ", "), _notation(",", ". ")


class Column(NamedTuple):
    place: int
    name: str
    values: Array  # NaN for a gap
    fault: str | None = None  # why it is not numeric


class Numbers(NamedTuple):
    columns: list[Column]
    lines: Array  # each row's line in the text, or its place from 1 in the lists


class _Cells:
    """One column, read both with a decimal point and with a decimal comma."""

    def __init__(self) -> None:
        self.parts: dict[str, list[Array]] = {".": [], ",": []}
        self.needs: dict[str, str] = {}  # a cell that is a number only with this mark
        self.unclear = self.word = ""  # the first that the marks read differently, and not at all
        self.words = self.filled = 0

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        if not self._add_plain(cells, lines):
            both = np.array([self._read(*cell) for cell in zip(cells, lines, strict=True)])
            self.parts["."].append(both[:, 0])
            self.parts[","].append(both[:, 1])

    def _add_plain(self, cells: Sequence[str], lines: Sequence[int]) -> bool:
        """The usual case, at NumPy's speed, once the mark is known or does not matter."""
        joined = "".join(cells)
        mark = "," if "," in joined else "."
        if "_" in joined or (mark in joined and mark not in self.needs):
            return False
        try:
            values = np.array([c.replace(",", ".") for c in cells] if mark == "," else cells, float)
        except ValueError:
            return False
        if mark == "," and "." in joined:
            return False
        for parts in self.parts.values():
            parts.append(values)
        self.filled += len(cells)
        return True

    def _read(self, cell: str, line: int) -> tuple[float, float]:
        text = cell.translate(_SIGNS).strip()
        if text.casefold().lstrip("+-") in _GAPS:
            return math.nan, math.nan
        self.filled += 1
        point = comma = math.nan
        if _POINT.fullmatch(text):
            point = float(text.replace(",", "").replace(" ", ""))
        if _COMMA.fullmatch(text):
            comma = float(text.replace(".", "").replace(" ", "").replace(",", "."))
        if point != comma:
            where = f"line {line:,} has {quote(cell.strip())}"
            if math.isnan(point) and math.isnan(comma):
                self.words, self.word = self.words + 1, self.word or where
            elif math.isnan(point) or math.isnan(comma):
                self.needs.setdefault("." if math.isnan(comma) else ",", where)
            elif "," in text:
                self.unclear = self.unclear or where
        return point, comma

    def column(self, place: int, name: str, marks: set[str]) -> Column:
        """`marks` are those that any column needs. A few words among numbers count as gaps."""
        if 10 * self.words > max(self.filled, 10) or self.words == self.filled:
            return Column(place, name, np.empty(0), self.word or "it is empty")
        if len(self.needs) > 1:
            raise ReadingError(
                f"The column {quote(name)} mixes decimal points and commas: "
                f"{self.needs['.']} and {self.needs[',']}."
            )
        marks = set(self.needs) or marks
        if self.unclear and len(marks) != 1:
            raise ReadingError(
                f"In the column {quote(name)}, {self.unclear}, where the comma could mark "
                "decimals or thousands. Write it with a decimal point, or without the comma."
            )
        values = np.concatenate(self.parts["," if marks == {","} else "."])
        return Column(place, name, np.where(np.isfinite(values), values, math.nan))


def read_numbers(text: str, separator: str | None, most_rows: int) -> Numbers:
    """Delimited text with a header."""
    names, rows = read_table(text, separator)
    _check_size(names, 0, most_rows)
    columns = [_Cells() for _ in names]
    lines: list[int] = []
    while batch := list(islice(rows, _BATCH_CELLS // len(names) if lines else 50)):
        numbers = [row.line for row in batch]
        lines += numbers
        _check_size(names, len(lines), most_rows)
        cells = zip(*((row.cells + [""] * len(names))[: len(names)] for row in batch), strict=True)
        for column, own in zip(columns, cells, strict=True):
            column.add(own, numbers)
    if not lines:
        raise ReadingError("The table has no rows under its header.")
    marks = {
        mark for column in columns if 2 * column.words < column.filled for mark in column.needs
    }
    found = [column.column(at, names[at], marks) for at, column in enumerate(columns)]
    return Numbers(found, np.array(lines))


def from_lists(table: Mapping[str, Sequence[Any]], most_rows: int) -> Numbers:
    """Lists of numbers by name, where None is a gap. A list with text in it is not numeric."""
    first, count = next((name, len(values)) for name, values in table.items())
    _check_size(list(table), count, most_rows)
    columns = []
    for place, (name, cells) in enumerate(table.items()):
        if len(cells) != count:
            lengths = f"{quote(first)} has {count:,} values and {quote(name)} has {len(cells):,}"
            raise ReadingError(f"The columns must be equally long: {lengths}.")
        if (at := next((at for at, c in enumerate(cells) if isinstance(c, str)), None)) is None:
            values = np.array(cells, float)
            columns.append(Column(place, name, np.where(np.isfinite(values), values, math.nan)))
        else:
            fault = f"row {at + 1:,} has the text {quote(cells[at])}"
            columns.append(Column(place, name, np.empty(0), fault))
    return Numbers(columns, np.arange(1, count + 1))


def _check_size(names: Sequence[str], rows: int, most_rows: int) -> None:
    if len(names) > MOST_COLUMNS:
        raise ReadingError(f"A table has at most {MOST_COLUMNS:,} columns.")
    if max(map(len, names)) > LONGEST_NAME:
        raise ReadingError(f"A column's name has at most {LONGEST_NAME} characters.")
    if rows > most_rows:
        raise ReadingError(f"Has more rows than the sequence_length limit of {most_rows:,}.")
    if rows * len(names) > MOST_CELLS:
        raise ReadingError(f"A table has at most {MOST_CELLS:,} cells. Remove rows or columns.")
