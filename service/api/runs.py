"""Runs: their creation, their listing, and the rest of their lives."""

from functools import partial

from flask import Response

from genepool.engine.requests import SpecRequest
from genepool.engine.resolve import resolve
from genepool.queries import RunSearch, Wait
from genepool.schemas.queries import RunListing, WaitByDefault, WaitIfAsked
from genepool.schemas.runs import Run, RunPage
from genepool.schemas.specs import Continuation, RunSpec
from genepool.service import memory
from genepool.service.problems import RUN_EXAMPLES
from genepool.service.problems.files import spec_with_file
from genepool.service.routing import creating, current, replies
from genepool.service.routing.operations import Blueprint, answer, creation
from genepool.service.runs import breeding
from genepool.service.runs.continuation import continued
from genepool.service.runs.resources import dump_run, find_runs, follow_runs, read_run, with_links
from genepool.service.runs.submission import submit_run
from genepool.storage import deletion, queue, reserve
from genepool.storage.idempotency import Key

blueprint = Blueprint("runs", __name__, description="Start runs, find them, stop them.")


@blueprint.operation(
    "POST /v1/runs",
    creation("run", Run),
    query=WaitByDefault,
    body=RunSpec,
    examples=RUN_EXAMPLES,
    upload=spec_with_file,
)
def create_run(query: Wait, body: SpecRequest) -> Response:
    """Start a run

    The answer is the finished run, unless it outlasts `wait`; it then carries on by itself.
    A run that workers score is answered at once.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        spec = resolve({}, body, workspace.limits)
        return submit_run(workspace, spec, key, awaited=query.wait > 0)

    return creating.create(body, query.wait, submit, partial(dump_run, workspace.store))


@blueprint.operation("GET /v1/runs", {200: answer("Matching runs.", RunPage)}, query=RunListing)
def list_runs(query: RunSearch) -> Response:
    """List runs

    Newest first. Following `next` gives each run once, also while others arrive.
    With `finished_after` and `wait`, it gives each as it finishes, and never ends.
    """
    workspace = current.workspace()
    if query.wait is None:
        found, cursor = find_runs(workspace.store, query, query.cursor, query.limit)
    else:
        found, cursor = follow_runs(workspace, query, query.wait)
    return replies.page([with_links(run) for run in found], cursor=cursor)


@blueprint.operation("GET /v1/runs/<run_id>", {200: answer("The run.", Run)}, query=WaitIfAsked)
def get_run(query: Wait, run_id: str) -> Response:
    """Get a run

    With `wait`, the answer is held until the run has finished.
    """
    workspace = current.workspace()
    workspace.waiters.wait(run_id, query.wait)
    return replies.as_json(dump_run(workspace.store, run_id))


@blueprint.operation("POST /v1/runs/<run_id>/cancel", {200: answer("The run.", Run)})
def cancel_run(run_id: str) -> Response:
    """Cancel a run

    Its history is kept. A finished run stays as it is.
    """
    workspace, run = current.workspace(), current.history(run_id).head
    if run.by_workers:
        breeding.cancel(workspace, run)
    with workspace.store.write() as db:
        changes = queue.cancel(db, run.group, run.key)
    workspace.announce(changes)
    memory.persist()
    return replies.as_json(dump_run(workspace.store, run_id))


@blueprint.operation(
    "POST /v1/runs/<run_id>/continue",
    creation("run", Run),
    query=WaitByDefault,
    body=Continuation,
    examples={"longer": {"stop": {"max_generations": 100}}},
)
def continue_run(query: Wait, body: SpecRequest, run_id: str) -> Response:
    """Continue a run

    A new run starts from a finished one's last population, with its settings unless the body
    overrides them. Its best is always kept. A smaller population takes the fittest.
    """
    workspace = current.workspace()

    def submit(key: Key | None) -> str:
        spec = continued(workspace, read_run(workspace.store, run_id), body)
        return submit_run(workspace, spec, key, parent_id=run_id)

    return creating.create(body, query.wait, submit, partial(dump_run, workspace.store))


@blueprint.operation("DELETE /v1/runs/<run_id>", {204: {"description": "It is gone."}})
def delete_run(run_id: str) -> Response:
    """Delete a run

    It is stopped first. The space of its history comes back shortly after.
    """
    workspace, run = current.workspace(), current.history(run_id).head
    reserve.spend_if_needed(workspace.store)
    with workspace.store.write() as db:
        changes = deletion.delete_run(db, run)
    workspace.announce(changes)
    return replies.no_content()
