"""Plots and diagrams. Their libraries are slow to import, so that waits until they are wanted."""

from typing import Any

from flask import Response

from engine.problems.flib.prediction import predict
from service.api import current
from service.api.operations import Blueprint
from service.api.problems import best_flib
from service.resources import read_ranking

blueprint = Blueprint("pictures", __name__, description="Plots and state diagrams.")

_IMAGES = {"svg": "image/svg+xml", "png": "image/png"}
_DIAGRAMS = {"svg": "image/svg+xml", "dot": "text/vnd.graphviz"}
_PLOT_POINTS = 800


@blueprint.for_each_form("GET /v1/runs/<run_id>/fitness", "The plot.", _IMAGES)
def plot_fitness(form: str, query: Any, run_id: str) -> Response:
    """Plot a run's fitness

    Best, mean and worst by generation. A long history is thinned without losing its peaks.
    """
    from service.web import plots

    history = current.history(run_id)
    span, rows = history.curve(_PLOT_POINTS)
    title = history.head.name or f"Run {history.head.id}"
    return Response(plots.fitness(title, span, rows, form), mimetype=_IMAGES[form])


@blueprint.for_each_form("GET /v1/runs/<run_id>/machine", "The diagram.", _DIAGRAMS, errors=[409])
def draw_machine(form: str, query: Any, run_id: str) -> Response:
    """Draw the best flib

    An arrow reads input → output. It is red if it predicted wrongly, and grey if never used.
    """
    from service.web import diagrams

    flib, best = best_flib(run_id)
    tally = predict(flib, best["genome"], {"ahead": 0}, current.workspace().limits)
    dot = diagrams.to_dot(best["transitions"], tally["uses"], tally["misses"])
    body = dot if form == "dot" else diagrams.to_svg(dot, len(best["transitions"]))
    return Response(body, mimetype=_DIAGRAMS[form])


@blueprint.for_each_form("GET /v1/sweeps/<sweep_id>/success", "The plot.", _IMAGES)
def plot_success(form: str, query: Any, sweep_id: str) -> Response:
    """Plot a sweep

    The share of runs solved against evaluations, for the eight best cells.
    """
    from service.web import plots

    sweep, ranking = read_ranking(current.workspace().store, sweep_id)
    title = sweep["name"] or f"Sweep {sweep['id']}"
    return Response(plots.success(title, ranking, form), mimetype=_IMAGES[form])
