"""Which columns and rows of a table a regression uses, and what formulas call them."""

import keyword
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from genepool.engine.errors import quote, refuse
from genepool.engine.formulas.terms import FUNCTIONS, MOST_INPUTS
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.reading.errors import ReadingError
from genepool.engine.reading.numbers import Column, Numbers, from_lists, read_numbers
from genepool.engine.requests import Settings

LEAST_ROWS = 3
_LARGEST, _SMALLEST = 1e100, 1e-100  # beyond these, squares of a target overflow or vanish
_SHOWN_ROWS = 20
_UNITS = re.compile(r"\s*[(\[].*")


class Chosen(NamedTuple):
    table: dict[str, Array]
    target: str
    inputs: list[str]
    left_out: dict[str, Any]


def identifiers(headers: Sequence[str]) -> list[str]:
    """A header that is an identifier stays. Any other loses its units, and its signs become _."""
    names = {header: header for header in headers if _identifier(header) == header}
    for header in headers:
        if header not in names:
            stem = name = _identifier(header)
            for number in range(2, len(headers) + 2):
                name = f"{stem}_{number}" if name in names.values() else name
            names[header] = name
    return [names[header] for header in headers]


def _identifier(header: str) -> str:
    name = unicodedata.normalize("NFKC", header)  # as Python does to identifiers
    if not (name.isidentifier() and re.fullmatch(r"\w+", name)):
        kept = (c if c.isalnum() and f"_{c}".isidentifier() else " " for c in _UNITS.sub("", name))
        name = "_".join("".join(kept).split()) or "x"
        name = name if name.isidentifier() else f"x_{name}"
    is_taken = keyword.iskeyword(name) or name == "pi" or (name in FUNCTIONS and name != "power")
    return f"{name}_" if is_taken else name


def read(given: Settings, limits: Limits, pointer: str) -> Numbers:
    table = given["table"]
    try:
        if isinstance(table, str):
            return read_numbers(table, given.get("separator"), limits.sequence_length)
        return from_lists(table, limits.sequence_length)
    except ReadingError as error:
        raise refuse(f"{pointer}/{error.setting or 'table'}", str(error)) from error


def find(table: Numbers, name: str, pointer: str, variable: str | None = None) -> Column:
    """By its header or, failing that, by what a formula would call it, in any letter case."""
    short = variable or name
    for found in (
        [column for column in table.columns if column.name == name],
        [column for column in table.columns if _identifier(column.name) == short],
        [
            c
            for c in table.columns
            if short.casefold() in (c.name.casefold(), _identifier(c.name).casefold())
        ],
    ):
        if len(found) > 1:
            raise refuse(pointer, f"{len(found)} columns are named {quote(name)}. Rename one.")
        if found and found[0].fault:
            raise refuse(pointer, f"The column {quote(name)} is not numeric: {found[0].fault}.")
        if found:
            return found[0]
    names = ", ".join(quote(column.name) for column in table.columns[:20])
    raise refuse(pointer, f"No column is named {quote(name)}. The table has {names}.")


def choose(given: Settings, limits: Limits) -> Chosen:
    table = read(given, limits, "/problem")
    target = find(table, given.get("target", table.columns[-1].name), "/problem/target")
    reasons: dict[int, str] = {}  # by the place of a column that is left out
    if "inputs" in given:
        names = enumerate(given["inputs"])
        inputs = [find(table, name, f"/problem/inputs/{at}") for at, name in names]
        if len({column.place for column in [target, *inputs]}) <= len(inputs):
            raise refuse("/problem/inputs", "Must not have the target, or any column twice.")
    else:
        others = [column for column in table.columns if column is not target]
        reasons = {c.place: reason for c in others if (reason := _why_not(c, target))}
        inputs = [find(table, c.name, "/problem/table") for c in others if c.place not in reasons]
    kept = np.ones(len(target.values), bool)
    rows = []
    for column in [target, *inputs]:
        if (gaps := np.flatnonzero(kept & np.isnan(column.values))).size:
            kept[gaps] = False
            reason, shown = f"no number for {quote(column.name)}", table.lines[gaps[:_SHOWN_ROWS]]
            rows.append({"reason": reason, "count": len(gaps), "first": shown.tolist()})
    _check_target(target, target.values[kept])
    reasons |= {c.place: "it is constant" for c in inputs if np.ptp(c.values[kept]) == 0}
    inputs = [column for column in inputs if column.place not in reasons]
    columns = [{"name": table.columns[at].name, "reason": reasons[at]} for at in sorted(reasons)]
    _check_inputs(inputs, columns)
    left_out = {name: found for name, found in (("columns", columns), ("rows", rows)) if found}
    return Chosen(
        {column.name: column.values[kept] for column in [*inputs, target]},
        target.name,
        [column.name for column in inputs],
        left_out or dict(given.get("left_out", {})),
    )


def _why_not(column: Column, target: Column) -> str | None:
    """Why a column is no input, unless it is asked for."""
    if column.fault:
        return f"it is not numeric: {column.fault}"
    if not column.name:
        return "it has no name"
    known = column.values[~np.isnan(target.values) & ~np.isnan(column.values)]
    if 2 * len(known) < np.count_nonzero(~np.isnan(target.values)):
        return "most of its cells are empty"
    return "it is constant" if len(known) and np.ptp(known) == 0 else None


def _check_target(target: Column, values: Array) -> None:
    if len(values) < LEAST_ROWS:
        detail = f"Must have at least {LEAST_ROWS} rows without gaps. It has {len(values)}."
        raise refuse("/problem/table", detail)
    if np.ptp(values) == 0:
        detail = f"{quote(target.name)} is always {values[0]:g}, so there is nothing to explain."
        raise refuse("/problem/target", detail)
    if not _SMALLEST < np.abs(values).max() < _LARGEST:
        detail = f"Its largest value must be between {_SMALLEST:g} and {_LARGEST:g} in size."
        raise refuse("/problem/target", f"{detail} Change its unit.")


def _check_inputs(inputs: list[Column], left_out: list[dict[str, str]]) -> None:
    if not inputs:
        reasons = "".join(f" {quote(c['name'])}: {c['reason']}." for c in left_out[:5])
        raise refuse("/problem/table", f"No column besides the target can be an input.{reasons}")
    if len(inputs) > MOST_INPUTS:
        detail = f"The table has {len(inputs):,} inputs. Name at most {MOST_INPUTS} of them."
        raise refuse("/problem/inputs", detail)
