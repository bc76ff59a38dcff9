"""Whole histories and lists of runs, streamed as CSV or NDJSON."""

from collections.abc import Callable
from typing import Any

from flask import Response

from schemas.queries import HistoryExport, RunFilters
from service import archive, tables
from service.api import current, replies
from service.api.operations import Blueprint
from service.resources import link_run
from storage.generations import COLUMNS

blueprint = Blueprint(
    "exports",
    __name__,
    description="Streamed tables. In CSV, text that a spreadsheet would take for a formula, "
    "a number or a date has an apostrophe in front; NDJSON is never escaped.",
)

_INDIVIDUAL_COLUMNS = ("generation", "individual", "genome", "fitness")


def _export(path: str, **options: Any) -> Callable[[Callable[..., Response]], None]:
    return blueprint.for_each_form(f"GET {path}", "The table.", tables.MEDIA_TYPES, **options)


@_export("/v1/runs/<run_id>/history", query=HistoryExport, errors=[409, 429])
def export_history(form: str, query: Any, run_id: str) -> Response:
    """Export a run's history

    A row for each generation or, with `individuals`, for each individual.
    """
    history = current.history(run_id)
    if query["individuals"]:
        history.require_individuals()
        chunks = tables.encode(form, _INDIVIDUAL_COLUMNS, history.individuals(), ["genome"])
    else:
        chunks = tables.encode(form, COLUMNS, history.batches(), ["best_genome"])
    return replies.stream(chunks, tables.MEDIA_TYPES[form], f"{history.head.id}.{form}")


@_export("/v1/runs", query=RunFilters, errors=[429])
def export_runs(form: str, query: Any) -> Response:
    """Export a list of runs

    A row for each matching run, with its settings.
    """
    batches, columns = archive.run_batches(current.workspace().store, query), [*archive.RUN_COLUMNS]
    if form == "csv":
        chunks = tables.to_csv(columns, (map(archive.run_row, runs) for runs in batches), columns)
    else:
        chunks = (tables.json_lines(map(link_run, runs)) for runs in batches)
    return replies.stream(chunks, tables.MEDIA_TYPES[form], f"runs.{form}")


@_export("/v1/history", query=RunFilters, errors=[429])
def export_histories(form: str, query: Any) -> Response:
    """Export the histories of many runs

    A row for each generation of each matching run, with `run_id`.
    """
    batches = archive.generation_batches(current.workspace().store, query)
    chunks = tables.encode(form, ("run_id", *COLUMNS), batches, ["best_genome"])
    return replies.stream(chunks, tables.MEDIA_TYPES[form], f"history.{form}")
