"""Lays out instructions, constants and memory. Every shape is known before anything runs."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from genepool.engine.formulas import interpreter as op
from genepool.engine.jit import Array

MOST_STEPS = 20_000_000  # of about a nanosecond, for all of a candidate's formulas
MOST_INSTRUCTIONS = 20_000

_INSTRUCTION_STEPS = 15


class OperandError(ValueError):
    """An operation cannot take these values. The compiler adds the place."""


@dataclass(frozen=True)
class Value:
    """A number, vector or matrix, stored row by row."""

    address: int
    shape: tuple[int, ...] = ()
    is_boolean: bool = False
    known: float | None = None  # a number that is the same for every candidate
    labels: tuple[Any, ...] | None = None  # what its numbers stand for, if they are not amounts

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def part(self, start: int, shape: tuple[int, ...]) -> "Value":
        address = self.address + (start if self.address >= 0 else -start)
        return replace(self, address=address, shape=shape)


class Program:
    def __init__(self, reserved: int) -> None:
        """The first `reserved` places of memory are the caller's, for inputs and outputs."""
        self.memory_size, self.steps = reserved, 0
        self.instructions: list[tuple[int, ...]] = []
        self._constants: list[Array] = [np.zeros(1)]
        self._constant_count = 1

    def code(self) -> Array:
        return np.array(self.instructions, op.INSTRUCTION)

    def constants(self) -> Array:
        return np.concatenate(self._constants)

    def constant(self, numbers: Any) -> Value:
        array = np.asarray(numbers, np.float64)
        known = None if array.shape else float(array)
        value = Value(~self._constant_count, array.shape, known=known)
        self._constants.append(array.reshape(-1))
        self._constant_count += array.size
        return value

    def _charge(self, operation: int, count: int) -> None:
        self.steps += _INSTRUCTION_STEPS + count * (60 if op.POWER <= operation <= op.ATAN else 4)
        if self.steps > MOST_STEPS or len(self.instructions) >= MOST_INSTRUCTIONS:
            raise OperandError(
                f"The formulas would take more than {MOST_STEPS:,} steps or "
                f"{MOST_INSTRUCTIONS:,} operations for one candidate. Let workers score it."
            )

    def _emit(self, operation: int, count: int, shape: tuple[int, ...], *operands: Value) -> Value:
        self._charge(operation, count)
        result, three = Value(self.memory_size, shape), (*operands, *operands, *operands)[:3]
        addresses, strides = [v.address for v in three], [int(v.size > 1) for v in three]
        self.instructions.append((operation, count, result.address, *addresses, *strides))
        self.memory_size += result.size
        return result

    def store(self, value: Value, address: int) -> None:
        self.steps += 1
        self.instructions.append((op.COPY, 1, address, *[value.address] * 3, 0, 0, 0))

    def apply(self, operation: int, *operands: Value) -> Value:
        """Work value by value, with NumPy's broadcasting."""
        try:
            shape = np.broadcast_shapes(*(value.shape for value in operands))
        except ValueError:
            shapes = " and ".join(" by ".join(map(str, v.shape)) for v in operands if v.shape)
            raise OperandError(f"The sizes {shapes} do not match.") from None
        if len(shape) > 2:
            raise OperandError("The result would have more than two dimensions.")
        spread = [self._spread(value, shape) for value in operands]
        return self._emit(operation, math.prod(shape), shape, *spread)

    def _spread(self, value: Value, shape: tuple[int, ...]) -> Value:
        if value.size in (1, math.prod(shape)):
            return value
        self._charge(op.COPY, math.prod(shape))  # before the positions take any memory
        return self.select(value, np.broadcast_to(positions_of(value), shape))

    def reduce(self, operation: int, value: Value) -> Value:
        return self._emit(operation, value.size, (), value)

    def gather(self, value: Value, positions: Value) -> Value:
        found = self._emit(op.GATHER, positions.size, positions.shape, positions, value)
        return replace(found, is_boolean=value.is_boolean, labels=value.labels)

    def select(self, value: Value, positions: Array) -> Value:
        """Gather from fixed positions. Neighbours need no instruction."""
        flat = positions.reshape(-1)
        if not flat.size:
            raise OperandError("This selects nothing.")
        if (np.diff(flat) == 1).all():
            self._charge(op.COPY, flat.size // 4)  # so that compiling has a limit too
            return value.part(int(flat[0]), positions.shape)
        return self.gather(value, self.constant(positions))

    def index(self, value: Value, indices: list[Value | slice]) -> Value:
        """`value[indices]`, as NumPy reads it. An index that is out of range gives NaN."""
        if len(indices) > len(value.shape):
            raise OperandError(f"Too many indices: this has {len(value.shape)} dimensions.")
        indices = indices + [slice(None)] * (len(value.shape) - len(indices))
        fixed = [_fixed(*axis) for axis in zip(indices, value.shape, strict=True)]
        if all(axis is not None for axis in fixed):
            rows, columns = (0, *fixed)[-2:]
            return self.select(value, np.add.outer(np.multiply(rows, value.shape[-1]), columns))
        axes = [
            self.apply(op.POSITION, index, self.constant(length))
            if axis is None and isinstance(index, Value)
            else self.constant(axis)
            for index, axis, length in zip(indices, fixed, value.shape, strict=True)
        ]
        if not all(axis.size for axis in axes):
            raise OperandError("This selects nothing.")
        if len(axes) == 1:
            return self.gather(value, axes[0])
        starts = self.apply(op.MULTIPLY, axes[0], self.constant(value.shape[1]))
        if any(isinstance(index, slice) for index in indices):  # every row with every column
            starts = replace(starts, shape=starts.shape + (1,) * len(axes[1].shape))
        return self.gather(value, self.apply(op.ADD, starts, axes[1]))


def positions_of(value: Value) -> Array:
    return np.arange(value.size).reshape(value.shape)


def _fixed(index: Value | slice, length: int) -> Any:
    """The positions on one axis, or None if they depend on the candidate."""
    if isinstance(index, slice):
        return np.arange(*index.indices(length))
    if index.is_boolean:
        raise OperandError("Booleans cannot be indices. Multiply by them, as in sum(take * worth).")
    if index.known is None:
        return None
    if not (index.known.is_integer() and -length <= index.known < length):
        raise OperandError(f"The index must be a whole number from {-length} to {length - 1}.")
    return int(index.known) % length
