"""The Flask application."""

import time
from functools import partial

import orjson
from flask import Flask, Request, Response, request
from werkzeug.exceptions import HTTPException

from genepool.service import memory
from genepool.service.api import BLUEPRINTS
from genepool.service.errors import PROBLEM_JSON, ApiError, internal_error, plain_error
from genepool.service.monitoring import metrics
from genepool.service.monitoring.logs import log, log_crash
from genepool.service.refusals import as_api_error
from genepool.service.runner.supervisor import Supervisor
from genepool.service.server import access
from genepool.service.server.answers import metered
from genepool.service.settings import Settings
from genepool.service.web import pages
from genepool.service.workspace import Workspace
from genepool.storage.store import Store

_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
)


def create_app(settings: Settings | None = None) -> Flask:
    """Nothing runs until `app.extensions["genepool"].serve()` starts the background threads."""
    settings = settings or Settings.from_environment()
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    # Only a server's start makes the database. A worker that did would hide that it was moved.
    workspace = Workspace(settings, Store(settings.db, create=False))
    app.extensions["genepool"], gate = Supervisor(workspace), access.Gate.of(settings)
    for blueprint in (*BLUEPRINTS, pages.blueprint):
        app.register_blueprint(blueprint)

    @app.before_request
    def admit() -> None:
        request.environ["genepool.started"] = time.perf_counter()
        gate.check(request)

    app.after_request(_finish)
    app.wsgi_app = metered(app.wsgi_app)  # type: ignore[assignment]
    app.register_error_handler(Exception, _problem)
    return app


def _problem(error: Exception) -> Response:
    problem = _from_http(error) if isinstance(error, HTTPException) else as_api_error(error)
    if problem is None:
        log_crash("request")
        problem = internal_error()
    memory.note_failure()
    headers = problem.headers()
    if allowed := getattr(error, "valid_methods", None):
        headers["Allow"] = ", ".join(sorted(allowed))
    if pages.is_wanted():
        return Response(pages.refusal(problem), problem.status, headers)
    return Response(
        orjson.dumps(problem.body()), problem.status, headers, content_type=PROBLEM_JSON
    )


def _from_http(error: HTTPException) -> ApiError:
    status = error.code or 400
    detail = {
        404: "Nothing is at this path. /docs lists all that there is.",
        405: "This path does not take that method. See the Allow header.",
    }.get(status, error.description or "")
    return plain_error(status, detail)


def _finish(response: Response) -> Response:
    asked = request._get_current_object()  # type: ignore[attr-defined]
    seconds = time.perf_counter() - asked.environ["genepool.started"]
    record = partial(_record, asked, response.status_code, seconds)
    if response.is_streamed:
        record()
    else:  # the client need not wait for it
        response.call_on_close(record)
    if response.content_type != "application/json":
        response.headers.add("X-Content-Type-Options", "nosniff")
        response.headers.add("Content-Security-Policy", _POLICY)
    return response


def _record(asked: Request, status: int, seconds: float) -> None:
    route = asked.url_rule.rule if asked.url_rule else ""
    metrics.count_request(asked.method if asked.method in _METHODS else "", route, status, seconds)
    # Never the query or the headers: someone may have put the token there.
    log("request", method=asked.method, path=asked.path, status=status, ms=round(seconds * 1e3, 1))
