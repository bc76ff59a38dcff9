"""Reading a sequence as people type it, or as a table, a trace or a FASTA file holds it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice

from genepool.engine.errors import quote, refuse
from genepool.engine.limits import Limits
from genepool.engine.problems.flib import typed
from genepool.engine.reading.errors import ReadingError
from genepool.engine.reading.fasta import is_fasta, read_fasta
from genepool.engine.reading.symbols import (
    BETWEEN_WORDS,
    LONGEST_SYMBOL,
    characters,
    normal,
    stand_apart,
    words,
)
from genepool.engine.reading.table import read_column
from genepool.engine.reading.text import lines, pieces, without_line_breaks, without_space
from genepool.engine.requests import Settings

SPLITS = ("characters", "words", "lines", "fasta")

_OPTIONS = ("split", "column", "header", "separator")
_INVISIBLE = "\ufeff\u200b"
_MOST_SPELLINGS = 4096  # far more than any alphabet has, however its accents are encoded
_NEEDLESS_END = re.compile(r"(?<=\w)\.0*+$")


def options_of(given: Settings) -> Settings:
    """The settings that say how to cut a text."""
    return {name: given[name] for name in _OPTIONS if given.get(name) is not None}


def read_sequence(
    given: Settings, parent: str, limits: Limits
) -> tuple[Sequence[str], Settings | None]:
    """The symbols of `given["sequence"]`, and what must be kept to read more in the same way.

    The symbols may come as a string, where each is a single code point. A resolved spec holds
    symbols that are already cut, so its `reading` is only passed on.
    """
    sequence, options = given["sequence"], options_of(given)
    reader = _Reader(limits, given.get("alphabet") or ())
    try:
        if isinstance(sequence, str):
            sequence = _visible(sequence)
            if not options and is_fasta(sequence):
                options = {"split": "fasta"}
            symbols = reader.cut(sequence, options)
        elif options:
            raise ReadingError("Has no effect on an array: leave it out.", next(iter(options)))
        else:
            symbols = reader.gather(sequence)
    except ReadingError as error:
        raise refuse(f"{parent}/{error.setting or 'sequence'}", str(error)) from error
    check_length(len(symbols), f"{parent}/sequence", limits)
    return symbols, options or given.get("reading") or None


def check_length(length: int, pointer: str, limits: Limits) -> None:
    if length > (most := limits.sequence_length):
        raise refuse(
            pointer, f"The sequence is over the sequence_length limit of {most:,} symbols."
        )


def shortest_form(symbols: Sequence[str]) -> str | list[str]:
    """A string if that reads back as these symbols, and otherwise a list."""
    distinct = set(symbols)
    plain = not any(
        len(one) > 1 or one in _INVISIBLE or BETWEEN_WORDS.match(one) for one in distinct
    )
    if plain and stand_apart(distinct) and normal(text := "".join(symbols)) == text:
        return text
    return [*symbols]


class _Reader:
    """Stops one symbol past the limit, so that the rest of a long text costs nothing."""

    def __init__(self, limits: Limits, alphabet: Collection[str]) -> None:
        self.limits, self.alphabet = limits, alphabet

    def cut(self, text: str, options: Settings) -> Sequence[str]:
        split, header = options.get("split"), options.get("header")
        if "column" in options:
            if split not in (None, "words"):
                raise ReadingError(f'Takes whole cells, so split cannot be "{split}".', "column")
            return self._column(text, options)
        if "separator" in options:
            raise ReadingError("Has no effect without column.", "separator")
        if split == "lines":
            return self.gather(islice(filter(None, map(str.strip, lines(text))), header or 0, None))
        if header is not None:
            raise ReadingError('Has no effect without column, or split "lines".', "header")
        if split == "fasta":
            return self.gather(chain.from_iterable(read_fasta(text)))
        if split == "words":
            return self.gather(words(text))
        text = text.strip()
        if split == "characters":
            return self._characters(without_line_breaks(text))
        return self._as_typed(text) if BETWEEN_WORDS.search(text) else self._characters(text)

    def gather(self, spellings: Iterable[str]) -> list[str]:
        """Each spelling is checked once, and equal symbols share one string."""
        seen: dict[str, str] = {}

        def admit(spelling: str) -> str:
            if len(seen) == _MOST_SPELLINGS:
                raise ReadingError(
                    f"Has more than {_MOST_SPELLINGS:,} different symbols, over the "
                    f"alphabet_size limit of {self.limits.alphabet_size}."
                )
            if len(spelling) > LONGEST_SYMBOL and spelling in self.alphabet:
                symbol = normal(spelling)  # no request has such an alphabet, but a stored run may
            elif len(spelling) > LONGEST_SYMBOL or len(symbol := normal(spelling)) > LONGEST_SYMBOL:
                raise ReadingError(
                    f"{quote(spelling)} is too long: a symbol has at most {LONGEST_SYMBOL} "
                    "characters."
                )
            return seen.setdefault(spelling, symbol)

        taken = islice(spellings, self.limits.sequence_length + 1)
        return [seen.get(spelling) or admit(spelling) for spelling in taken]

    def _characters(self, text: str) -> Sequence[str]:
        return text if text.isascii() else self.gather(characters(text))

    def _as_typed(self, text: str) -> Sequence[str]:
        if typed.is_spaced_bits(text):
            typed.check_bits(text)
            return without_space(text)
        symbols = self.gather(map(typed.check_word, words(text)))
        typed.check_characters(text, symbols)
        return symbols

    def _column(self, text: str, options: Settings) -> list[str]:
        header, separator = options.get("header"), options.get("separator")
        known = set(self.alphabet)
        symbols = self.gather(read_column(text, options["column"], header, separator, known))
        if not known:
            _check_spellings(symbols)
        return symbols


def _visible(text: str) -> str:
    if not any(mark in text for mark in _INVISIBLE):
        return text
    return "".join(re.sub(f"[{_INVISIBLE}]+", "", piece) for piece in pieces(text))


def _check_spellings(symbols: list[str]) -> None:
    """In a table that people typed, Rain and rain are more often a slip than two things."""
    first: dict[str, str] = {}
    for symbol in dict.fromkeys(symbols):
        key = _NEEDLESS_END.sub("", unicodedata.normalize("NFKC", symbol))
        if (other := first.setdefault(key.casefold() if len(key) > 1 else key, symbol)) != symbol:
            raise ReadingError(
                f"{quote(other)} and {quote(symbol)} could be one symbol or two. Spell them "
                "alike, or list every symbol in alphabet."
            )
