"""The solutions of a run that nothing beats on every objective."""

from flask import Response

from genepool.queries import Page
from genepool.schemas.histories import IndividualPage
from genepool.schemas.queries import FrontPaging
from genepool.service.errors import ApiError
from genepool.service.exports.images import IMAGES, title_of
from genepool.service.problems import VIEWS
from genepool.service.problems.base import Solutions
from genepool.service.routing import current, replies
from genepool.service.routing.operations import Blueprint, answer
from genepool.service.runs.history import History

blueprint = Blueprint("fronts", __name__, description="The trade-offs between a run's objectives.")


@blueprint.operation(
    "GET /v1/runs/<run_id>/front",
    {200: answer("Solutions, the best on the first objective first.", IndividualPage)},
    query=FrontPaging,
    errors=[409],
)
def list_front(query: Page, run_id: str) -> Response:
    """List the front

    These are the feasible solutions that nothing evaluated beats on every objective, thinned
    evenly past 1,000. With one objective, that is the best. Formulas trade size against accuracy.
    """
    history = current.history(run_id)
    _solutions_of(history)
    front = history.front()
    return (
        replies.page_of_individuals(history, front, query)
        if front
        else replies.page([], cursor=None)
    )


@blueprint.for_each_form(
    "GET /v1/runs/<run_id>/front", "The table.", {"csv": "text/csv"}, errors=[409]
)
def export_front(form: str, run_id: str) -> Response:
    """Export the front

    A row for each solution, with a column for each variable and result.
    """
    history = current.history(run_id)
    layout, front = _solutions_of(history).layout(history.problem), history.front()
    table = b"".join(layout.table((), [history.shown(front)] if front else []))
    return Response(table, mimetype=f"text/{form}")


@blueprint.for_each_form("GET /v1/runs/<run_id>/front", "The plot.", IMAGES, errors=[409])
def plot_front(form: str, run_id: str) -> Response:
    """Plot the front

    Each solution is a point or, with more than three objectives, a line.
    """
    history = current.history(run_id)
    solutions, front = _solutions_of(history), history.front()
    image = solutions.draw_front(title_of(history), history.problem, front and front.results, form)
    return Response(image, mimetype=IMAGES[form])


def _solutions_of(history: History) -> Solutions:
    if solutions := VIEWS[history.head.problem_type].solutions:
        return solutions
    raise ApiError(
        409, "no_front", "This problem has one fitness and no front. See the run's best."
    )
