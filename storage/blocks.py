"""Blocks of version 1, whose genomes are rows of letters. docs/storage.md describes the format.

zstandard takes longer over short genomes than the engine takes to make them, so most of the
saving comes before it: each genome once, half a byte a letter, and a few bytes a fitness.
"""

import struct
import threading
from typing import Annotated, Any, NamedTuple

import numba
import numpy as np
import zstandard

from genepool.engine.arrays import ByteRows, Flags, Floats, Indices, Ints, view
from genepool.engine.jit import Array, inlined
from genepool.engine.units import entry

_HEADER = struct.Struct("<BBxxIII")  # version, bits a letter; individuals, genomes, letters
VERSION = 1

_LONG_ROW = 16  # bytes, from which compressing pays for its time
_THOROUGH, _HASTY = 1, -200
_local = threading.local()

_Overlapping = Annotated[Array, numba.uint64[:]]  # see `_overlapping_words`


class Individuals(NamedTuple):
    """Each different genome and its fitness, and which of them each individual is."""

    letters: Array
    fitness: Array
    members: Array
    results: Array | None = None  # objectives and constraints, where a run keeps them


@inlined
def _fitness_word(fitness: float) -> np.uint64:
    """n for a fitness of exactly 1/n, as most of arithmetic's are; otherwise the double's bits."""
    whole = np.rint(min(1.0 / fitness, 2.0**52))
    return np.uint64(
        np.int64(whole) if 1.0 / whole == fitness else np.float64(fitness).view(np.int64)
    )


@inlined
def _halved(word: np.uint64) -> np.uint64:
    """Eight letters of a byte each, in half a byte each."""
    word = (word | word >> np.uint64(4)) & np.uint64(0x00FF00FF00FF00FF)
    word = (word | word >> np.uint64(8)) & np.uint64(0x0000FFFF0000FFFF)
    return word | word >> np.uint64(16)


@entry
def _write_genomes(
    letters: ByteRows,
    fitness: Floats,
    firsts: Ints,
    length: int,
    bits: int,
    rows: _Overlapping,
    words: _Overlapping,
) -> int:
    """Return how many bytes the fitnesses take. A write may overrun into the next place."""
    source, width, end = view(letters, np.uint64), length * bits // 8 + 1, np.uint64(0)
    for genome in range(len(firsts)):
        first, start = np.uint64(firsts[genome]), np.uint64(genome * width)
        for part in range(source.shape[1]):
            packed = _halved(source[first, part]) if bits == 4 else source[first, part]
            rows[start + np.uint64(part * bits)] = packed
        rows[start + np.uint64(source.shape[1] * bits)] = 0
        word, size = _fitness_word(fitness[first]), np.uint64(0)
        for place in range(0, 64, 8):
            size += np.uint64(word >> np.uint64(place) != 0)
        words[end] = word
        end += size
        last = start + np.uint64(width - 1)
        rows[last] |= size << np.uint64(length * bits % 8)
    return int(end)


@entry
def _write_members(members: Indices, is_new: Flags, repeats: Indices) -> None:
    genomes = count = np.uint64(0)
    for index in range(len(members)):
        new = members[index] == genomes
        is_new[index], repeats[count] = new, members[index]
        genomes += np.uint64(new)
        count += np.uint64(not new)


def _overlapping_words(size: int) -> tuple[Array, Array]:
    """Bytes, and a view with the 64-bit word that starts at each of them."""
    room = np.empty(size + 24, np.uint8)
    return room, np.ndarray(size + 16, "<u8", room, strides=(1,))


def _index_type(genomes: int) -> str:
    return "<u2" if genomes <= 2**16 else "<u4"


def pack(
    letters: Array, fitness: Array, firsts: Array, members: Array, length: int, largest: int
) -> bytes:
    """`firsts` are the rows that no earlier one equals, and `members` each row's place among them.

    A row has `length` letters, none above `largest`, and zeros to fill whole 64-bit words.
    """
    bits = 4 if largest < 16 else 8
    genomes, width = len(firsts), length * bits // 8 + 1
    rows, row_words = _overlapping_words(genomes * width)
    scores, score_words = _overlapping_words(genomes * 8)
    score_bytes = _write_genomes(letters, fitness, firsts, length, bits, row_words, score_words)
    is_new, repeats = np.empty(len(members), bool), np.empty(len(members), np.uint32)
    _write_members(members, is_new, repeats)
    sections: list[Any] = [
        _HEADER.pack(VERSION, bits, len(members), genomes, length),
        np.packbits(is_new, bitorder="little"),
        repeats[: len(members) - genomes].astype(_index_type(genomes)),
        rows[: genomes * width],
        scores[:score_bytes],
    ]
    repetitive = width >= _LONG_ROW or 4 * genomes < len(members)
    return compressor(_THOROUGH if repetitive else _HASTY).compress(b"".join(sections))


def compressor(level: int) -> zstandard.ZstdCompressor:
    """Each thread keeps its own, since making one costs more than a small block does."""
    kept: dict[int, zstandard.ZstdCompressor] = vars(_local).setdefault("compressors", {})
    if level not in kept:
        kept[level] = zstandard.ZstdCompressor(level, write_checksum=True)
    return kept[level]


def unpack(raw: bytes) -> Individuals:
    """The individuals of a decompressed block."""
    _, bits, individuals, genomes, length = _HEADER.unpack_from(raw)
    index_type, width = np.dtype(_index_type(genomes)), length * bits // 8 + 1
    sizes = [-(-individuals // 8), (individuals - genomes) * index_type.itemsize, genomes * width]
    body = np.frombuffer(raw, np.uint8, offset=_HEADER.size)
    flags, repeats, letters, scores = np.split(body, np.cumsum(sizes))

    is_new = np.unpackbits(flags, count=individuals, bitorder="little").view(bool)
    members = np.cumsum(is_new) - 1
    members[~is_new] = repeats.view(index_type)
    if bits == 4:
        letters = np.stack((letters & 15, letters >> 4), axis=1)
    letters = letters.reshape(genomes, -1)
    return Individuals(letters[:, :length], _read_fitness(scores, letters[:, length]), members)


def _read_fitness(scores: Array, sizes: Array) -> Array:
    table = np.zeros((len(sizes), 8), np.uint8)
    table[np.arange(8) < sizes[:, np.newaxis]] = scores
    words, fitness = table.view("<u8")[:, 0], table.view("<f8")[:, 0].copy()
    return np.divide(1.0, words, out=fitness, where=(words > 0) & (sizes < 8))  # type: ignore[no-any-return]
