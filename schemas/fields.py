"""Fields that take exactly the JSON that the contract says, and a schema that refuses the rest."""

import difflib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import marshmallow
from marshmallow import ValidationError, fields, validate

LARGEST_INTEGER = 2**53 - 1


def about(description: str, example: Any = None, **more: Any) -> dict[str, Any]:
    """The metadata of a field, which becomes its entry in the contract."""
    return {"description": description, **more} | (
        {} if example is None else {"examples": [example]}
    )


class Request(marshmallow.Schema):
    """Null means absent, and an unknown field is refused."""

    class Meta:
        unknown = marshmallow.RAISE

    has_exact_numbers = True  # a body's fractions come as Decimals, or else as quicker floats
    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict):
            data = {k: v for k, v in data.items() if v is not None or k not in self.load_fields}
        return super().load(data, **options)

    def handle_error(self, error: ValidationError, data: Any, **_options: Any) -> None:
        messages = error.normalized_messages()
        for name in list(messages)[:20]:
            if name not in self.load_fields and name != "_schema":
                messages[name] = [unknown_name("field", name, self.load_fields)]


def unknown_name(kind: str, name: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := difflib.get_close_matches(name[:100], known, 1):
        return f"Unknown {kind}. Did you mean {close[0]}?"
    return f"Unknown {kind}. " + (f"Use {', '.join(known)}." if known else "None is taken here.")


def as_integer(value: Any) -> int | None:
    """JSON does not tell 1 from 1.0."""
    if isinstance(value, Decimal | float) and -(10**30) < value < 10**30 and value == int(value):
        return int(value)
    return value if type(value) is int else None


class Whole(fields.Integer):
    def __init__(self, least: int, most: int = LARGEST_INTEGER, **options: Any) -> None:
        span = f"to {most:,}" if most < LARGEST_INTEGER else "up"
        self.fault, self.most = f"Must be a whole number from {least:,} {span}.", most
        super().__init__(validate=validate.Range(least, most, error=self.fault), **options)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> int:
        if type(value) in (int, float, Decimal) and value > self.most:
            raise ValidationError(f"Must be a whole number of at most {self.most:,}.")
        if (number := as_integer(value)) is None:
            raise ValidationError(self.fault + _no_quotes(value))
        return number


class Real(fields.Float):
    def __init__(self, least: float, most: float, fault: str = "", **options: Any) -> None:
        self.fault = fault or f"Must be a number from {least:,} to {most:,}."
        super().__init__(validate=validate.Range(least, most, error=self.fault), **options)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> float:
        if type(value) not in (int, float, Decimal):
            raise ValidationError(self.fault + _no_quotes(value))
        return float(Decimal(value))

    def _serialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        return value  # a whole number stays one


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false." + _no_quotes(value))
        return value


def _no_quotes(value: Any) -> str:
    return " Write it without quotes." if isinstance(value, str) else ""


class Choice(fields.String):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(validate=validate.OneOf(list(choices)), **options)


class Subset(fields.String):
    """Some of the given characters, in any order."""

    def __init__(self, characters: str, **options: Any) -> None:
        self.characters = characters
        among = characters.replace("-", r"\-")
        pattern = rf"^[ ,]*[{among}][{among} ,]*$"
        error = f"Must be one or more of {characters}."
        super().__init__(validate=validate.Regexp(pattern, error=error), **options)

    def deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        text = super().deserialize(value, *args, **options)
        return "".join(c for c in self.characters if c in text) if isinstance(text, str) else text


class Rows(fields.List[Any]):
    """A list in an answer. It can hold a million items, so they are not dumped one by one."""

    def _serialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        return value


class Items(Rows):
    """A list that is measured before its items are read."""

    def __init__(self, item: Any, least: int, most: int, **options: Any) -> None:
        self.size = validate.Length(least, most, error=f"Must have {least:,} to {most:,} items.")
        super().__init__(item, validate=self.size, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Must be an array.")
        self.size(value)
        plain_text = type(self.inner) is fields.String and not self.inner.validators
        if plain_text and all(type(item) is str for item in value):
            return value  # far quicker than item by item
        return list(super()._deserialize(value, *args, **options))


class Described(fields.Field[Any]):
    """A field that gives its own JSON Schema."""

    def json_schema(self, reference: Any) -> dict[str, Any]:
        raise NotImplementedError


class ExactNumber(Described):
    """A number or a string, kept as text so that nothing rounds it."""

    def json_schema(self, reference: Any) -> dict[str, Any]:
        return {"anyOf": [{"type": "integer"}, {"type": "number"}, {"type": "string"}]}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> str:
        if type(value) not in (int, Decimal, str):
            raise ValidationError('Must be a number, or a string such as "22/7".')
        return str(value)


class Tagged(Described):
    """One of several objects, told apart by their `type`."""

    def __init__(self, variants: Mapping[str, type[marshmallow.Schema]], **options: Any) -> None:
        super().__init__(**options)
        self.variants = {tag: schema() for tag, schema in variants.items()}

    def json_schema(self, reference: Any) -> dict[str, Any]:
        references = {tag: reference(schema) for tag, schema in self.variants.items()}
        mapping = {tag: found["$ref"] for tag, found in references.items()}
        discriminator = {"propertyName": "type", "mapping": mapping}
        return {"oneOf": list(references.values()), "discriminator": discriminator}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        if not isinstance(tag := value.get("type"), str) or tag not in self.variants:
            raise ValidationError({"type": [f"Must be one of: {', '.join(self.variants)}."]})
        return self.variants[tag].load(value)

    def _serialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        return value and self.variants[value["type"]].dump(value)


class Timestamp(fields.DateTime):
    """A time that is stored as the text that clients get."""

    def _serialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        return value


def tag(name: str) -> Choice:
    return Choice([name], required=True, metadata=about("The type of problem."))


def given(kind: Any, description: str, example: Any = None, nullable: bool = False) -> Any:
    """A field that every answer has. `kind` is a field class, a schema, or a list of one."""
    return sometimes(kind, description, example, required=True, allow_none=nullable)


def sometimes(kind: Any, description: str, example: Any = None, **options: Any) -> Any:
    """A field of an answer."""
    options["metadata"] = about(description, example)
    if isinstance(kind, list):
        (item,) = kind
        return Rows(fields.Nested(item) if _is_schema(item) else item(), **options)
    return fields.Nested(kind, **options) if _is_schema(kind) else kind(**options)


def _is_schema(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, marshmallow.Schema)
