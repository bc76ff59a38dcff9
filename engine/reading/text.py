"""From the bytes of a file to its text, and from a text to parts that are quick to work on."""

import re
from collections.abc import Iterator

import regex

# Unicode, and what Windows saves for Western, Cyrillic and East Asian languages.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)

# One call into C holds the GIL, so a long text is handled this many characters at a time.
# The `regex` module lets go of it while searching, and may be given a whole text.
_PIECE = 2**16

_LINE_BREAK = regex.compile(r"\r\n?|[\n\x85\u2028\u2029]")
_LINE_BREAKS = re.compile(r"[\r\n\x85\u2028\u2029]+")


def decode(data: bytes) -> str:
    """A ValueError says why the bytes are no text."""
    import chardet  # few requests need it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8")


def pieces(text: str) -> Iterator[str]:
    return (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))


def without_space(text: str) -> str:
    return "".join("".join(piece.split()) for piece in pieces(text))


def lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = _LINE_BREAK.search(text, start + _PIECE)
        end = found.end() if found else len(text)
        yield from text[start:end].splitlines()
        start = end


def has_lines(text: str) -> bool:
    """Whether more than one line has something on it."""
    return bool(_LINE_BREAK.search(text.strip()))


def without_line_breaks(text: str) -> str:
    return "".join(_LINE_BREAKS.sub("", piece) for piece in pieces(text))
