"""Requests into validated arguments."""

from functools import cache
from typing import Any, NoReturn

from flask import Request, request
from marshmallow import RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser

from genepool.service.routing import current
from genepool.service.routing.bodies import Upload, read_body


def is_required(body: Schema) -> bool:
    return any(field.required for field in body.fields.values())


class StrictParser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.uploads: dict[Schema, Upload] = {}  # for the bodies that can come with a file

    def parse(self, argmap: Any, req: Any = None, **options: Any) -> Any:
        if options["location"] == "query" and not request.query_string:
            return _defaults(argmap)
        return super().parse(argmap, req, **options)

    def load_json(self, req: Request, schema: Schema) -> Any:
        optional, exact = not is_required(schema), getattr(schema, "has_exact_numbers", True)
        return read_body(req, current.workspace().limits, optional, exact, self.uploads.get(schema))

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        if repeated := [name for name, values in req.args.lists() if len(values) > 1]:
            raise ValidationError({name: ["Must be given only once."] for name in repeated})
        return req.args.to_dict()

    def handle_error(self, error: ValidationError, *_args: Any, **_options: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()
        raise ValidationError(messages)


@cache
def _defaults(query: Schema) -> Any:
    return query.load({})
