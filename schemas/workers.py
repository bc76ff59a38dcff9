"""Ask and tell."""

import math
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

from marshmallow import Schema, fields, post_load, validate
from marshmallow.fields import Boolean, Dict, Integer, String

from genepool.engine.requests import Told
from genepool.schemas.fields import LARGEST_INTEGER, Items, Real, Request, Whole, about, given
from genepool.schemas.runs import page_of

_MOST = 100_000
_LARGEST = 1.7976931348623157e308
_LONGEST_ERROR = 2000
_PLAIN = {"id", "objectives", "constraints"}


class Ask(Request):
    count = Whole(1, _MOST, load_default=1, metadata=about("The most candidates to take."))
    lease_seconds = Real(
        0.01, 10**7, load_default=600, metadata=about("How long until they are offered again.")
    )


def _numbers(description: str) -> Items:
    number = Real(-_LARGEST, _LARGEST, fault="Must be a finite number. Tell a failure as an error.")
    return Items(number, 0, 1000, metadata=about(description))


class Result(Request):
    """Numbers for all that has no formula, in the spec's order, or an error."""

    id = Whole(0, required=True, metadata=about("The candidate's."))
    objectives = _numbers("In your own units and sign.")
    constraints = _numbers("At most 0 is satisfied.")
    error = String(
        validate=validate.Length(1),
        metadata=about(f"Why it failed. {_LONGEST_ERROR:,} characters are kept."),
    )

    @post_load
    def make_told(self, result: dict[str, Any], **_options: Any) -> Told:
        error = result["error"][:_LONGEST_ERROR] if "error" in result else None
        return result["id"], result.get("objectives", []), result.get("constraints", []), error


class _Results(Items):
    """Results come by the thousand, so plainly good ones skip the schema, all together."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if type(value) is list and len(value) <= _MOST and _all_of({dict}, value):
            ids = [one.get("id") for one in value]
            objectives = [one.get("objectives", []) for one in value]
            constraints = [one.get("constraints", []) for one in value]
            is_plain = _PLAIN.issuperset(chain(*value)) and _are_numbers(objectives + constraints)
            if is_plain and _are_ids(ids):
                return [*zip(ids, objectives, constraints, repeat(None))]
        return super()._deserialize(value, *args, **options)


def _all_of(kinds: set[type], values: Iterable[Any]) -> bool:
    return kinds.issuperset(map(type, values))


def _are_ids(ids: list[Any]) -> bool:
    return bool(ids) and _all_of({int}, ids) and 0 <= min(ids) <= max(ids) <= LARGEST_INTEGER


def _are_numbers(lists: list[Any]) -> bool:
    if not _all_of({list}, lists):
        return False
    numbers = [*chain(*lists)]
    return _all_of({float, int}, numbers) and math.isfinite(sum(numbers))


class Tell(Request):
    """Each part is optional."""

    has_exact_numbers = False

    results = _Results(fields.Nested(Result), 0, _MOST, metadata=about("What was measured."))
    renew = Items(Whole(0), 0, _MOST, metadata=about("Candidates whose leases begin again."))
    ask = fields.Nested(Ask, metadata=about("Ask for more in the same request."))


class Candidate(Schema):
    id = given(Integer, "Its number in the run.", 17)
    variables = given(Dict, "By name.", {"x": 0.5})


class Candidates(Schema):
    candidates = given([Candidate], "Leased to you.")
    finished = given(Boolean, "Whether the run has ended.")


class Failure(Candidate):
    generation = given(Integer, "The generation that it belongs to.")
    error = given(String, "What its worker said.", "diverged")


FailurePage = page_of(Failure)
