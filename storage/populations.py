"""Every individual, in compressed blocks of many generations. docs/storage.md has the format."""

import struct
import threading
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray
from sqlite_utils import Database

_HEADER = struct.Struct("<BBxxIII")  # version, bits a letter; individuals, genomes, bytes a genome
_VERSION = 1

_PARAMETERS = zstandard.ZstdCompressionParameters.from_level(1, write_checksum=True)
_local = threading.local()


class Individuals(NamedTuple):
    """Each different genome and its fitness, and which of them each individual is."""

    letters: NDArray[np.uint8]
    fitness: NDArray[np.float64]
    members: NDArray[np.uint32]


class Block(NamedTuple):
    generation: int
    generations: int
    data: bytes


def _member_type(genomes: int) -> str:
    return "<u2" if genomes <= 2**16 else "<u4"


def pack(individuals: Individuals, length: int) -> bytes:
    """`length` is the number of letters in a row; the zeros after it must fill an even width."""
    letters, fitness, members = individuals
    bits = 4 if letters.max() < 16 else 8
    if bits == 4:
        pairs = letters.view("<u2")
        letters = (pairs | pairs >> 4).astype(np.uint8)
    width = -(-length * bits // 8)
    sections = (
        _HEADER.pack(_VERSION, bits, len(members), len(fitness), width),
        fitness.astype("<f8", copy=False).tobytes(),
        members.astype(_member_type(len(fitness))).tobytes(),
        letters[:, :width].view(f"V{width}").tobytes(),
    )
    if not hasattr(_local, "compressor"):
        _local.compressor = zstandard.ZstdCompressor(compression_params=_PARAMETERS)
    return bytes(_local.compressor.compress(b"".join(sections)))


def unpack(data: bytes) -> Individuals:
    raw = zstandard.decompress(data)
    version, bits, individuals, genomes, width = _HEADER.unpack_from(raw)
    if version != _VERSION:
        raise ValueError(f"Unknown population block version {version}.")
    fitness = np.frombuffer(raw, "<f8", genomes, _HEADER.size)
    members = np.frombuffer(raw, _member_type(genomes), individuals, _HEADER.size + fitness.nbytes)
    letters = np.frombuffer(raw, np.uint8, offset=len(raw) - genomes * width)
    if bits == 4:
        letters = np.stack((letters & 15, letters >> 4), axis=1)
    return Individuals(letters.reshape(genomes, -1), fitness, members.astype(np.uint32))


def block_with(db: Database, run: int, generation: int) -> Block:
    sql = """SELECT generation, generations, block FROM populations
        WHERE run = ? AND generation <= ? ORDER BY generation DESC LIMIT 1"""
    return Block(*db.execute(sql, (run, generation)).fetchone())


def population(block: Block, generation: int) -> Individuals:
    """One of a block's generations."""
    letters, fitness, members = unpack(block.data)
    by_generation = members.reshape(block.generations, -1)
    return Individuals(letters, fitness, by_generation[generation - block.generation])
