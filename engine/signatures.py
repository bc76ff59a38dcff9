"""What can be known of a kernel before it is compiled: its types, and the kernels that it calls."""

from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType, NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from numba import types

from genepool.engine.jit import HOOKS
from genepool.engine.kernel_cache import problem_in

_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.none}


def numba_type(annotation: Any) -> Any:
    """An array or a record must be `Annotated` with its type, as those in `engine.arrays` are."""
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[0]
    if get_origin(annotation) is tuple:
        return types.Tuple([*map(numba_type, get_args(annotation))])
    if hasattr(annotation, "_fields"):
        fields = get_type_hints(annotation, include_extras=True).values()
        return types.BaseTuple.from_types([*map(numba_type, fields)], annotation)
    raise TypeError(f"The annotation {annotation} does not say what to compile for.")


def annotations_of(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function, include_extras=True)


def problem_of(function: Callable[..., Any]) -> str:
    return problem_in(function.__module__.split("."))


def callees(function: Callable[..., Any], problem: str) -> Iterator[Callable[..., Any]]:
    """The engine's functions that this one names, with the problem's own version of each hook."""
    names, scope = function.__code__.co_names, function.__globals__
    modules = [scope[name] for name in names if isinstance(scope.get(name), ModuleType)]
    for namespace in (scope, *map(vars, modules)):
        for named in map(namespace.get, names):
            if isinstance(named, FunctionType) and named.__module__.startswith("genepool."):
                versions = HOOKS.get(named, {object: named})
                own = (each for each in versions.values() if problem_of(each) == problem)
                yield next(own, versions[object])
