"""Sweeps: many runs that compare settings."""

from functools import partial
from typing import Any

from flask import Response
from sqlite_utils import Database

from engine.problems import PROBLEMS
from schemas.queries import CursorPaging, WaitByDefault, WaitIfAsked
from schemas.sweeps import Sweep, SweepPage, SweepRequest
from service import tables
from service.api import current, replies
from service.api.operations import Blueprint, answer, creation
from service.errors import not_found
from service.resources import link_sweep, read_sweep
from service.submission import submit_sweep
from service.sweeps import grid
from service.sweeps.table import results_table
from storage import deletion, queue, reserve, sweeps
from storage.idempotency import Key

blueprint = Blueprint("sweeps", __name__, description="Find out which settings are better.")

_PUBLISHED_SETTINGS = {
    "spec": {"preset": "classic", "problem": PROBLEMS["flib"].example, "seed": 0},
    "grid": {
        "ga": [
            {"population_size": 12, "kill_off": 2, "mutation_rate": 0.1},
            {"population_size": 25, "kill_off": 5, "mutation_rate": 0.2},
        ]
    },
    "seeds": 200,
}


@blueprint.operation(
    "POST /v1/sweeps",
    creation("sweep", Sweep),
    query=WaitByDefault,
    body=SweepRequest,
    examples={"published": _PUBLISHED_SETTINGS},
)
def create_sweep(query: Any, body: Any) -> Response:
    """Start a sweep

    Every cell of the grid runs on every seed. If one cell is invalid, nothing is made.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        request = grid.with_defaults(body)
        return submit_sweep(workspace, request, grid.plan(request, workspace.limits), key)

    return replies.create(body, query["wait"], submit, partial(read_sweep, workspace.store))


@blueprint.operation("GET /v1/sweeps", {200: answer("Sweeps.", SweepPage)}, query=CursorPaging)
def list_sweeps(query: Any) -> Response:
    """List sweeps

    Newest first, without their specs, grids and results.
    """
    with current.workspace().store.read() as db:
        found, cursor = sweeps.page(db, query.get("cursor"), query["limit"])
    return replies.page([link_sweep(sweep) for sweep in found], cursor=cursor)


@blueprint.operation(
    "GET /v1/sweeps/<sweep_id>", {200: answer("The sweep.", Sweep)}, query=WaitIfAsked
)
def get_sweep(query: Any, sweep_id: str) -> Response:
    """Get a sweep

    Its results cover the runs that have completed so far.
    """
    workspace = current.workspace()
    workspace.waiters.wait(sweep_id, query["wait"])
    return replies.as_json(read_sweep(workspace.store, sweep_id))


@blueprint.operation(
    "GET /v1/sweeps/<sweep_id>/results.csv", {200: answer("The table.", media_type="text/csv")}
)
def export_results(query: Any, sweep_id: str) -> Response:
    """Export a sweep's results

    A row for each cell, best first.
    """
    columns, rows = results_table(read_sweep(current.workspace().store, sweep_id))
    return Response(b"".join(tables.to_csv(columns, [rows], columns)), mimetype="text/csv")


@blueprint.operation("POST /v1/sweeps/<sweep_id>/cancel", {200: answer("The sweep.", Sweep)})
def cancel_sweep(query: Any, sweep_id: str) -> Response:
    """Cancel a sweep

    Its unfinished runs are cancelled. The completed ones still give results.
    """
    workspace = current.workspace()
    with workspace.store.write() as db:
        changes = queue.cancel(db, _lane(db, sweep_id))
    workspace.announce(changes)
    return replies.as_json(read_sweep(workspace.store, sweep_id))


@blueprint.operation("DELETE /v1/sweeps/<sweep_id>", {204: {"description": "It is gone."}})
def delete_sweep(query: Any, sweep_id: str) -> Response:
    """Delete a sweep

    All its runs are deleted with it.
    """
    workspace = current.workspace()
    reserve.spend_if_needed(workspace.store)
    with workspace.store.write() as db:
        changes = deletion.delete_sweep(db, sweep_id, _lane(db, sweep_id))
    workspace.announce(changes)
    return replies.no_content()


def _lane(db: Database, sweep_id: str) -> int:
    if (lane := sweeps.lane(db, sweep_id)) is None:
        raise not_found("sweep")
    return lane
