"""Values for kernels that hold several numbers and have the arithmetic of one.

LLVM keeps such a value in the vector registers of whatever processor it has. They serve where it
would not vectorise a loop by itself. A plain number stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

INDEX = ir.IntType(32)


def primitive(typer: Callable[..., Any]) -> Any:
    """`intrinsic`, whose own annotations count the typing context as an argument."""
    return intrinsic(typer)


class Vector(types.Type):
    def __init__(self, element: Any, count: int) -> None:
        self.element, self.count = element, count
        super().__init__(f"{count} x {element}")

    def widen(self, context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
        """A call's arguments, all as vectors."""

        def widened(value: Any, kind: Any) -> Any:
            if kind == self:
                return value
            number = context.cast(builder, value, kind, self.element)
            blank = ir.Constant(context.get_value_type(self), None)
            return picked(
                builder, builder.insert_element(blank, number, INDEX(0)), [0] * self.count
            )

        return list(map(widened, arguments, signature.args))

    def function(self, build: Callable[[Any, Any], Any], result: Any = None) -> Any:
        """One of one vector, whose instructions `build` writes."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return build(builder, *self.widen(context, builder, signature, arguments))

        return primitive(lambda _typing, x: ((result or self)(x), generate))

    def loader(self) -> Any:
        """`load(array, row)`, which takes any contiguous array as rows of one vector each."""

        def generate(context: Any, builder: Any, *call: Any) -> Any:
            return builder.load(_address(self, context, builder, *call), align=1)

        return primitive(lambda _typing, array, row: (self(array, types.int64), generate))


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.count))


def picked(builder: Any, vector: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(INDEX, len(places)), places)
    return builder.shuffle_vector(vector, vector, mask)


def _address(kind: Vector, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    rows = builder.bitcast(data, context.get_value_type(kind).as_pointer())
    return builder.gep(rows, [arguments[1]])


@primitive
def store(_typing: Any, array: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(
            arguments[2], _address(value, context, builder, signature, arguments), align=1
        )
        return context.get_dummy_value()

    return types.none(array, types.int64, value), generate


def _define(operation: Any, of_floats: str | None, of_integers: str | None) -> None:
    @type_callable(operation)
    def result(_context: Any) -> Any:
        return lambda left, right: next((x for x in (left, right) if isinstance(x, Vector)), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = signature.return_type
        instruction = of_floats if isinstance(kind.element, types.Float) else of_integers
        return getattr(builder, str(instruction))(
            *kind.widen(context, builder, signature, arguments)
        )

    for pair in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(operation, *pair)(generate)


for _name, _instructions in {
    "add": ("fadd", "add"),
    "sub": ("fsub", "sub"),
    "mul": ("fmul", "mul"),
    "truediv": ("fdiv", None),
    "and": (None, "and_"),
    "or": (None, "or_"),
    "xor": (None, "xor"),
    "lshift": (None, "shl"),
    "rshift": (None, "lshr"),
}.items():
    _define(getattr(operator, f"__{_name}__"), *_instructions)
    _define(getattr(operator, f"i{_name}"), *_instructions)
