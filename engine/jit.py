"""What makes a function a kernel, and how a problem replaces one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they need no reference counts, which cost more than small loops do.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

# Each says whether it is inlined, or it would take that from its caller and be compiled twice.
_CALLED = OPTIONS | {"no_cfunc_wrapper": True, "forceinline": False}
_INLINED = _CALLED | {"forceinline": True}

HOOKS: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}


def aligned(count: int, dtype: type) -> Array:
    """Scratch for `count` 8-byte items. Vector loads across two cache lines are slow."""
    room: Array = np.zeros(count + 8, dtype)
    start = -room.__array_interface__["data"][0] % 64 // 8
    return room[start : start + count]


def kernel(function: Function) -> Function:
    """Make a function callable from compiled code."""
    register_jitable(**_CALLED)(function)
    return function


def inlined(function: Function) -> Function:
    """A kernel that always becomes part of its caller, so that the caller's loop can vectorise."""
    register_jitable(**_INLINED)(function)
    return function


def primitive(typer: Callable[..., Any]) -> Any:
    """Numba's `intrinsic`: a kernel whose LLVM instructions are written into each caller."""
    return intrinsic(typer)


def hook(default: Function) -> Function:
    """A kernel that a problem can replace. The class of its first argument picks the version."""

    @wraps(default)
    def any_version(tables: Any, *others: Any) -> Any:
        return versions.get(type(tables), default)(tables, *others)

    def kind_of(typing: Any, tables: Any) -> Any:
        return typing.resolve_value_type(versions.get(tables.instance_class, default))

    @type_callable(any_version)
    def type_call(typing: Any) -> Any:
        return wraps(default)(lambda *a: typing.resolve_function_type(kind_of(typing, a[0]), a, {}))

    @lower_builtin(any_version, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = kind_of(context.typing_context, signature.args[0])
        return context.get_function(kind, signature)(builder, values)

    versions = HOOKS[any_version] = {object: inlined(default)}
    return cast(Function, any_version)


def implements(replaced: Callable[..., Any], tables: type) -> Callable[[Function], Function]:
    """Use the decorated kernel for calls of a hook whose first argument is a `tables`."""

    def register(function: Function) -> Function:
        HOOKS[replaced][tables] = function
        return function

    return register
