"""The routes of workers."""

from flask import Response

from genepool.engine import requests
from genepool.queries import Page, Wait
from genepool.schemas.queries import CursorPaging, WaitForCandidates
from genepool.schemas.workers import Ask, Candidates, FailurePage, Tell
from genepool.service import memory
from genepool.service.routing import current, replies
from genepool.service.routing.creating import key_header, key_text
from genepool.service.routing.operations import Blueprint, answer
from genepool.service.runs.exchange import Exchange, variables_of
from genepool.service.runs.history import bytes_to_show, page_limit
from genepool.storage import candidates

blueprint = Blueprint(
    "workers", __name__, description="Score a run's candidates with your own code."
)

_ANSWERS = {200: answer("Candidates to score, if any were asked for.", Candidates)}
_KEY = key_header("A request that is sent again with the same key gets the same candidates.")


@blueprint.operation(
    "POST /v1/runs/<run_id>/ask",
    _ANSWERS,
    query=WaitForCandidates,
    body=Ask,
    errors=[409],
    headers=[_KEY],
)
def ask_for_candidates(query: Wait, body: requests.Ask, run_id: str) -> Response:
    """Ask for candidates

    It waits while none is free, and may then be empty. A candidate whose lease runs out is offered
    again, and fails after the third time.
    """
    return _exchange(run_id, {"ask": body}, query.wait)


@blueprint.operation(
    "POST /v1/runs/<run_id>/tell",
    _ANSWERS,
    query=WaitForCandidates,
    body=Tell,
    examples={"one": {"results": [{"id": 0, "objectives": [1.25]}], "ask": {"count": 1}}},
    errors=[409],
    headers=[_KEY],
)
def tell_results(query: Wait, body: requests.Tell, run_id: str) -> Response:
    """Tell results

    They are on disk before it answers. The first result of a candidate counts, however late, and
    telling it again is harmless. One bad result refuses the whole request.
    """
    return _exchange(run_id, body, query.wait)


def _exchange(run_id: str, request: requests.Tell, wait: float) -> Response:
    exchange = Exchange(current.workspace(), run_id, key_text())
    return replies.as_json(exchange.answer(request, wait))


@blueprint.operation(
    "GET /v1/runs/<run_id>/failures",
    {200: answer("Failures, in order.", FailurePage)},
    query=CursorPaging,
)
def list_failures(query: Page, run_id: str) -> Response:
    """List the candidates that workers could not score

    Each has its error.
    """
    history = current.history(run_id)
    limit = min(page_limit(history.codec, query.limit), 1000)
    memory.expect(bytes_to_show(history.codec, limit) + memory.ORDINARY * limit // 1000)
    with history.store.read() as db:
        found = candidates.failures(db, history.head.key, query.cursor or 0, limit + 1)
    variables = variables_of(history, [one.genome for one in found]) if found else []
    items = [
        {"id": one.id, "generation": one.generation, "variables": values, "error": one.error}
        for one, values in zip(found[:limit], variables, strict=False)
    ]
    return replies.page(items, cursor=found[limit].id if len(found) > limit else None)
