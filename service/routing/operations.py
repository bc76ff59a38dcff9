"""A blueprint whose one decorator routes an operation, validates it and documents it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial, update_wrapper, wraps
from typing import Any

import flask_smorest
from marshmallow import Schema

from genepool.schemas.queries import Query
from genepool.service.errors import TITLES
from genepool.service.routing.bodies import Upload
from genepool.service.routing.creating import key_header
from genepool.service.routing.parsing import StrictParser, is_required

Handler = Callable[..., Any]

_PATH_PARAMETERS = {
    "run_id": {"description": "The run's id.", "schema": {"type": "string"}},
    "sweep_id": {"description": "The sweep's id.", "schema": {"type": "string"}},
    "generation": {
        "description": "The generation's number, from 0.",
        "schema": {"type": "integer", "minimum": 0},
    },
}
_KEY = key_header("The same key and body give the same resource, for as long as it exists.")


def error_name(status: int) -> str:
    return TITLES[status].replace(" ", "")


def answer(description: str, schema: Any = None, media_type: str = "application/json") -> Any:
    """A documented response. Without a schema, it is text, or an image in a binary format."""
    plain = {"type": "string"} | ({"format": "binary"} if media_type == "image/png" else {})
    return {"description": description, "content": {media_type: {"schema": schema or plain}}}


def creation(kind: str, schema: type[Schema]) -> dict[int, Any]:
    location = {"Location": {"description": f"The {kind}'s URL.", "schema": {"type": "string"}}}
    return {
        201: answer(f"The finished {kind}.", schema) | {"headers": location},
        202: answer(f"The {kind} so far. It carries on.", schema) | {"headers": location},
    }


def _form_with_file(body: type[Schema]) -> dict[str, Any]:
    file = {"type": "string", "format": "binary", "description": "The data, as it was saved."}
    parts = {"spec": {"$ref": f"#/components/schemas/{body.__name__}"}, "file": file}
    schema = {"type": "object", "properties": parts, "additionalProperties": False}
    if is_required(body()):
        schema["required"] = ["spec"]
    encoding = {"spec": {"contentType": "application/json"}}
    return {"content": {"multipart/form-data": {"schema": schema, "encoding": encoding}}}


def _without_query(handler: Handler) -> Handler:
    """A route that takes no parameter still has its query checked."""

    @wraps(handler)
    def view(query: object, **arguments: Any) -> Any:
        return handler(**arguments)

    return view


class Blueprint(flask_smorest.Blueprint):
    ARGUMENTS_PARSER = StrictParser()

    def operation(
        self,
        route: str,
        answers: Mapping[int, Any],
        *,
        query: type[Query] | None = None,
        body: type[Schema] | None = None,
        examples: Mapping[str, Any] | None = None,
        upload: Upload | None = None,
        errors: Sequence[int] = (),
        headers: Sequence[Mapping[str, Any]] = (),
        tags: list[str] | None = None,
        **documentation: Any,
    ) -> Callable[[Handler], Handler]:
        """The handler gets the path's parts, and any `query` and `body`. Its name is the id."""
        method, path = route.split()
        in_path = re.findall(r"(\w+)>", path)
        statuses = {400, 401, 403, 414, 422, 429, 431, 503, *errors, *([404] if in_path else [])}
        statuses |= {413, 415} if body else set()
        if 201 in answers:
            statuses.add(409)
            headers = [*headers, _KEY]
        responses = {**answers, **{status: error_name(status) for status in sorted(statuses)}}

        def register(handler: Handler) -> Handler:
            operation_id = re.sub(r"_(\w)", lambda letter: letter[1].upper(), handler.__name__)
            view = handler if query else _without_query(handler)
            view = self.arguments((query or Query)(), location="query", arg_name="query")(view)
            if body:
                schema = body()
                if upload:
                    self.ARGUMENTS_PARSER.uploads[schema] = upload
                    documentation["requestBody"] = _form_with_file(body)
                view = self.arguments(
                    schema,
                    arg_name="body",
                    required=is_required(schema),
                    examples=examples and {name: {"value": v} for name, v in examples.items()},
                )(view)
            # In place of flask-smorest's own 422, whose name depends on the version of Python.
            del view._apidoc["arguments"]["responses"]
            view._apidoc["arguments"]["parameters"] += headers
            view = self.doc(operationId=operation_id, responses=responses, **documentation)(view)
            parameters = [
                {"name": name, "in": "path", **_PATH_PARAMETERS[name]} for name in in_path
            ]
            self.route(path, methods=[method], parameters=parameters, tags=tags)(view)
            return handler

        return register

    def for_each_form(
        self, route: str, description: str, forms: Mapping[str, str], **options: Any
    ) -> Callable[[Handler], None]:
        """One operation for each file extension in `forms`. The handler gets that first."""

        def register(handler: Handler) -> None:
            for form, media_type in forms.items():
                view: Any = update_wrapper(partial(handler, form), handler)
                view.__name__ = f"{handler.__name__}_{form}"
                answers = {200: answer(description, media_type=media_type)}
                self.operation(f"{route}.{form}", answers, **options)(view)

        return register
