"""SplitMix64 (Steele, Lea and Flood, 2014). A run's random state is an array of one uint64."""

import hashlib

import numpy as np

from genepool.engine.arrays import Words, view
from genepool.engine.formulas.elementary import log
from genepool.engine.jit import Array, inlined, kernel

Rng = Words

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def seeded(seed: int) -> Array:
    """Hashing keeps the streams of neighbouring seeds far apart."""
    digest = hashlib.blake2b(seed.to_bytes(8, "little"), digest_size=8).digest()
    return np.frombuffer(digest, "<u8").copy()


@inlined
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def bits(rng: Array) -> np.uint64:
    rng[0] += _STRIDE
    return _mix(rng[0])


@kernel
def fill(rng: Array, noise: Array, count: int) -> None:
    """Put at least `count` random uint32 at the start of `noise`: far faster than one by one."""
    words, counter = view(noise, np.uint64), rng[0]
    for index in range(((count + 15) >> 4) << 3):
        counter += _STRIDE
        words[index] = _mix(counter)
    rng[0] = counter


def noise_scratch(count: int) -> Array:
    return np.empty(count + 16 - count % 16, np.uint32)


@inlined
def scaled(word: np.uint64, limit: int) -> int:
    """The low 32 bits of a random word as an integer in [0, limit)."""
    return int(np.int64(((word & np.uint64(0xFFFFFFFF)) * np.uint64(limit)) >> np.uint64(32)))


@inlined
def below(rng: Array, limit: int) -> int:
    """An integer in [0, limit), for a limit under 2^32."""
    return scaled(bits(rng), limit)


@inlined
def uniform(rng: Array) -> float:
    """A float in [0, 1)."""
    return float(np.int64(bits(rng) >> np.uint64(11))) * 2.0**-53


@kernel
def normal(rng: Array) -> float:
    """A standard normal deviate, by Leva's ratio of uniforms (1992), which seldom needs a log."""
    while True:
        u, v = 1.0 - uniform(rng), 1.7156 * (uniform(rng) - 0.5)
        x, y = u - 0.449871, abs(v) + 0.386595
        bound = x * x + y * (0.196 * y - 0.25472 * x)
        if bound < 0.27597 or (bound <= 0.27846 and v * v <= -4.0 * u * u * log(u)):
            return v / u
