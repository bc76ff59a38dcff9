"""Logarithms that are the same on every machine, which the C library's log and lgamma are not."""

import math

from genepool.engine.jit import kernel
from genepool.engine.operators.mutation import log

BITS_A_NAT = 1 / math.log(2)

_SMALL = 10  # Stirling's series is good to six places from here on


@kernel
def log2(value: float) -> float:
    return BITS_A_NAT * log(value)


@kernel
def log2_rising(start: float, count: int) -> float:
    """Of start (start + 1) ... (start + count - 1)."""
    product, end = 1.0, start + count
    for _ in range(min(count, _SMALL)):
        product, start = product * start, start + 1
    nats = log(product)
    if count > _SMALL:
        nats += (end - 0.5) * log(end) - (start - 0.5) * log(start) - (end - start)
        nats += (1 / end - 1 / start) / 12
    return BITS_A_NAT * nats
