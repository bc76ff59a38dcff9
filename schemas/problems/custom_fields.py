"""Fields for what users name and fill themselves: variables and data."""

import sys
from decimal import Decimal
from typing import Any

import numpy as np
from marshmallow import ValidationError, fields

from genepool.schemas.fields import LARGEST_INTEGER, Described

LONGEST_NAME = 100
LONGEST_CHOICE = 200


def _number_up_to(largest: float) -> dict[str, Any]:
    return {"type": "number", "minimum": -largest, "maximum": largest}


class Scalar(Described):
    def json_schema(self, reference: Any) -> dict[str, Any]:
        text = {"type": "string", "maxLength": LONGEST_CHOICE}
        return {"anyOf": [text, _number_up_to(LARGEST_INTEGER), {"type": "boolean"}]}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if type(value) in (int, Decimal) and not -LARGEST_INTEGER <= value <= LARGEST_INTEGER:
            raise ValidationError("Is too large for JSON clients to hold. Write it as a string.")
        if type(value) in (int, Decimal):
            return value if type(value) is int else float(value)
        if type(value) is bool or (type(value) is str and len(value) <= LONGEST_CHOICE):
            return value
        raise ValidationError(
            f"Must be a number, true, false, null or a string of up to {LONGEST_CHOICE} characters."
        )


class Numbers(Described):
    """A number, a vector or a matrix."""

    def json_schema(self, reference: Any) -> dict[str, Any]:
        number = _number_up_to(sys.float_info.max)
        vector = {"type": "array", "items": number, "minItems": 1}
        return {"anyOf": [number, vector, {"type": "array", "items": vector, "minItems": 1}]}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if not isinstance(value, list):
            return self._row([value])[0]
        if not (value and isinstance(value[0], list)):
            return self._row(value)
        return [self._row(row) for row in value]

    def _row(self, values: Any) -> list[float]:
        if not (isinstance(values, list) and values and set(map(type, values)) <= {int, Decimal}):
            raise ValidationError("Must be a number, an array of numbers, or an array of those.")
        numbers = list(map(float, values))
        if not np.isfinite(numbers).all():
            raise ValidationError("A number is too large for floating point.")
        return numbers


class Named(Described):
    """An object whose names are the user's."""

    def __init__(self, item: Described, least: int, **options: Any) -> None:
        super().__init__(**options)
        self.item, self.least = item, least

    def json_schema(self, reference: Any) -> dict[str, Any]:
        return {
            "type": "object",
            "minProperties": self.least,
            "propertyNames": {"minLength": 1, "maxLength": LONGEST_NAME},
            "additionalProperties": self.item.json_schema(reference),
        }

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> dict[str, Any]:
        if not isinstance(value, dict) or len(value) < self.least:
            raise ValidationError("Must be a JSON object" + " with a name in it" * self.least + ".")
        loaded, faults = {}, {}
        for name, item in value.items():
            try:
                if not 0 < len(name) <= LONGEST_NAME:
                    raise ValidationError(f"A name must have 1 to {LONGEST_NAME} characters.")
                loaded[name] = self.item.deserialize(item)
            except ValidationError as error:
                faults[name] = error.messages
        if faults:
            raise ValidationError(faults)
        return loaded


class Anything(fields.Dict):
    """An object in an answer, passed on as it is."""

    def _serialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        return value
