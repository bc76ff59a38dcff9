"""From the bytes of a request to validated values, with numbers kept exact."""

import json
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

import numpy as np

from genepool.engine.errors import Fault, quote, refuse
from genepool.engine.limits import Limits
from genepool.engine.reading.text import decode

MOST_FIELDS = 1000  # of one object
MOST_CONTAINERS = 100_000  # objects and arrays

_SIGNS_OF_A_SURROGATE = (b"\\ud", b"\\uD", b"\xed", b"\0")  # escaped, in UTF-8, or in UTF-16


class UnreadableError(ValueError):
    """The body is not JSON that can be read in only one way."""


class TooManyValuesError(ValueError):
    """Building the values would take far more memory than the body does."""


def read_json(body: bytes, limits: Limits, exact: bool = True) -> Any:
    fraction = Decimal if exact else float
    if is_long := len(body) > MOST_CONTAINERS:
        _count_values(body, limits.sequence_length + limits.population_size + MOST_CONTAINERS)
    try:
        value = json.loads(
            body,
            # In a long body, a call in Python lets other threads run.
            parse_float=(lambda text: fraction(text)) if is_long else fraction,
            parse_int=_integer,
            parse_constant=_refuse_constant,
            object_pairs_hook=_object,
        )
        if any(sign in body for sign in _SIGNS_OF_A_SURROGATE):  # a lone one cannot be encoded
            json.dumps(value, ensure_ascii=False, default=lambda _: 0).encode()
    except json.JSONDecodeError as error:
        hint = " Inside a string, write a line break as \\n." if "control" in error.msg else ""
        raise UnreadableError(f"The body is not JSON: {error}.{hint}") from error
    except UnicodeError as error:
        raise UnreadableError(f"The body is not valid UTF-8 text: {error.reason}.") from error  # type: ignore[attr-defined]
    except RecursionError as error:
        raise UnreadableError("The body is nested too deeply.") from error
    except InvalidOperation as error:
        raise UnreadableError("A number in the body has an exponent that is too large.") from error
    return value


def read_file(data: bytes) -> str:
    try:
        return decode(data)
    except ValueError as error:
        raise refuse("/file", f"It cannot be read as text: {error}.") from error


def with_file(part: Any, setting: str, text: str, pointer: str = "") -> Any:
    """A part of a body, with a file's text as one of its settings."""
    if not isinstance(part, dict):
        return part
    if part.get(setting) is not None:
        raise refuse(f"{pointer}/{setting}", "The file stands for this, so give only one of them.")
    return part | {setting: text}


def _count_values(body: bytes, most_values: int) -> None:
    data = np.frombuffer(body.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    outside = data[~np.logical_xor.accumulate(data == ord('"'))].tobytes()
    if outside.count(b"[") + outside.count(b"{") > MOST_CONTAINERS:
        raise TooManyValuesError(f"The body has more than {MOST_CONTAINERS:,} objects and arrays.")
    if outside.count(b",") > most_values or outside.count(b":") > 2 * MOST_CONTAINERS:
        raise TooManyValuesError("The body has more values than the sequence_length limit allows.")


def _integer(text: str) -> int | Decimal:
    # Python is slow to convert long integers; the field that gets one will name its limit.
    return int(text) if len(text) < 30 else Decimal(text)


def _refuse_constant(name: str) -> NoReturn:
    raise UnreadableError(f"{name} is not a JSON number.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_FIELDS:
        raise TooManyValuesError(f"An object in the body has more than {MOST_FIELDS:,} fields.")
    result = dict(pairs)
    if len(result) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise UnreadableError(f"The field {quote(name)} is given twice in one object.")
    return result


def faults_of(messages: Any, pointer: str = "") -> Iterator[Fault]:
    """marshmallow's nested messages as a flat list."""
    if not isinstance(messages, dict):
        yield from (Fault(pointer, message) for message in dict.fromkeys(messages))
        return
    for name, inner in messages.items():
        step = str(name)[:100].replace("~", "~0").replace("/", "~1")
        own = name == "_schema" or (name == "value" and pointer.startswith("/grid/"))
        yield from faults_of(inner, pointer if own else f"{pointer}/{step}")
