"""The dashboard, Swagger UI and the contract. None of them needs the internet."""

from pathlib import Path
from typing import Any

import flask_swagger_ui
from flask import Blueprint, Response, abort, render_template, request, send_from_directory
from jinja2 import FileSystemLoader

from genepool.engine.requests import is_maximized
from genepool.service import problems
from genepool.service.api.contract import contract, contract_yaml
from genepool.service.errors import ApiError, not_found
from genepool.service.problems import VIEWS
from genepool.service.routing import current
from genepool.service.routing.replies import as_json
from genepool.service.web import fields
from genepool.status import Status
from genepool.storage import sweeps

_PROBLEM_PARTS = Path(problems.__file__).parent
_FOR_SCRIPTS = {
    name: {"page": view.page, "history": view.history, "labels": fields.labels(view)}
    for name, view in VIEWS.items()
}

blueprint = Blueprint("pages", __name__, static_folder="static")
blueprint.jinja_loader = FileSystemLoader([Path(__file__).with_name("templates"), _PROBLEM_PARTS])


@blueprint.context_processor
def _shared() -> dict[str, Any]:
    given = {
        "problems": _FOR_SCRIPTS,
        "needsToken": "Authorization" in request.headers,
        "bodyBytes": current.workspace().limits.largest_body,
    }
    return {"views": VIEWS, "given": given}


def is_wanted() -> bool:
    """Whether a browser is asking for a page. The API answers in JSON, whoever asks."""
    return not request.path.startswith("/v1/") and "text/html" in request.headers.get("Accept", "")


def refusal(error: ApiError) -> str:
    return render_template("refusal.html", error=error)


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


@blueprint.get("/<any(runs, sweeps):plural>/new/<problem>")
def new(plural: str, problem: str) -> str:
    if (view := VIEWS.get(problem)) is None:
        abort(404)
    return render_template(
        "new.html",
        kind=plural.removesuffix("s"),
        problem=problem,
        view=view,
        own=fields.own_fields(view),
        shared=fields.shared_fields(view),
        examples=view.examples if plural == "runs" else view.sweep_examples,
    )


@blueprint.get("/runs")
def run_list() -> str:
    return render_template("runs.html", statuses=Status)


@blueprint.get("/runs/<run_id>")
def run(run_id: str) -> str:
    head = current.history(run_id).head
    view, maximized = VIEWS[head.problem_type], is_maximized(head.problem)
    continuation = fields.continuing_fields(view)
    return _resource("run", run_id, view=view, maximized=maximized, continuation=continuation)


@blueprint.get("/compare")
def comparison() -> str:
    return render_template("compare.html")


@blueprint.get("/sweeps")
def sweep_list() -> str:
    return render_template("sweeps.html")


@blueprint.get("/sweeps/<sweep_id>")
def sweep(sweep_id: str) -> str:
    with current.workspace().store.read() as db:
        if sweeps.group(db, sweep_id) is None:
            raise not_found("sweep")
    return _resource("sweep", sweep_id)


def _resource(kind: str, resource_id: str, **context: Any) -> str:
    url = f"/v1/{kind}s/{resource_id}"
    return render_template(f"{kind}.html", kind=kind, id=resource_id, url=url, **context)


@blueprint.get("/static/problems/<page>/<name>")
def problem_asset(page: str, name: str) -> Response:
    return send_from_directory(_PROBLEM_PARTS, f"{page}/static/{name}")


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    """Browsers ask for this beside an answer that is not a page, such as a plot."""
    return blueprint.send_static_file("icon.svg")


@blueprint.get("/openapi.json")
def openapi_json() -> Response:
    return as_json(contract())


@blueprint.get("/openapi.yaml")
def openapi_yaml() -> Response:
    return Response(contract_yaml(), content_type="application/yaml")


@blueprint.get("/docs")
def docs() -> str:
    return render_template("docs.html")


@blueprint.get("/docs/<name>")
def swagger_asset(name: str) -> Response:
    return send_from_directory(Path(flask_swagger_ui.__file__).with_name("dist"), name)
