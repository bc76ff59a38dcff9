"""What the search-quality cases share."""

from collections.abc import Callable
from typing import Any, NamedTuple

Run = dict[str, Any]


class Trial(NamedTuple):
    submit: Callable[[dict[str, Any]], Run]  # posts a spec and returns the finished run
    seed: int  # every instance is drawn from this
    scale: float  # multiplies the number of instances

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.scale))


class Row(NamedTuple):
    """One line of the table in docs/performance.md."""

    case: str
    runs: int
    goal: str
    tuned: str
    classic: str
    met: bool
