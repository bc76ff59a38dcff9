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

from genepool.engine.arrays import Bytes, Flags, Floats, Indices, Ints, Words
from genepool.engine.formulas.elementary import BITS_OF_2_TO_52
from genepool.engine.jit import Array, primitive
from genepool.engine.units import entry

_HEADER = struct.Struct("<BBxxIII")  # version, bits a letter; individuals, genomes, letters
VERSION = 1

_LONG_ROW = 16  # bytes, from which compressing pays for its time
_THOROUGH, _HASTY = 1, -200
_local = threading.local()

_Pairs = Annotated[Array, numba.uint16[::1]]
_Overlapping = Annotated[Array, numba.uint64[:]]  # see `_overlapping_words`


class Individuals(NamedTuple):
    """Each different genome and its fitness, and which of them each individual is."""

    letters: Array
    fitness: Array
    members: Array
    results: Array | None = None  # objectives and constraints, where a run keeps them


@primitive
def _leading_zeros(_typing: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.uint64), generate


@entry
def _condense(pairs: _Pairs, packed: Bytes, fitness: Floats, words: Words) -> None:
    """Two letters to a byte, and a word for each fitness. For all rows, since that vectorises.

    The word is n for exactly 1/n, as most of arithmetic's are, and otherwise the double's bits.
    """
    for index in range(len(pairs)):
        packed[index] = pairs[index] | pairs[index] >> 4
    for index in range(len(fitness)):
        whole = np.rint(min(1.0 / fitness[index], 2.0**52))
        # AVX2 cannot convert it, but it is the last bits of 2^52 + n.
        count = np.float64(whole + 2.0**52).view(np.int64) - BITS_OF_2_TO_52
        plain = np.float64(fitness[index]).view(np.int64)
        words[index] = count if 1.0 / whole == fitness[index] else plain


@entry
def _write_genomes(
    source: _Overlapping,
    stride: int,
    words: Words,
    firsts: Ints,
    used_bits: int,
    rows: _Overlapping,
    scores: _Overlapping,
) -> int:
    """Return how many bytes the fitnesses take. A write may overrun into the next place."""
    whole, spare = np.uint64(used_bits // 64), np.uint64(used_bits % 64)
    width, end, mask = used_bits // 8 + 1, np.uint64(0), (np.uint64(1) << spare) - np.uint64(1)
    for genome in range(len(firsts)):
        first, start = np.uint64(firsts[genome] * stride), np.uint64(genome * width)
        word = words[np.uint64(firsts[genome])]
        size = np.uint64(71 - _leading_zeros(word)) >> np.uint64(3)
        for _ in range(whole):
            rows[start] = source[first]
            first, start = first + np.uint64(8), start + np.uint64(8)
        rows[start] = source[first] & mask | size << spare
        scores[end] = word
        end += size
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
    packed, source = _overlapping_words(letters.size * bits // 8)
    words, pairs = np.empty(len(fitness), np.uint64), letters.reshape(-1).view(np.uint16)
    _condense(pairs if bits == 4 else pairs[:0], packed, fitness, words)
    if bits == 8:
        packed[: letters.size] = letters.reshape(-1)
    stride, used = letters.shape[1] * bits // 8, length * bits
    score_bytes = _write_genomes(source, stride, words, firsts, used, row_words, score_words)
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
