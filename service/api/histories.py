"""A run's generations and individuals."""

from dataclasses import replace

from flask import Response, request
from marshmallow import ValidationError

from genepool.engine.requests import is_maximized
from genepool.queries import GenerationChoice, GenerationSearch, Page, Resolution
from genepool.schemas.histories import Curve, Event, Generation, GenerationPage, IndividualPage
from genepool.schemas.queries import CursorPaging, GenerationFilters, GenerationListing, Thinning
from genepool.service.exports import events
from genepool.service.exports.tables import as_objects
from genepool.service.routing import current, replies, streams
from genepool.service.routing.operations import Blueprint, answer
from genepool.storage import generations
from genepool.storage.generations import CURVE_COLUMNS

blueprint = Blueprint("histories", __name__, description="Every generation of a run.")

_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after this generation. It overrides `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{0,15}$"},
}


@blueprint.operation(
    "GET /v1/runs/<run_id>/generations",
    {200: answer("Generations, in order.", GenerationPage)},
    query=GenerationListing,
)
def list_generations(query: GenerationSearch, run_id: str) -> Response:
    """List a run's generations

    Each has its statistics and its best genome.
    """
    rows, more = current.history(run_id).page(query, query.limit)
    return replies.page(generations.as_objects(rows), after=rows[-1][0] if more else None)


@blueprint.operation(
    "GET /v1/runs/<run_id>/generations/<int:generation>",
    {200: answer("The generation.", Generation)},
)
def get_generation(run_id: str, generation: int) -> Response:
    """Get one generation

    Generation 0 is the first population.
    """
    history = current.history(run_id)
    history.require(generation)
    rows, _ = history.page(GenerationChoice(after=generation - 1), 1)
    return replies.dumped(Generation, generations.as_objects(rows)[0])


@blueprint.operation(
    "GET /v1/runs/<run_id>/generations/<int:generation>/population",
    {200: answer("Individuals, in the population's order.", IndividualPage)},
    query=CursorPaging,
    errors=[409],
)
def list_population(query: Page, run_id: str, generation: int) -> Response:
    """List a generation's individuals

    A run with `history: summary` does not keep them. One with `lineage` has their parents too.
    """
    history = current.history(run_id)
    history.require(generation)
    history.require_individuals()
    everyone, births = history.population(generation), history.births_in(generation)
    return replies.page_of_individuals(history, everyone, query, births)


@blueprint.operation(
    "GET /v1/runs/<run_id>/curve", {200: answer("The thinned history.", Curve)}, query=Thinning
)
def get_curve(query: Resolution, run_id: str) -> Response:
    """Get the fitness curves, thinned

    Each point has the extremes of a span of generations, so that no peak is lost.
    """
    history = current.history(run_id)
    shown = history.within(query)
    span, rows = history.curve(shown, query.points)
    points = as_objects(CURVE_COLUMNS, rows)
    return replies.dumped(
        Curve,
        {
            "generations": len(shown),
            "span": span,
            "maximized": is_maximized(history.head.problem),
            "points": points,
        },
    )


@blueprint.operation(
    "GET /v1/runs/<run_id>/events",
    {
        200: answer("Server-sent events.", Event, "text/event-stream"),
        204: {"description": "`Last-Event-ID` is that of `finished`."},
    },
    query=GenerationFilters,
    headers=[_LAST_EVENT_ID],
)
def stream_events(query: GenerationChoice, run_id: str) -> Response:
    """Follow a run live

    Each `generation` event has a generation as its data and its number as its id.
    The last event is `finished`, with the run as its data and its `generations` as its id.
    """
    workspace, head = current.workspace(), current.history(run_id).head
    if last := request.headers.get("Last-Event-ID"):
        if not (last.isdecimal() and len(last) <= 15):
            raise ValidationError({"Last-Event-ID": ["Must be the number of a generation."]})
        if events.has_ended(head, int(last)):
            return replies.no_content()
        query = replace(query, after=int(last))
    return streams.stream(events.stream(workspace, head.id, query), "text/event-stream")
