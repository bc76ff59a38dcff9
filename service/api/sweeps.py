"""Sweeps: many runs that compare settings."""

from functools import partial

from flask import Response
from sqlite_utils import Database

from genepool.engine import requests
from genepool.queries import Page, Wait
from genepool.schemas.queries import CursorPaging, WaitByDefault, WaitIfAsked
from genepool.schemas.sweeps import Sweep, SweepPage, SweepRequest
from genepool.service import memory
from genepool.service.errors import not_found
from genepool.service.exports import tables
from genepool.service.problems import SWEEP_EXAMPLES
from genepool.service.problems.files import sweep_with_file
from genepool.service.routing import creating, current, replies
from genepool.service.routing.operations import Blueprint, answer, creation
from genepool.service.runs.submission import submit_sweep
from genepool.service.sweeps import grid
from genepool.service.sweeps.resources import dump_sweep, with_links
from genepool.service.sweeps.table import results_table
from genepool.storage import deletion, queue, reserve, sweeps
from genepool.storage.groups import Group
from genepool.storage.idempotency import Key

blueprint = Blueprint("sweeps", __name__, description="Find out which settings are better.")


@blueprint.operation(
    "POST /v1/sweeps",
    creation("sweep", Sweep),
    query=WaitByDefault,
    body=SweepRequest,
    examples=SWEEP_EXAMPLES,
    upload=sweep_with_file,
)
def create_sweep(query: Wait, body: requests.SweepRequest) -> Response:
    """Start a sweep

    Every cell of the grid runs on every seed. If one cell is invalid, nothing is made.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        request = grid.with_defaults(body)
        return submit_sweep(workspace, request, grid.plan(request, workspace.limits), key)

    return creating.create(body, query.wait, submit, partial(dump_sweep, workspace.store))


@blueprint.operation("GET /v1/sweeps", {200: answer("Sweeps.", SweepPage)}, query=CursorPaging)
def list_sweeps(query: Page) -> Response:
    """List sweeps

    Newest first, without their specs, grids and results.
    """
    with current.workspace().store.read() as db:
        found, cursor = sweeps.page(db, query.cursor, query.limit)
    return replies.page([with_links(sweep) for sweep in found], cursor=cursor)


@blueprint.operation(
    "GET /v1/sweeps/<sweep_id>", {200: answer("The sweep.", Sweep)}, query=WaitIfAsked
)
def get_sweep(query: Wait, sweep_id: str) -> Response:
    """Get a sweep

    Its results cover the runs that have completed so far, and say if any were deleted.
    """
    workspace = current.workspace()
    workspace.waiters.wait(sweep_id, query.wait)
    return replies.as_json(dump_sweep(workspace.store, sweep_id))


@blueprint.operation(
    "GET /v1/sweeps/<sweep_id>/results.csv", {200: answer("The table.", media_type="text/csv")}
)
def export_results(sweep_id: str) -> Response:
    """Export a sweep's results

    A row for each cell, best first.
    """
    columns, rows = results_table(dump_sweep(current.workspace().store, sweep_id))
    return Response(b"".join(tables.to_csv(columns, [rows], columns)), mimetype="text/csv")


@blueprint.operation("POST /v1/sweeps/<sweep_id>/cancel", {200: answer("The sweep.", Sweep)})
def cancel_sweep(sweep_id: str) -> Response:
    """Cancel a sweep

    Its unfinished runs are cancelled. The completed ones still give results.
    """
    workspace = current.workspace()
    with workspace.store.write() as db:
        changes = queue.cancel(db, _group(db, sweep_id))
    workspace.announce(changes)
    memory.persist()
    return replies.as_json(dump_sweep(workspace.store, sweep_id))


@blueprint.operation("DELETE /v1/sweeps/<sweep_id>", {204: {"description": "It is gone."}})
def delete_sweep(sweep_id: str) -> Response:
    """Delete a sweep

    All its runs are deleted with it.
    """
    workspace = current.workspace()
    reserve.spend_if_needed(workspace.store)
    with workspace.store.write() as db:
        changes = deletion.delete_sweep(db, sweep_id, _group(db, sweep_id))
    workspace.announce(changes)
    return replies.no_content()


def _group(db: Database, sweep_id: str) -> Group:
    if (group := sweeps.group(db, sweep_id)) is None:
        raise not_found("sweep")
    return group
