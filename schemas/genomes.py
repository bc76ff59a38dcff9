"""The genomes that a spec can start from."""

from decimal import Decimal
from typing import Any

from marshmallow import ValidationError

from genepool.schemas.fields import Described, Items


class _Genome(Described):
    def json_schema(self, reference: Any) -> dict[str, Any]:
        return {"anyOf": [{"type": "string"}, {"type": "object"}]}

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._plain(item) for name, item in value.items()}
        if not isinstance(value, str):
            raise ValidationError("Must be a string, or an object of variables.")
        return value

    def _plain(self, value: Any) -> Any:
        """The problem checks the values. It only needs them without decimals."""
        items = value if isinstance(value, list) else [value]
        items = [float(item) if isinstance(item, Decimal) else item for item in items]
        return items if isinstance(value, list) else items[0]


class Genomes(Items):
    def __init__(self, **options: Any) -> None:
        super().__init__(_Genome(), 0, 10**6, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if isinstance(value, list) and all(type(item) is str for item in value):
            return list(self.size(value))  # far quicker than item by item
        return super()._deserialize(value, *args, **options)
