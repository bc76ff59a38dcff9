"""Using and drawing a run's best formula."""

from typing import Any, cast

import numpy as np
from flask import Response

from genepool.engine.problems.regression import Regression, columns
from genepool.engine.requests import Settings
from genepool.schemas.problems.regression import TablePrediction, TablePredictionRequest
from genepool.service.errors import ApiError
from genepool.service.exports.images import IMAGES
from genepool.service.problems.base import Predictor, best_of
from genepool.service.routing import current
from genepool.service.routing.operations import Blueprint
from genepool.service.runs.resources import read_run
from genepool.storage.runs import Run

blueprint = Blueprint("regression", __name__)


def _problem_of(run: Run) -> Regression:
    return cast(Regression, current.history(run.id).problem)


def _predict(run: Run, body: Settings) -> dict[str, Any]:
    problem, formula = _problem_of(run), best_of(run)["formula"]
    inputs = problem.values[:-1]
    if "table" in body:
        table = columns.read(body, current.workspace().limits, "")
        inputs = np.zeros((len(problem.inputs), len(table.lines)))
        for at in problem.inputs_of(formula):
            inputs[at] = columns.find(table, problem.inputs[at], "/table", problem.names[at]).values
    values = problem.predict(formula, inputs)
    return {"values": np.where(np.isnan(values), cast(Any, None), values).tolist()}


PREDICTOR = Predictor(
    TablePredictionRequest, TablePrediction, {"table": {"side": [6], "other_side": [8]}}, _predict
)


@blueprint.for_each_form(
    "GET /v1/runs/<run_id>/fit", "The plot.", IMAGES, errors=[409], tags=["pictures"]
)
def plot_fit(form: str, run_id: str) -> Response:
    """Plot a regression's fit

    A formula of one input is a curve through the rows. Any other has the target against its values.
    """
    from genepool.service.problems.regression import pictures  # matplotlib is slow to import

    return Response(pictures.fit(*_best_formula(run_id), form), mimetype=IMAGES[form])


@blueprint.for_each_form(
    "GET /v1/runs/<run_id>/residuals", "The plot.", IMAGES, errors=[409], tags=["pictures"]
)
def plot_residuals(form: str, run_id: str) -> Response:
    """Plot a regression's residuals

    What the best formula leaves of the target, against its values.
    """
    from genepool.service.problems.regression import pictures

    return Response(pictures.residuals(*_best_formula(run_id), form), mimetype=IMAGES[form])


def _best_formula(run_id: str) -> tuple[Regression, str, int]:
    """The problem, the formula and the seed."""
    run = read_run(current.workspace().store, run_id)
    if run.problem_type != Regression.type:
        raise ApiError(409, "not_a_regression", "Only a regression run has a formula to plot.")
    return _problem_of(run), best_of(run)["formula"], run.spec["seed"]
