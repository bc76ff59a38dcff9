"""The objects of the application that is handling this request."""

from flask import current_app

from service.history import History
from service.runner.crew import Crew
from service.workspace import Workspace


def crew() -> Crew:
    found: Crew = current_app.extensions["genepool"]
    return found


def workspace() -> Workspace:
    return crew().workspace


def history(run_id: str) -> History:
    return History.of(workspace().store, run_id)
