"""Cutting delimited text into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from genepool.engine.errors import quote
from genepool.engine.reading.errors import ReadingError
from genepool.engine.reading.text import lines

SPACE = " "  # stands for any run of spaces and tabs
SEPARATORS = ("\t", ";", "|", ",", SPACE)
ONE_COLUMN = "\x1f"  # a separator that no text uses
LONGEST_ROW = 100_000

_SAMPLE_LINES = 200
_NO_ROW = ("# ", "##", "```", "sep=")  # comments, a code fence, and Excel's hint
_MAY_BE_NO_ROW = {"", *(start[0] for start in _NO_ROW)}  # a quicker test, for most lines
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]++|"")*+"')
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[-+−]?\d[\d.]*+,\d++(?![^\s;|])")


@dataclass(slots=True)  # quicker to make than a named tuple
class Row:
    line: int
    cells: list[str]  # with any space around them
    marked: bool  # it starts with #, so it may be a comment

    def __str__(self) -> str:
        return f"Line {self.line:,}"


def read_rows(text: str, separator: str) -> Iterator[Row]:
    """Every row that has something in it."""
    first = size = 0  # the line where this row began, and its characters so far
    marked = False

    def feed() -> Iterator[str]:
        nonlocal first, size, marked
        for number, line in enumerate(lines(text), 1):
            if not size:  # otherwise a quoted cell goes on
                start = line.lstrip()
                first, marked = number, False
                if start[:1] in _MAY_BE_NO_ROW:
                    if not start or start.startswith(_NO_ROW):
                        continue
                    marked = start[0] == "#"
            size += len(line) + 1
            if size > LONGEST_ROW:
                raise csv.Error(f"a row has at most {LONGEST_ROW:,} characters")
            yield (line.strip().replace("\t", " ") if separator == SPACE else line) + "\n"

    try:
        for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
            size = 0
            if "".join(cells).strip():
                yield Row(first, cells, marked)
    except csv.Error as error:
        raise ReadingError(
            f"Line {first:,} cannot be read as a row: {error}. Check its quotes and line breaks."
        ) from error


def find_separator(text: str, column: int | str) -> str:
    """The one that cuts most of the first lines alike.

    csv.Sniffer takes decimal commas for separators, and its patterns take quadratic time.
    """
    sample = _sample(text)
    if sample and (hint := sample[0].removeprefix("sep=")) != sample[0] and hint in SEPARATORS:
        return hint
    whole = {line.strip(' "').casefold() for line in sample}
    sample = _QUOTED.sub("x", "\n".join(sample)).splitlines()
    steady = {mark: _agreeing(line.count(mark) for line in sample) for mark in SEPARATORS[:-1]}
    spaced = _agreeing(len(line.split()) - 1 for line in sample)
    if steady[","] and not _agreeing(_DECIMAL_COMMA.sub("0", line).count(",") for line in sample):
        if any(steady[mark] for mark in "\t;|"):
            steady[","] = 0
        elif spaced >= steady[","]:
            raise _unclear(",", SPACE)
    if most := max(steady.values()):
        best = [mark for mark, count in steady.items() if count == most]
        if best[0] == "\t" and any(f"{mark}\t" in sample[-1] for mark in best[1:]):
            del best[0]  # the tabs only line the cells up
        if len(best) > 1:
            raise _unclear(*best[:2])
        return best[0]
    if not spaced or (isinstance(column, str) and column.strip().casefold() in whole):
        return ONE_COLUMN
    if column == 1 and spaced < len(sample):
        raise ReadingError(
            'The lines could be single cells or rows of words. Set separator to "," to take each '
            'line whole, or to " " to take its first word.',
            "separator",
        )
    return SPACE


def _sample(text: str) -> list[str]:
    sample: list[str] = []
    room = LONGEST_ROW
    for line in lines(text):
        start = line.lstrip()
        if start and not start.startswith(_NO_ROW[:-1]):
            sample.append(line[:LONGEST_ROW])
            room -= len(line)
            if room < 0 or len(sample) == _SAMPLE_LINES:
                break
    return sample


def _agreeing(counts: Iterable[int]) -> int:
    """How many lines have the usual number of a separator. It is 0 if most have none."""
    tally = Counter(counts)
    without = tally.pop(0, 0)
    return max(tally.values(), default=0) if tally.total() >= without else 0


def _unclear(one: str, other: str) -> ReadingError:
    detail = f"Cells could be separated by {quote(one)} or by {quote(other)}. Set separator."
    return ReadingError(detail, "separator")
