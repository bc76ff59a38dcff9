"""What the operators change (genes) and what a problem reads (letters).

Genes are the genotype and letters the phenotype, and usually they are the same. Under a bit
code, four genes of one bit each select a letter.
Rows of both are padded with zeros to whole 64-bit words, so that kernels can move eight at once.
"""

from collections.abc import Sequence

import numpy as np

from genepool.engine.arrays import ByteRows, Bytes, copy
from genepool.engine.codec import Codec
from genepool.engine.jit import Array, inlined
from genepool.engine.units import apart

CODE_BITS = 4


def padded(length: int) -> int:
    return -(-length // 8) * 8


class Genome:
    def __init__(
        self,
        values: Sequence[int] | Array,
        names: Sequence[Sequence[str]] | Codec,
        code: Sequence[int] = (),
    ) -> None:
        """`values` counts the letters of each position; `code` is the letter for each 4 bits."""
        self.length = len(values)
        self.codec = names if isinstance(names, Codec) else Codec(names, self.length)
        self.code = np.array(code, np.uint8)
        self.alleles = np.array([2] * (CODE_BITS * self.length) if code else values, np.int64)
        self.gene_count = len(self.alleles) if code else self.codec.length
        self.letter_width = padded(self.length)
        self.gene_width = padded(len(self.alleles))


@inlined
def _letter(code: Array, genes: Array, row: int, position: int) -> int:
    value = 0
    for bit in range(CODE_BITS):
        value = 2 * value + genes[row, CODE_BITS * position + bit]
    return int(code[value])


@apart
def express(code: Bytes, length: int, genes: ByteRows, letters: ByteRows) -> None:
    """Genes to letters."""
    if len(code) == 0:
        copy(genes, letters)
        return
    for row in range(len(genes)):
        for position in range(letters.shape[1]):
            letters[row, position] = _letter(code, genes, row, position) if position < length else 0


@apart
def inherit(code: Bytes, length: int, letters: ByteRows, genes: ByteRows) -> None:
    """Letters to genes. Bits that already select the right letter stay."""
    if len(code) == 0:
        copy(letters, genes)
        return
    for row in range(len(genes)):
        for position in range(length):
            if _letter(code, genes, row, position) != letters[row, position]:
                value = 0
                while code[value] != letters[row, position]:
                    value += 1
                for bit in range(CODE_BITS):
                    genes[row, CODE_BITS * position + bit] = (value >> (CODE_BITS - 1 - bit)) & 1
