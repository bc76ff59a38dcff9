"""Vectors of 64 doubles, one for each row of a block.

Left to itself LLVM would not vectorise a dot product, since that changes the order of the
additions. Here the order is fixed, and so the same everywhere.
"""

from typing import Any

from llvmlite import ir
from numba import types

from genepool.engine.vectors import INDEX, Vector, picked

LANES = 64

Lanes = Any  # in annotations

_TYPE = Vector(types.float64, LANES)
_DOUBLES, _INTEGERS = (ir.VectorType(kind, LANES) for kind in (ir.DoubleType(), ir.IntType(64)))


def _shift(instruction: str) -> Any:
    def build(builder: Any, x: Any) -> Any:
        places = ir.Constant(_INTEGERS, [52] * LANES)
        moved = getattr(builder, instruction)(builder.bitcast(x, _INTEGERS), places)
        if instruction == "lshr":
            return builder.sitofp(moved, _DOUBLES)
        return builder.bitcast(moved, _DOUBLES)

    return _TYPE.function(build)


def _add_up(builder: Any, x: Any) -> Any:
    while half := x.type.count // 2:
        halves = (picked(builder, x, [*range(start, start + half)]) for start in (0, half))
        x = builder.fadd(*halves)
    return builder.extract_element(x, INDEX(0))


load = _TYPE.loader()
spread = _TYPE.spreader()
total = _TYPE.function(_add_up, types.float64)
sqrt, absolute, floor = map(_TYPE.standard, ("sqrt", "fabs", "floor"))
exponent_bits = _shift("lshr")  # of a positive number: 1023 for 1
from_low_bits = _shift("shl")  # the number whose exponent bits are the lowest of this one
