"""A run, with its history as data frames and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import orjson

from genepool.client.connection import Connection, GenepoolError
from genepool.client.progress import Progress
from genepool.status import Status

if TYPE_CHECKING:
    import pandas

_LONG_WAIT, _WATCHED_WAIT = 60, 0.5


@dataclass(frozen=True)
class Plot:
    """A notebook shows it."""

    connection: Connection = field(repr=False)
    path: str

    def save(self, file: str | Path) -> None:
        """As SVG or PNG, by the file's name."""
        if (form := Path(file).suffix.lower()) not in (".svg", ".png"):
            raise ValueError("The file's name must end in .svg or .png.")
        Path(file).write_bytes(self.connection.send("GET", self.path + form).content)

    def _repr_svg_(self) -> str:
        return self.connection.send("GET", f"{self.path}.svg").text


class Run:
    """A run as it was when it was last read. `answer` has every field that the API gives."""

    def __init__(self, connection: Connection, answer: dict[str, Any]) -> None:
        self._connection, self._path = connection, answer["links"]["self"]
        self._take(answer)

    def _take(self, answer: dict[str, Any]) -> "Run":
        self.answer = answer
        self.id: str = answer["id"]
        self.status = Status(answer["status"])
        self.stop_reason: str | None = answer["stop_reason"]
        self.solved: bool = answer["solved"]
        self.generations: int = answer["generations"]
        self.evaluations: int = answer["evaluations"]
        self.spec: dict[str, Any] = answer["spec"]
        self.best: dict[str, Any] = answer["best"] or {}  # empty until something has succeeded
        return self

    def __repr__(self) -> str:
        facts = f"{self.status}, {self.evaluations:,} evaluations, best {self.best.get('fitness')}"
        return f"<Run {self.id}: {facts}>"

    @property
    def needs_workers(self) -> bool:
        return self.answer["analysis"].get("scored_by") == "workers" and not self.status.finished

    def refresh(self, wait: float = 0) -> "Run":
        return self._take(self._connection.get(self._path, wait=wait or None))

    def wait(self, progress: bool | None = None) -> "Run":
        """Return when it has finished, and raise if it has failed."""
        with Progress(progress) as line:
            while not self.status.finished:
                line.show(self.answer)
                self.refresh(_WATCHED_WAIT if line.is_shown else _LONG_WAIT)
        if self.status == Status.FAILED:
            raise GenepoolError(f"Run {self.id} failed: {self.answer['error']}", code="run_failed")
        return self

    def cancel(self) -> "Run":
        return self._take(self._connection.post(f"{self._path}/cancel"))

    def delete(self) -> None:
        try:
            self._connection.send("DELETE", self._path)
        except GenepoolError as error:
            if error.status != 404:  # an earlier try may have done it
                raise

    def continued(self, **overrides: Any) -> "Run":
        """Start a new run from this one's last population, such as with `stop={...}`."""
        return Run(
            self._connection, self._connection.post(f"{self._path}/continue", overrides, wait=0)
        )

    def history(self) -> "pandas.DataFrame":
        """A row for each generation."""
        return _frame(self._export())

    def individuals(self) -> "pandas.DataFrame":
        """A row for each individual of each generation."""
        return _frame(self._export(individuals=True))

    def front(self) -> "pandas.DataFrame":
        """The feasible solutions that nothing beats on every objective."""
        return _frame(pages(self._connection, f"{self._path}/front"))

    def failures(self) -> "pandas.DataFrame":
        """The candidates that workers could not score, each with its error."""
        return _frame(pages(self._connection, f"{self._path}/failures"))

    def plot(self, picture: Literal["fitness", "front"] = "fitness") -> Plot:
        return Plot(self._connection, f"{self._path}/{picture}")

    def _export(self, **query: Any) -> Iterator[dict[str, Any]]:
        lines = self._connection.send("GET", f"{self._path}/history.ndjson", **query).content
        return map(orjson.loads, lines.splitlines())


def pages(connection: Connection, path: str, **query: Any) -> Iterator[dict[str, Any]]:
    page = connection.get(path, **query)
    yield from page["items"]
    while page["next"]:
        page = connection.get(page["next"])
        yield from page["items"]


def _frame(rows: Iterator[Mapping[str, Any]]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise ImportError("A data frame needs pandas: pip install pandas") from error
    listed = list(rows)
    is_nested = bool(listed) and any(isinstance(value, dict) for value in listed[0].values())
    return pandas.json_normalize(listed) if is_nested else pandas.DataFrame(listed)  # 4 x as fast
