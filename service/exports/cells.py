"""A column of values as the cells of a CSV file.

The `csv` module takes twice as long as NDJSON does, since it treats each value and character by
itself. The tests hold these cells to what it writes.
"""

import re
from collections.abc import Sequence
from types import NoneType
from typing import Any

import orjson

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_DAYS = "(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
_SIGNS = r"[-\s.,:/()%'’$¢-¥₠-⃀]"  # with every currency's

# What a spreadsheet takes for something other than text; and our own escape.
_NOT_READ_AS_TEXT = re.compile(
    rf"""\s*+[=+\-@＝＋－＠] | [\t\r\n']  # a formula
    | \s*+ (?: true | false | \#[a-z/0]++[!?]? ) \s*+ \Z  # a truth value or an error
    | (?=\D*+\d)  # a number, an amount, a date or a time, which has nothing but these parts
      (?: \d++(?:e[+-]?\d)? | {_SIGNS} | (?=[a-z]{{3}})(?:{_MONTHS}|{_DAYS})
        | [ap]m | (?<=\s)[ap] | (?<=\d)t(?=\d) )++ \+? \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)


def as_text(column: Sequence[Any]) -> Sequence[Any]:
    """Put an apostrophe before text that a spreadsheet would otherwise turn into something else."""
    texts = [value for value in set(column) if isinstance(value, str)]
    escaped = {text: f"'{text}" for text in filter(_NOT_READ_AS_TEXT.match, texts)}
    return [*map(escaped.get, column, column)] if escaped else column


def cells_of(column: Sequence[Any]) -> Sequence[str]:
    """Numbers are written as in JSON, and null is an empty cell."""
    kinds = set(map(type, column))
    if kinds <= {int, float, NoneType}:
        return orjson.dumps(column)[1:-1].decode().replace("null", "").split(",")
    if kinds != {str}:
        column = ["" if value is None else str(value) for value in column]
    return [*map(_quoted, column)] if _needs_quotes("".join(column)) else column


def _needs_quotes(text: str) -> bool:
    return "," in text or '"' in text or "\n" in text or "\r" in text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _needs_quotes(text) else text
