"""How the engine refuses a spec."""

from typing import NamedTuple


class Fault(NamedTuple):
    pointer: str  # a JSON pointer into the request
    detail: str


class SpecError(ValueError):
    """One or more faults, each saying where it is and how to mend it."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return " ".join(f"{at}: {detail}" if at else detail for at, detail in self.faults)


def refuse(pointer: str, detail: str) -> SpecError:
    return SpecError(Fault(pointer, detail))


def quote(text: str, most: int = 40) -> str:
    """Users' text, short enough for a message."""
    return repr(text if len(text) <= most else text[:most] + "…")
