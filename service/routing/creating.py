"""A POST that makes a run or a sweep: submit it once, wait for it, and answer."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from flask import Response, request
from marshmallow import ValidationError

from genepool.service import memory
from genepool.service.routing import current
from genepool.service.routing.replies import as_json
from genepool.service.runs import submission
from genepool.storage.idempotency import Key

_LONGEST_KEY = 255


def key_header(description: str) -> dict[str, Any]:
    """For the contract."""
    schema = {"type": "string", "maxLength": _LONGEST_KEY}
    return {"name": "Idempotency-Key", "in": "header", "description": description, "schema": schema}


def create(
    body: Any,
    wait: float,
    submit: Callable[[Key | None], str],
    read: Callable[[str], dict[str, Any]],
) -> Response:
    """Submit something once for each Idempotency-Key, wait for it, and answer 201 or 202."""
    workspace, key = current.workspace(), _idempotency_key(body)
    resource_id = submission.recall(workspace, key) or submit(key)
    body.clear()  # a large one need not be held while waiting
    memory.persist()
    memory.end_turn()
    resource = read(resource_id)
    if "candidates" in resource:  # workers cannot begin until they know its id
        wait = 0
    if not resource["finished_at"]:
        current.supervisor().wake()
        if wait:
            del resource
            workspace.waiters.wait(resource_id, wait)
            resource = read(resource_id)
    if not resource["finished_at"]:
        workspace.store.touch()
    status = 201 if wait and resource["finished_at"] else 202
    return as_json(resource, status, {"Location": resource["links"]["self"]})


def key_text() -> str | None:
    text = request.headers.get("Idempotency-Key", "")
    if len(text) > _LONGEST_KEY:
        raise ValidationError({"Idempotency-Key": [f"Must be at most {_LONGEST_KEY} characters."]})
    return text or None


def _idempotency_key(body: Any) -> Key | None:
    if (text := key_text()) is None:
        return None
    canonical = json.dumps([request.path, body], sort_keys=True)
    return Key(text, hashlib.sha256(canonical.encode()).hexdigest())
