"""Ask and tell."""

import math
from decimal import Decimal
from typing import Any

from marshmallow import Schema, fields, post_load, validate
from marshmallow.fields import Boolean, Dict, Integer, String

from genepool.engine.requests import Told
from genepool.schemas.fields import LARGEST_INTEGER, Items, Real, Request, Whole, about, given
from genepool.schemas.runs import page_of

_MOST = 100_000
_LARGEST = 1.7976931348623157e308
_LONGEST_ERROR = 2000
_NUMBERS = {Decimal, int}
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
        return Told(
            result["id"], result.get("objectives", []), result.get("constraints", []), error
        )


class _OneResult(fields.Nested):
    """Results come by the thousand, so a plainly good one skips the schema."""

    def deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if type(value) is dict and value.keys() <= _PLAIN:
            number, objectives = value.get("id"), _plain(value.get("objectives"))
            constraints = _plain(value["constraints"]) if "constraints" in value else []
            is_id = type(number) is int and 0 <= number <= LARGEST_INTEGER
            if is_id and objectives is not None and constraints is not None:
                return Told(value["id"], objectives, constraints, None)
        return super().deserialize(value, *args, **options)


def _plain(value: Any) -> list[float] | None:
    if type(value) is not list or not _NUMBERS.issuperset(map(type, value)):
        return None
    numbers = [*map(float, value)]
    return numbers if math.isfinite(sum(numbers)) else None


class Tell(Request):
    """Each part is optional."""

    results = Items(_OneResult(Result), 0, _MOST, metadata=about("What was measured."))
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
