"""Runs a compiled formula. Each instruction fills a stretch of memory, one value at a time."""

import math
from typing import Annotated

import numpy as np

from genepool.engine.arrays import Floats, records
from genepool.engine.formulas import elementary
from genepool.engine.jit import Array, kernel
from genepool.engine.units import apart

(
    ADD, SUBTRACT, MULTIPLY, DIVIDE, LESS, AT_MOST, EQUAL, UNEQUAL, MINIMUM, MAXIMUM, ABS, SQRT,
    COPY, POSITION, POWER, EXP, LOG, SIN, COS, TAN, TANH, ASIN, ACOS, ATAN,
    WHERE, GATHER, SUM, PRODUCT, LEAST, MOST, VIOLATION,
) = range(31)  # fmt: skip

# An operand is an address and a stride, which is 0 for one number that serves a whole vector.
# The address of a constant is negative: ~address is its place among the constants.
INSTRUCTION = np.dtype(
    [(name, np.int64) for name in ("operation", "count", "out", "a", "b", "c")]
    + [(name, np.uint64) for name in ("a_stride", "b_stride", "c_stride")]
)
Code = Annotated[Array, records(INSTRUCTION)]


@kernel
def _apply(operation: int, a: float, b: float) -> float:
    if operation == DIVIDE:
        return a / b
    if operation == LESS:
        return 1.0 if a < b else 0.0
    if operation == AT_MOST:
        return 1.0 if a <= b else 0.0
    if operation == EQUAL:
        return 1.0 if a == b else 0.0
    if operation == UNEQUAL:
        return 0.0 if a == b else 1.0
    if operation == MINIMUM:
        return a if a < b or math.isnan(a) else b
    if operation == MAXIMUM:
        return a if a > b or math.isnan(a) else b
    if operation == ABS:
        return abs(a)
    if operation == SQRT:
        return float(np.sqrt(a))
    if operation == POSITION:  # of index a on an axis of length b
        return (a + b if a < 0.0 else a) if -b <= a < b and a == np.floor(a) else math.nan
    if operation == POWER:
        return elementary.power(a, b)
    if operation == EXP:
        return elementary.exp(a)
    if operation == LOG:
        return elementary.log(a)
    if SIN <= operation <= TAN:
        value = elementary.sine(a, int(operation == COS))
        return value / elementary.sine(a, int(operation == TAN)) if operation == TAN else value
    if operation == TANH:
        return elementary.tanh(a)
    if operation == ASIN:
        return elementary.asin(a)
    if operation == ACOS:
        return elementary.acos(a)
    return elementary.atan(a) if operation == ATAN else a


@kernel
def _reduce(operation: int, values: Array, count: int) -> float:
    total = float(values[0])
    if operation == SUM:
        for index in range(1, count):
            total += values[index]
        return total
    for index in range(1, count):
        value = values[index]
        if operation == PRODUCT:
            total *= value
        elif operation == VIOLATION and total > 0.0 and value > 0.0:
            total += value  # the sum of the excesses or, if there is none, the least slack
        elif math.isnan(value) or (value < total if operation == LEAST else value > total):
            total = value
    return total


@apart
def run(code: Code, constants: Floats, memory: Floats) -> None:
    for line in range(len(code)):
        step = code[line]
        operation, count, out = step.operation, np.uint64(step.count), memory[step.out :]
        a = constants[~step.a :] if step.a < 0 else memory[step.a :]
        b = constants[~step.b :] if step.b < 0 else memory[step.b :]
        a_stride, b_stride = step.a_stride, step.b_stride
        if operation == MULTIPLY:
            for i in range(count):
                out[i] = a[i * a_stride] * b[i * b_stride]
        elif operation <= SUBTRACT:
            sign = 1.0 if operation == ADD else -1.0
            for i in range(count):
                out[i] = a[i * a_stride] + sign * b[i * b_stride]
        elif operation < WHERE:
            for i in range(count):
                out[i] = _apply(operation, a[i * a_stride], b[i * b_stride])
        elif operation == WHERE:
            c = constants[~step.c :] if step.c < 0 else memory[step.c :]
            for i in range(count):
                out[i] = b[i * b_stride] if a[i * a_stride] != 0.0 else c[i * step.c_stride]
        elif operation == GATHER:  # a holds positions that POSITION has checked
            for i in range(count):
                out[i] = b[int(a[i])] if a[i] >= 0.0 else math.nan
        else:
            out[0] = _reduce(operation, a, step.count)
