"""Arrays for kernels: their types, which say what to compile for, and a few operations."""

from typing import Annotated, Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from genepool.engine.jit import Array, primitive

Bytes = Annotated[Array, numba.uint8[::1]]
ByteRows = Annotated[Array, numba.uint8[:, ::1]]
Flags = Annotated[Array, numba.boolean[::1]]
Floats = Annotated[Array, numba.float64[::1]]
FloatRows = Annotated[Array, numba.float64[:, ::1]]
FloatStack = Annotated[Array, numba.float64[:, :, ::1]]
Indices = Annotated[Array, numba.uint32[::1]]
IndexRows = Annotated[Array, numba.uint32[:, ::1]]
Ints = Annotated[Array, numba.int64[::1]]
IntRows = Annotated[Array, numba.int64[:, ::1]]
IntStack = Annotated[Array, numba.int64[:, :, ::1]]
Words = Annotated[Array, numba.uint64[::1]]


def records(dtype: np.dtype[Any]) -> Any:
    """The type of an array of records."""
    return numba.typeof(np.empty(0, dtype))


def record(dtype: np.dtype[Any]) -> Any:
    return records(dtype).dtype


# As Python, each of these would be compiled again for every type of array, and in every caller.


@primitive
def copy(_typing: Any, source: Any, target: Any) -> Any:
    """Put all of `source` at the start of `target`. Both are contiguous, and of one type."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        these = context.make_array(source)(context, builder, arguments[0])
        those = context.make_array(target)(context, builder, arguments[1])
        cgutils.raw_memmove(builder, those.data, these.data, these.nitems, these.itemsize)
        return context.get_dummy_value()

    fits = source.layout == target.layout == "C" and source.dtype == target.dtype
    return (types.none(source, target), generate) if fits else None


def clear(array: Array) -> None:
    """Fill a contiguous array with zeros."""
    array.fill(0)


type_callable(clear)(lambda _typing: lambda array: types.none if array.layout == "C" else None)


@lower_builtin(clear, types.Array)
def _clear(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    these = context.make_array(signature.args[0])(context, builder, arguments[0])
    cgutils.memset(builder, these.data, builder.mul(these.nitems, these.itemsize), 0)
    return context.get_dummy_value()


@primitive
def view(_typing: Any, array: Any, kind: Any) -> Any:
    """NumPy's `array.view(kind)`, for contiguous rows that hold a whole number of such items."""
    result = array.copy(dtype=kind.dtype)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        old = context.make_array(array)(context, builder, arguments[0])
        new = context.make_array(result)(context, builder)
        *shape, width = cgutils.unpack_tuple(builder, old.shape)
        size = width.type(kind.dtype.bitwidth // 8)
        shape.append(builder.udiv(builder.mul(width, width.type(array.dtype.bitwidth // 8)), size))
        strides = [*cgutils.unpack_tuple(builder, old.strides)[:-1], size]
        data = builder.bitcast(old.data, new.data.type)
        context.populate_array(
            new, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
        )
        return new._getvalue()

    return (result(array, kind), generate) if array.layout == "C" else None
