"""Reading across runs, for the exports."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from engine.problems import PROBLEMS
from schemas.problems import PROBLEM_SCHEMAS
from schemas.specs import Ga, Stop
from service.errors import ApiError
from service.history import History, Row
from storage import listings
from storage.runs import Run
from storage.sql import to_json
from storage.store import Store

_NOT_IN_LISTS = {"type", "split", "column", "initial_population"}.union(
    *(problem.bulky for problem in PROBLEMS.values())
)


def _settings(part: str, *schemas: Any) -> dict[str, tuple[str, ...]]:
    names = (name for schema in schemas for name in schema().fields if name not in _NOT_IN_LISTS)
    return {f"{part}.{name}": ("spec", part, name) for name in names}


# Each column of runs.csv, and where in a run its value is.
RUN_COLUMNS: dict[str, tuple[str, ...]] = {
    "id": ("id",),
    "type": ("spec", "problem", "type"),
    **{name: ("spec", name) for name in ("name", "tags", "preset", "seed", "history")},
    **{name: (name,) for name in ("status", "stop_reason", "solved", "generations", "evaluations")},
    **{f"best_{name}": ("best", name) for name in ("fitness", "generation", "genome")},
    **{name: (name,) for name in ("seconds", "created_at", "started_at", "finished_at")},
    **{name: (name,) for name in ("parent_id", "sweep_id", "engine_version", "error")},
    **_settings("problem", *PROBLEM_SCHEMAS.values()),
    **_settings("ga", Ga),
    **_settings("stop", Stop),
}

_SMALL_INTEGER = re.compile(r"-?\d{1,15}")


def run_row(run: Run) -> Row:
    return tuple(_cell(run, path) for path in RUN_COLUMNS.values())


def _cell(run: Run, path: tuple[str, ...]) -> Any:
    value: Any = run
    for name in path:
        value = value and value.get(name)
    if path[-1] == "target" and value and _SMALL_INTEGER.fullmatch(value):
        return int(value)  # a spreadsheet keeps these exactly
    return to_json(value) if isinstance(value, list) else value


def run_batches(store: Store, filters: Mapping[str, Any]) -> Iterator[list[Run]]:
    while True:
        with store.read() as db:
            found, cursor = listings.page(db, filters, list(PROBLEMS), 500)
        yield found
        if cursor is None:
            return
        filters = {**filters, "cursor": cursor}


def generation_batches(store: Store, filters: Mapping[str, Any]) -> Iterator[list[Row]]:
    """Each run's generations, with its id in front."""
    for found in run_batches(store, filters):
        for run in found:
            history = None
            with contextlib.suppress(ApiError):  # deleted since it was listed
                history = History.of(store, run["id"])
            for rows in history.batches() if history else ():
                yield [(run["id"], *row) for row in rows]
