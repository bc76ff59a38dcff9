"""Receiving a request's body: JSON, or a form with JSON and a file."""

import io
from collections.abc import Callable
from typing import Any

import regex
from flask import Request
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder

from genepool.engine.errors import quote
from genepool.engine.limits import Limits
from genepool.schemas.body import UnreadableError, read_file, read_json
from genepool.service import memory
from genepool.service.errors import ApiError

Upload = Callable[[Any, str], Any]  # puts a file's text in its place in a body

_CHUNK = 2**18
_GROWTH = 128  # a body of up to 256 KiB is ordinary; a long one can grow 20 times when it is read
# One character beyond U+FFFF makes Python keep four bytes for every other in its string.
_WIDE = regex.compile(rb"[\xf0-\xf4]|\\u[dD][89abAB]")


def read_body(
    request: Request, limits: Limits, optional: bool, exact: bool, upload: Upload | None
) -> Any:
    """JSON whatever the Content-Type, so that plain `curl -d` works."""
    if (coding := request.headers.get("Content-Encoding", "")).lower() not in ("", "identity"):
        detail = f"The body is encoded as {quote(coding)}. Send it uncompressed."
        raise ApiError(415, "unsupported_encoding", detail)
    body, boundary = _receive(request, limits), request.mimetype_params.get("boundary")
    if request.mimetype != "multipart/form-data" or not boundary:
        value = {} if optional and not body else _json(body, limits, exact)
    elif upload is None:
        raise ApiError(415, "unsupported_form", "This path takes JSON, not a form.")
    else:
        parts = _parts(body, boundary)
        value = _json(parts["spec"], limits, exact) if "spec" in parts else {}
        value = upload(value, read_file(parts["file"])) if "file" in parts else value
    if len(body) > limits.body_bytes and not _has_table(value):
        raise _too_large(limits)
    return value


def _too_large(limits: Limits) -> ApiError:
    detail = f"The body is over the body_bytes limit of {limits.body_bytes:,}."
    if limits.table_bytes > limits.body_bytes:
        detail += f" One with a table of numbers has the table_bytes limit, {limits.table_bytes:,}."
    return ApiError(413, "too_large", detail)


def _has_table(value: Any) -> bool:
    """Only a table may make a body so large: as numbers, it takes less memory than its text."""
    part = value.get("problem", value) if isinstance(value, dict) else None
    return isinstance(part, dict) and part.get("table") is not None


def _json(body: bytes, limits: Limits, exact: bool) -> Any:
    if len(body) > limits.body_bytes:
        if b'"table"' not in body:
            raise _too_large(limits)
        if _WIDE.search(body):
            detail = "JSON over the body_bytes limit cannot have characters beyond U+FFFF."
            raise ApiError(413, "too_large", f"{detail} Send the table as a file.")
    return read_json(body, limits, exact)


def _receive(request: Request, limits: Limits) -> bytes:
    """All of it arrives before its turn begins, so that a slow sender keeps nobody waiting."""
    most, too_large = limits.largest_body, _too_large(limits)
    if (request.content_length or 0) > most:
        raise too_large
    body, size, counted = io.BytesIO(), 0, 0
    try:
        while size != request.content_length and (chunk := _read_chunk(request)):
            size += len(chunk)
            if size > most:
                raise too_large
            if body.closed:  # the rest is still read, since most clients listen only after sending
                continue
            if size <= _CHUNK or memory.UPLOADS.grow(counted, len(chunk)):
                counted += len(chunk) if size > _CHUNK else 0
                body.write(chunk)
            else:
                counted = 0
                body.close()
        if body.closed:
            raise memory.busy()
        if size < (request.content_length or 0):
            raise UnreadableError("The body ended before its Content-Length.")
        memory.expect(max(memory.ORDINARY, _GROWTH * size))
        return body.getvalue()
    finally:
        body.close()
        memory.UPLOADS.add(-counted)


def _read_chunk(request: Request) -> bytes:
    try:
        return request.stream.read(_CHUNK)
    except Exception as error:  # gunicorn's errors for a broken body share no class
        raise UnreadableError("The body was broken off, or its chunks are malformed.") from error


def _parts(body: bytes, boundary: str) -> dict[str, bytes]:
    """The bytes of each part, whether it was sent as a field or as a file."""
    decoder, name = MultipartDecoder(boundary.encode("latin-1", "replace")), ""
    decoder.receive_data(body)
    decoder.receive_data(None)
    parts: dict[str, bytes] = {}
    try:
        while not isinstance(event := decoder.next_event(), Epilogue):
            if isinstance(event, Field | File):
                name = event.name or ""
                if name in parts or name not in ("spec", "file"):
                    raise ValueError(f"it takes one `spec` and one `file`, and got {quote(name)}")
                parts[name] = b""
            elif isinstance(event, Data):
                parts[name] += event.data
    except ValueError as error:
        raise ApiError(400, "bad_request", f"The form cannot be read: {error}.") from error
    return parts
