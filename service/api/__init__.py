"""One thin blueprint a resource."""

from service.api import exports, health, histories, pictures, problems, runs, sweeps

BLUEPRINTS = [
    module.blueprint for module in (runs, histories, exports, pictures, sweeps, problems, health)
]
