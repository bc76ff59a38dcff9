"""One thin blueprint a resource."""

from genepool.service.api import (
    ancestry,
    exports,
    fronts,
    health,
    histories,
    plots,
    predictions,
    problems,
    runs,
    sweeps,
)
from genepool.service.problems import VIEWS

_SHARED = (runs, histories, ancestry, exports, plots, fronts, sweeps, problems, health, predictions)

BLUEPRINTS = [
    *(module.blueprint for module in _SHARED),
    *(view.blueprint for view in VIEWS.values() if view.blueprint),
]
