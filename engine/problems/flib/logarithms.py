"""Logarithms that are the same on every machine, which the C library's log and lgamma are not."""

import math

from genepool.engine.formulas.elementary import quick_log
from genepool.engine.jit import kernel

BITS_A_NAT = 1 / math.log(2)

_SMALL = 10  # Stirling's series is good to six places from here on


@kernel
def log2(value: float) -> float:
    return BITS_A_NAT * quick_log(value)


@kernel
def log2_rising(start: float, count: int) -> float:
    """Of start (start + 1) ... (start + count - 1)."""
    product, end = 1.0, start + count
    for _ in range(min(count, _SMALL)):
        product, start = product * start, start + 1
    nats = quick_log(product)
    if count > _SMALL:
        nats += (end - 0.5) * quick_log(end) - (start - 0.5) * quick_log(start) - (end - start)
        nats += (1 / end - 1 / start) / 12
    return BITS_A_NAT * nats
