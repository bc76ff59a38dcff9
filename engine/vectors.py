"""Values for kernels that hold several numbers and have the arithmetic of one.

LLVM keeps such a value in the vector registers of whatever processor it has. They serve where it
would not vectorise a loop by itself. A plain number stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from genepool.engine.jit import primitive
from genepool.engine.kernel_cache import processor_features

INDEX = ir.IntType(32)
REGISTER_BYTES = 64 if "+avx512f" in processor_features() else 32


class Vector(types.Type):
    def __init__(self, element: Any, count: int) -> None:
        self.element, self.count = element, count
        super().__init__(f"{count} x {element}")

    def widen(self, context: Any, builder: Any, kinds: Any, arguments: Any) -> list[Any]:
        """A call's arguments, all as vectors."""

        def widened(value: Any, kind: Any) -> Any:
            if kind == self:
                return value
            number = context.cast(builder, value, kind, self.element)
            blank = ir.Constant(context.get_value_type(self), None)
            return picked(
                builder, builder.insert_element(blank, number, INDEX(0)), [0] * self.count
            )

        return list(map(widened, arguments, kinds))

    def function(self, build: Callable[[Any, Any], Any], result: Any = None) -> Any:
        """One of one vector, whose instructions `build` writes."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return build(builder, *self.widen(context, builder, signature.args, arguments))

        return primitive(lambda _typing, x: ((result or self)(x), generate))

    def spreader(self) -> Any:
        """`spread(number)`, which puts it in every lane."""
        return self.function(lambda _builder, x: x)

    def standard(self, name: str) -> Any:
        """One of LLVM's functions of doubles, such as `sqrt`."""

        def build(builder: Any, x: Any) -> Any:
            kind, full_name = ir.FunctionType(x.type, [x.type]), f"llvm.{name}.v{self.count}f64"
            return builder.call(
                cgutils.get_or_insert_function(builder.module, kind, full_name), [x]
            )

        return self.function(build)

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


@primitive
def where(_typing: Any, mask: Any, then: Any, otherwise: Any) -> Any:
    kind = _vector_among(then, otherwise) or Vector(types.unliteral(then), mask.count)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        choices = kind.widen(context, builder, (then, otherwise), arguments[1:])
        return builder.select(arguments[0], *choices)

    return kind(mask, then, otherwise), generate


@primitive
def any_lane(_typing: Any, mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(arguments[0], ir.IntType(mask.count))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), generate


def _vector_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, Vector)), None)


def _define(operation: Any, build: Callable[..., Any], compares: bool = False) -> None:
    @type_callable(operation)
    def result(_context: Any) -> Any:
        def typer(left: Any, right: Any) -> Any:
            kind = _vector_among(left, right)
            return Vector(types.boolean, kind.count) if kind and compares else kind

        return typer

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = _vector_among(*signature.args)
        operands = kind.widen(context, builder, signature.args, arguments)
        return build(builder, isinstance(kind.element, types.Float), *operands)

    for pair in product((Vector, types.Number, types.Boolean), repeat=2):
        if Vector in pair:
            lower_builtin(operation, *pair)(generate)


def _calculate(instruction: str, builder: Any, of_floats: bool, left: Any, right: Any) -> Any:
    return getattr(builder, f"f{instruction}" if of_floats else instruction)(left, right)


def _compare(sign: str, builder: Any, of_floats: bool, left: Any, right: Any) -> Any:
    """Any comparison with NaN is false."""
    return (builder.fcmp_ordered if of_floats else builder.icmp_signed)(sign, left, right)


for _name, _instruction in {
    **{"add": "add", "sub": "sub", "mul": "mul", "truediv": "div"},
    **{"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"},
}.items():
    for _operation in (f"__{_name}__", f"__i{_name}__"):
        _define(getattr(operator, _operation), partial(_calculate, _instruction))
for _name, _sign in {"lt": "<", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _define(getattr(operator, _name), partial(_compare, _sign), compares=True)
