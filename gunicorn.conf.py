"""Lets plain `gunicorn` serve genepool from a checkout, as `genepool serve` does."""

from service.server import gunicorn_options
from service.settings import Settings

globals().update(gunicorn_options(Settings.from_environment()))
