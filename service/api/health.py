"""Whether the server is alive and able, and what it has been doing."""

from typing import Any

from flask import Response

from schemas.status import Health
from service import metrics
from service.api import current, replies
from service.api.operations import Blueprint, answer
from service.errors import ApiError
from service.submission import require_room

blueprint = Blueprint("health", __name__, description="For monitors and orchestrators.")


@blueprint.operation("GET /healthz", {200: answer("It is alive.", Health)}, security=[])
def check_alive(query: Any) -> Response:
    """Check that the server is alive

    This needs no token.
    """
    return replies.as_json({"status": "ok"})


@blueprint.operation("GET /readyz", {200: answer("It can run and store.", Health)}, security=[])
def check_ready(query: Any) -> Response:
    """Check that the server can run and store

    A 503 names the cause: the disk, the database, a shutdown, or a cluster without workers.
    This needs no token.
    """
    workspace, cluster = current.workspace(), current.crew().cluster
    if workspace.stopping.is_set():
        raise ApiError(503, "stopping", "The server is shutting down.")
    require_room(workspace)
    with workspace.store.write(durable=False):
        pass
    if cluster and cluster.trouble:
        raise ApiError(503, "no_workers", f"{cluster.trouble} Sweeps wait in the queue meanwhile.")
    return replies.as_json({"status": "ok"})


@blueprint.operation("GET /metrics", {200: answer("The metrics.", media_type="text/plain")})
def get_metrics(query: Any) -> Response:
    """Get Prometheus metrics

    They cover all workers, whichever one answers.
    """
    text = metrics.exposition(current.workspace().store)
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")
