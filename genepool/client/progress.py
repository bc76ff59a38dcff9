"""One line that shows how far a run has come."""

import sys
from collections.abc import Mapping
from typing import Any


class Progress:
    def __init__(self, wanted: bool | None) -> None:
        """By default it is shown in a terminal and in a notebook."""
        watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        self.is_shown, self._width = watched if wanted is None else wanted, 0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_error: object) -> None:
        if self._width:
            self._write("")

    def show(self, run: Mapping[str, Any]) -> None:
        if not self.is_shown:
            return
        budget, failed = (
            run["spec"]["stop"].get("max_evaluations"),
            run.get("candidates", {}).get("failed"),
        )
        parts = [f"{run['evaluations']:,}" + (f" of {budget:,}" if budget else "") + " evaluations"]
        if run["best"]:
            infeasible = " (infeasible)" if run["best"].get("feasible") is False else ""
            parts.append(f"best {run['best']['fitness']:.6g}{infeasible}")
        else:
            parts.append("compiling the search, once" if run.get("compiling") else "starting")
        self._write(", ".join([*parts, f"{failed:,} failed"] if failed else parts))

    def _write(self, line: str) -> None:
        print("\r" + line.ljust(self._width), end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)
