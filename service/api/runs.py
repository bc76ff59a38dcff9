"""Runs: their creation, their listing, and the rest of their lives."""

from functools import partial
from typing import Any

from flask import Response

from engine.problems import PROBLEMS
from engine.resolve import resolve
from schemas.queries import RunListing, WaitByDefault, WaitIfAsked
from schemas.runs import Run, RunPage
from schemas.specs import Continuation, RunSpec
from service.api import current, replies
from service.api.operations import Blueprint, answer, creation
from service.continuation import continued
from service.resources import link_run, read_run
from service.submission import submit_run
from storage import deletion, listings, queue, reserve
from storage.idempotency import Key

blueprint = Blueprint("runs", __name__, description="Start runs, find them, stop them.")

SPEC_EXAMPLES = {name: {"problem": problem.example} for name, problem in PROBLEMS.items()} | {
    "classic": {
        "preset": "classic",
        "problem": PROBLEMS["flib"].example,
        "ga": {"population_size": 25, "kill_off": 5, "mutation_rate": 0.2},
    }
}


@blueprint.operation(
    "POST /v1/runs", creation("run", Run), query=WaitByDefault, body=RunSpec, examples=SPEC_EXAMPLES
)
def create_run(query: Any, body: Any) -> Response:
    """Start a run

    The answer is the finished run, unless it outlasts `wait`; it then carries on by itself.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        spec = resolve({}, body, workspace.limits)
        return submit_run(workspace, spec, key, awaited=query["wait"] > 0)

    return replies.create(body, query["wait"], submit, partial(read_run, workspace.store))


@blueprint.operation("GET /v1/runs", {200: answer("Matching runs.", RunPage)}, query=RunListing)
def list_runs(query: Any) -> Response:
    """List runs

    Newest first. Following `next` gives each run once, also while others arrive.
    """
    with current.workspace().store.read() as db:
        found, cursor = listings.page(db, query, list(PROBLEMS), query["limit"])
    return replies.page([link_run(run) for run in found], cursor=cursor)


@blueprint.operation("GET /v1/runs/<run_id>", {200: answer("The run.", Run)}, query=WaitIfAsked)
def get_run(query: Any, run_id: str) -> Response:
    """Get a run

    With `wait`, the answer is held until the run has finished.
    """
    workspace = current.workspace()
    workspace.waiters.wait(run_id, query["wait"])
    return replies.as_json(read_run(workspace.store, run_id))


@blueprint.operation("POST /v1/runs/<run_id>/cancel", {200: answer("The run.", Run)})
def cancel_run(query: Any, run_id: str) -> Response:
    """Cancel a run

    Its history is kept. A finished run stays as it is.
    """
    workspace, run = current.workspace(), current.history(run_id).head
    with workspace.store.write() as db:
        changes = queue.cancel(db, run.lane, run.key)
    workspace.announce(changes)
    return replies.as_json(read_run(workspace.store, run_id))


@blueprint.operation(
    "POST /v1/runs/<run_id>/continue",
    creation("run", Run),
    query=WaitByDefault,
    body=Continuation,
    examples={"longer": {"stop": {"max_generations": 100}}},
)
def continue_run(query: Any, body: Any, run_id: str) -> Response:
    """Continue a run

    A new run starts from a finished one's last population, with its settings unless the body
    overrides them. A smaller population takes the fittest.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        spec = continued(workspace, read_run(workspace.store, run_id), body)
        return submit_run(workspace, spec, key, parent_id=run_id)

    return replies.create(body, query["wait"], submit, partial(read_run, workspace.store))


@blueprint.operation("DELETE /v1/runs/<run_id>", {204: {"description": "It is gone."}})
def delete_run(query: Any, run_id: str) -> Response:
    """Delete a run

    It is stopped first. The space of its history comes back shortly after.
    """
    workspace, run = current.workspace(), current.history(run_id).head
    reserve.spend_if_needed(workspace.store)
    with workspace.store.write() as db:
        changes = deletion.delete_run(db, run)
    workspace.announce(changes)
    return replies.no_content()
