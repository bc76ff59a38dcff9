"""Plots. matplotlib is slow to import, so that waits until one is wanted."""

from flask import Response

from genepool.engine.requests import is_maximized
from genepool.queries import GenerationRange
from genepool.schemas.queries import Zoom
from genepool.service.exports.images import IMAGES, title_of
from genepool.service.routing import current
from genepool.service.routing.operations import Blueprint
from genepool.service.sweeps.resources import read_ranking

blueprint = Blueprint("pictures", __name__, description="Plots and state diagrams.")

_PLOT_POINTS = 800


def _named(image: bytes, name: str, form: str) -> Response:
    """A browser shows it, and saves it under a name that no other plot has."""
    headers = {"Content-Disposition": f'inline; filename="{name}.{form}"'}
    return Response(image, headers=headers, mimetype=IMAGES[form])


@blueprint.for_each_form("GET /v1/runs/<run_id>/fitness", "The plot.", IMAGES, query=Zoom)
def plot_fitness(form: str, query: GenerationRange, run_id: str) -> Response:
    """Plot a run's fitness

    Best, mean and worst by generation. A long history is thinned without losing its peaks.
    """
    from genepool.service.exports import plots

    history = current.history(run_id)
    span, rows = history.curve(history.within(query), _PLOT_POINTS)
    image = plots.fitness(title_of(history), span, rows, is_maximized(history.head.problem), form)
    return _named(image, f"{history.head.id}-fitness", form)


@blueprint.for_each_form("GET /v1/sweeps/<sweep_id>/success", "The plot.", IMAGES)
def plot_success(form: str, sweep_id: str) -> Response:
    """Plot a sweep

    The share of runs solved against evaluations, for the eight best cells.
    """
    from genepool.service.exports import plots

    sweep, ranking = read_ranking(current.workspace().store, sweep_id)
    title = sweep.name or f"Sweep {sweep.id}"
    return _named(plots.success(title, ranking, form), f"{sweep.id}-success", form)
