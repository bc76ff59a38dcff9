"""Where an individual came from."""

from flask import Response

from genepool.queries import AncestrySearch
from genepool.schemas.histories import Ancestor, AncestorPage
from genepool.schemas.queries import AncestryListing, AncestryPicture
from genepool.service.exports import family_tree
from genepool.service.exports.images import IMAGES, title_of
from genepool.service.routing import current, replies
from genepool.service.routing.operations import Blueprint, answer
from genepool.service.runs.ancestry import trace

blueprint = Blueprint("ancestry", __name__, description="For runs with `history: lineage`.")


@blueprint.operation(
    "GET /v1/runs/<run_id>/ancestry",
    {200: answer("Ancestors, newest first.", AncestorPage)},
    query=AncestryListing,
    errors=[409],
)
def list_ancestors(query: AncestrySearch, run_id: str) -> Response:
    """Trace the best back

    Each step goes to the parent that the child is most like, and skips the generations that passed
    the genome on unchanged. After millions of those a page ends early, and may be empty.
    """
    line, place = trace(current.history(run_id), query)
    generation, individual = place or (None, None)
    items = Ancestor(many=True).dump(line)
    return replies.page(items, generation=generation, individual=individual)


@blueprint.operation(
    "GET /v1/runs/<run_id>/ancestry.svg",
    {200: answer("The family tree.", media_type=IMAGES["svg"])},
    query=AncestryPicture,
    errors=[409],
)
def draw_ancestors(query: AncestrySearch, run_id: str) -> Response:
    """Draw the best's family tree

    The same ancestors, with their mates, and with what changed marked in each genome.
    """
    history = current.history(run_id)
    line, place = trace(history, query)
    image = family_tree.draw(title_of(history), history.codec, line, goes_on=place is not None)
    return Response(image, mimetype=IMAGES["svg"])
