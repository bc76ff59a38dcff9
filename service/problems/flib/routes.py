"""Using and drawing a run's best flib."""

from typing import Any, cast

from flask import Response

from genepool.engine.problems.flib import Flib
from genepool.engine.problems.flib.prediction import Machine, predict
from genepool.engine.requests import Settings
from genepool.schemas.problems.flib.prediction import Prediction, PredictionRequest
from genepool.service import memory
from genepool.service.errors import ApiError
from genepool.service.problems.base import Predictor, best_of
from genepool.service.routing import current
from genepool.service.routing.operations import Blueprint
from genepool.service.runs.resources import read_run
from genepool.storage.runs import Run

blueprint = Blueprint("flib", __name__)

_DIAGRAMS = {"svg": "image/svg+xml", "dot": "text/vnd.graphviz"}
_BYTES_A_SYMBOL = 1000  # at most, in an answer


def _predict(run: Run, body: Settings) -> dict[str, Any]:
    flib, best = _best_flib(run, body["ahead"])
    return predict(flib, best["genome"], body, current.workspace().limits)


PREDICTOR = Predictor(PredictionRequest, Prediction, {"sequence": "0100", "ahead": 8}, _predict)


@blueprint.for_each_form(
    "GET /v1/runs/<run_id>/machine", "The diagram.", _DIAGRAMS, errors=[409], tags=["pictures"]
)
def draw_machine(form: str, run_id: str) -> Response:
    """Draw the best flib

    An arrow reads input → output. It is red if it predicted wrongly, and grey if never used.
    """
    from genepool.service.problems.flib import diagrams  # Graphviz is slow to load

    flib, best = _best_flib(read_run(current.workspace().store, run_id))
    machine = Machine(flib, best["genome"])
    dot = diagrams.to_dot(best["transitions"], *machine.tally(machine.own))
    body = dot if form == "dot" else diagrams.to_svg(dot)
    return Response(body, mimetype=_DIAGRAMS[form])


def _best_flib(run: Run, ahead: int = 0) -> tuple[Flib, dict[str, Any]]:
    if run.problem_type != Flib.type:
        raise ApiError(409, "not_a_flib", "Only a flib run has a machine.")
    best = best_of(run)
    flib = cast(Flib, current.history(run.id).problem)
    memory.expect(_BYTES_A_SYMBOL * (len(flib.sequence) * flib.repeat + ahead))
    return flib, best
