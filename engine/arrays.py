"""Arrays for kernels: their types, which say what to compile for, and copying."""

from collections.abc import Callable
from typing import Annotated, Any, cast

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from genepool.engine.jit import Array

Bytes = Annotated[Array, numba.uint8[::1]]
ByteRows = Annotated[Array, numba.uint8[:, ::1]]
Flags = Annotated[Array, numba.boolean[::1]]
Floats = Annotated[Array, numba.float64[::1]]
FloatRows = Annotated[Array, numba.float64[:, ::1]]
Indices = Annotated[Array, numba.uint32[::1]]
IndexRows = Annotated[Array, numba.uint32[:, ::1]]
Ints = Annotated[Array, numba.int64[::1]]
IntRows = Annotated[Array, numba.int64[:, ::1]]
Words = Annotated[Array, numba.uint64[::1]]


def records(dtype: np.dtype[Any]) -> Any:
    """The type of an array of records."""
    return numba.typeof(np.empty(0, dtype))


def record(dtype: np.dtype[Any]) -> Any:
    return records(dtype).dtype


def _copy(_typing: Any, source: Any, target: Any) -> Any:
    """Put all of `source` at the start of `target`. Both are contiguous, and of one type.

    A loop would be unrolled at every use, and take seconds to compile.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        these = context.make_array(source)(context, builder, arguments[0])
        those = context.make_array(target)(context, builder, arguments[1])
        cgutils.raw_memmove(builder, those.data, these.data, these.nitems, these.itemsize)
        return context.get_dummy_value()

    fits = source.layout == target.layout == "C" and source.dtype == target.dtype
    return (types.none(source, target), generate) if fits else None


copy = cast(Callable[[Array, Array], None], intrinsic(_copy))
