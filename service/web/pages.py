"""The dashboard, Swagger UI and the contract. None of them needs the internet."""

from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, render_template, send_from_directory

from service.api.replies import as_json
from service.contract import contract, contract_yaml

blueprint = Blueprint("pages", __name__, static_folder="static", template_folder="templates")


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
