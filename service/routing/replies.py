"""Building responses."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

import orjson
from flask import Response, request
from marshmallow import Schema

from genepool.engine.jit import Array
from genepool.queries import Page
from genepool.service.runs.history import History, page_limit
from genepool.storage.blocks import Individuals


def as_json(value: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    body = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, status, headers, content_type="application/json")


def dumped(schema: type[Schema], value: Any) -> Response:
    """One resource, as its schema writes it."""
    return as_json(_instance(schema).dump(value))


@cache
def _instance(schema: type[Schema]) -> Schema:
    return schema()


def page(items: list[Any], **following: int | None) -> Response:
    """`following` is the query parameter that gives the next page, or None after the last."""
    url = f"{request.path}?{urlencode(request.args.to_dict() | following)}"
    return as_json({"items": items, "next": None if None in following.values() else url})


def page_of_individuals(
    history: History, everyone: Individuals, query: Page, births: Array | None = None
) -> Response:
    start = query.cursor or 0
    end = start + page_limit(history.codec, query.limit)
    chosen = everyone._replace(members=everyone.members[start:end])
    items = history.shown(chosen, None if births is None else births[start:end])
    return page(items, cursor=end if end < len(everyone.members) else None)


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response
