"""The dashboard, Swagger UI and the contract. None of them needs the internet."""

from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, render_template, send_from_directory

from engine.problems import PROBLEMS
from engine.problems.base import PRESETS
from engine.spec import HISTORIES
from schemas.runs import STATUSES
from service.api import current
from service.api.replies import as_json
from service.contract import contract, contract_yaml
from storage import runs, sweeps

blueprint = Blueprint("pages", __name__, static_folder="static", template_folder="templates")


@blueprint.context_processor
def _access() -> dict[str, bool]:
    return {"needs_token": current.workspace().settings.token is not None}


@blueprint.get("/")
def home() -> str:
    return render_template(
        "home.html", types=PROBLEMS, presets=PRESETS, histories=HISTORIES, statuses=STATUSES
    )


@blueprint.get("/runs/<run_id>")
def run(run_id: str) -> tuple[str, int]:
    with current.workspace().store.read() as db:
        exists = runs.head(db, run_id) is not None
    return _page_of("run", run_id, exists)


@blueprint.get("/sweeps")
def sweep_list() -> str:
    return render_template("sweeps.html")


@blueprint.get("/sweeps/<sweep_id>")
def sweep(sweep_id: str) -> tuple[str, int]:
    with current.workspace().store.read() as db:
        exists = sweeps.lane(db, sweep_id) is not None
    return _page_of("sweep", sweep_id, exists)


def _page_of(kind: str, resource_id: str, exists: bool) -> tuple[str, int]:
    if not exists:
        return render_template("missing.html", kind=kind), 404
    return render_template(f"{kind}.html", kind=kind, url=f"/v1/{kind}s/{resource_id}"), 200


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
