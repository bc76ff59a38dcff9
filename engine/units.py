"""Kernels that are compiled and cached on their own, and linked by name as a C program's files are.

Numba otherwise optimises a kernel again inside each of its callers, and theirs. A unit is compiled
once for all callers and all problems. Its annotations are its signature, so any number of
processes can compile units at once, in any order.
"""

import threading
from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Any, cast

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba.extending import lower_builtin, type_callable

from genepool.engine.jit import OPTIONS, Function
from genepool.engine.kernel_cache import CacheEntry
from genepool.engine.signatures import annotations_of, callees, numba_type, problem_of

_PARTS: dict[Callable[..., Any], "Part"] = {}
_ENTRIES: list["Entry"] = []
_linking = threading.RLock()


class Unit:
    def __init__(self, function: Callable[..., Any], problem: str, **annotations: Any) -> None:
        self.function, self.problem, self._annotations = function, problem, annotations
        self.compiled: Any = None

    @cached_property
    def cache(self) -> CacheEntry:
        return CacheEntry(self.function, self.problem, type(self).__name__.lower())

    @cached_property
    def arguments(self) -> tuple[Any, ...]:
        annotations = annotations_of(self.function) | self._annotations
        return tuple(numba_type(kind) for name, kind in annotations.items() if name != "return")

    @cached_property
    def parts(self) -> list["Part"]:
        """Those that it calls itself, or through plain kernels."""
        reached = [self.function]
        for function in reached:
            if function is self.function or function not in _PARTS:
                reached += [new for new in callees(function, self.problem) if new not in reached]
        return [_PARTS[function] for function in reached[1:] if function in _PARTS]

    def with_parts(self) -> Iterator["Unit"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()

    def load(self, arguments: tuple[Any, ...]) -> None:
        """From the cache if it is there. Its parts come first, as it must find their names."""
        with _linking:
            if self.compiled is None:
                for part in self.parts:
                    part.load(part.arguments)
                self.compiled = self.cache.despite_damage(lambda: self._compile(arguments))

    def fill_cache(self) -> None:
        """Compile it without its parts. The process must never run a kernel after this."""
        for part in self.parts:
            llvm.add_symbol(part.symbol, 1)
        self.cache.despite_damage(lambda: self._compile(self.arguments))

    def _compile(self, arguments: tuple[Any, ...]) -> Any:
        raise NotImplementedError


class Part(Unit):
    """A unit that kernels call."""

    @property
    def symbol(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}"

    @cached_property
    def signature(self) -> Any:
        return numba_type(annotations_of(self.function)["return"])(*self.arguments)

    def _compile(self, arguments: tuple[Any, ...]) -> Any:
        compiler = numba.cfunc(self.signature, cache=bool(self.cache.folder), **OPTIONS)
        callback = compiler(self.cache.function)
        llvm.add_symbol(self.symbol, callback.address)
        return callback

    def call(self, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        """Numba's low-level extension API: write the call into the caller's LLVM module."""
        result = context.get_value_type(signature.return_type)
        kind = ir.FunctionType(result, [value.type for value in values])
        module, name = builder.module, self.symbol
        return builder.call(module.globals.get(name) or ir.Function(module, kind, name), values)


class Entry(Unit):
    """A unit that Python calls."""

    def __call__(self, *values: Any) -> Any:
        if self.compiled is None:
            self.load(tuple(map(numba.typeof, values)))
        return self.compiled(*values)

    def _compile(self, arguments: tuple[Any, ...]) -> Any:
        options = OPTIONS | {"nogil": True, "no_cfunc_wrapper": True}
        compiled = numba.njit(cache=bool(self.cache.folder), **options)(self.cache.function)
        compiled.compile(arguments)
        return compiled


def apart(function: Function) -> Function:
    """A kernel that is a unit of its own. It is never inlined, and it must not raise."""
    part = _PARTS[function] = Part(function, problem_of(function))
    type_callable(function)(lambda _context: wraps(function)(lambda *_types: part.signature))
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(part.call)
    return function


def entry(function: Function, problem: str = "", **annotations: Any) -> Function:
    """Compile a function for Python to call.

    Shared code that has hooks names the `problem`, and gives the `annotations` that it decides.
    """
    _ENTRIES.append(Entry(function, problem or problem_of(function), **annotations))
    return cast(Function, _ENTRIES[-1])


def units_of(problem: str) -> list[Unit]:
    """All that its runs need, of the entries that exist so far. The newest entry comes first."""
    entries = [each for each in reversed(_ENTRIES) if each.problem in ("", problem)]
    return [*dict.fromkeys(unit for each in entries for unit in each.with_parts())]
