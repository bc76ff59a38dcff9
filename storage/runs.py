"""Creating and reading runs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import orjson
from sqlite_utils import Database

from genepool.engine import ENGINE_VERSION
from genepool.status import Status
from genepool.storage import captions, clock, inputs
from genepool.storage.groups import Group
from genepool.storage.inputs import Input
from genepool.storage.sql import execute_rows, text_bytes, to_json

SINGLE, IN_SWEEP = "", "in_sweep"  # every run has one of these two labels


@dataclass
class Run:
    """A run as it is stored. Its `spec` and its `best` lack their detail fields."""

    id: str
    status: Status
    stop_reason: str | None
    solved: bool
    spec: dict[str, Any]
    generations: int
    evaluations: int
    seconds: float
    engine_version: int
    analysis: dict[str, Any]
    best: dict[str, Any] | None
    created_at: str
    started_at: str | None
    finished_at: str | None
    parent_id: str | None
    sweep_id: str | None
    cell: int | None
    error: str | None

    @property
    def problem_type(self) -> str:
        return str(self.spec["problem"]["type"])


@dataclass
class WholeRun(Run):
    """A run with its detail fields. The problem's are left as JSON, since they can be huge."""

    problem: bytes


_FIELDS = [field.name for field in fields(Run)]


class NewRun(NamedTuple):
    spec: dict[str, Any]  # without its detail fields, which are in the input
    input: Input
    parent_id: str | None = None
    cell: int | None = None


class Head(NamedTuple):
    """Enough of a run to find its history."""

    key: int
    id: str
    group: Group
    status: Status
    generations: int
    input: str
    population_size: int
    history: str
    name: str | None
    problem: dict[str, Any]  # without its detail fields
    by_workers: bool

    @property
    def problem_type(self) -> str:
        return str(self.problem["type"])


def label(kind: str, text: str) -> str:
    # Escaped, because SQLite's JSON functions end a string at a NUL.
    return f"{kind}:{json.dumps(text)}"


def _labels(spec: dict[str, Any], sweep_id: str | None) -> str:
    texts = [("sweep_id", sweep_id), ("name", spec.get("name"))]
    texts += [("tag", tag) for tag in dict.fromkeys(spec.get("tags", ()))]
    labels = (label(kind, text) for kind, text in texts if text is not None)
    return to_json([IN_SWEEP if sweep_id else SINGLE, *labels])


def insert(db: Database, runs: Sequence[NewRun], sweep_id: str | None = None) -> dict[int, str]:
    """Return the key and id of each."""
    inputs.insert(db, list({run.input.digest: run.input for run in runs}.values()))
    ticks = clock.ticks(db, len(runs))
    ids = [clock.new_id(tick) for tick in ticks]
    rows = [
        (
            *(run_id, run.spec["problem"]["type"], ENGINE_VERSION, clock.timestamp(tick), tick),
            *(run.parent_id, sweep_id, run.cell, run.input.digest),
            *(_labels(run.spec, sweep_id), to_json(run.spec)),
        )
        for run, run_id, tick in zip(runs, ids, ticks, strict=True)
    ]
    execute_rows(
        db,
        """INSERT INTO runs (id, type, engine_version, created_at, created_tick,
            parent_id, sweep_id, cell, input, labels, spec) VALUES {rows}""",
        rows,
    )
    (last,) = db.execute("SELECT last_insert_rowid()").fetchone()
    keys = range(last + 1 - len(ids), last + 1)
    captions.insert(db, zip(keys, ticks, (run.spec for run in runs), strict=True))
    return dict(zip(keys, ids, strict=True))


def head(db: Database, run_id: str) -> Head | None:
    sql = """SELECT runs.key, sweeps.key, runs.status, generations, input,
            EXISTS (SELECT 1 FROM worker_runs WHERE run = runs.key), runs.spec
        FROM runs LEFT JOIN sweeps ON sweeps.id = sweep_id WHERE runs.id = ? AND NOT deleted"""
    row = db.execute(sql, (run_id,)).fetchone()
    if row is None:
        return None
    key, sweep, status, generations, digest, by_workers, text = row
    spec = orjson.loads(text)
    group = Group(sweep, is_sweep=True) if sweep else Group(key)
    return Head(
        key=key,
        id=run_id,
        group=group,
        status=Status(status),
        generations=generations,
        input=digest,
        population_size=spec["ga"]["population_size"],
        history=spec["history"],
        name=spec.get("name"),
        problem=spec["problem"],
        by_workers=bool(by_workers),
    )


def is_deleted(db: Database, key: int) -> bool:
    return not db.execute("SELECT 1 FROM runs WHERE key = ? AND NOT deleted", (key,)).fetchone()


def _brief(row: Sequence[Any]) -> dict[str, Any]:
    run = dict(zip(_FIELDS, row, strict=False))
    run["status"], run["solved"] = Status(run["status"]), bool(run["solved"])
    for name in ("spec", "analysis", "best"):
        run[name] = run[name] and orjson.loads(run[name])
    return run


_SELECT = f"SELECT {', '.join(_FIELDS)}"
_DETAILS = (("inputs", "problem"), ("inputs", "initial_population"), ("solutions", "details"))
_WHOLE = f"""{_SELECT}, CAST(problem AS BLOB), initial_population, details
    FROM runs JOIN inputs ON digest = input LEFT JOIN solutions ON run = key
    WHERE id = ? AND NOT deleted"""


def detail_bytes(db: Database, run_id: str) -> int:
    """How much text `get` would read."""
    sql = """SELECT inputs.rowid, iif(typeof(initial_population) = 'text', inputs.rowid, NULL), run
        FROM runs JOIN inputs ON digest = input LEFT JOIN solutions ON run = key WHERE id = ?"""
    rowids = zip(_DETAILS, db.execute(sql, (run_id,)).fetchone() or (), strict=False)
    return sum(text_bytes(db, *place, rowid) for place, rowid in rowids if rowid is not None)


def get(db: Database, run_id: str) -> WholeRun | None:
    if not (rows := db.execute(_WHOLE, (run_id,)).fetchall()):
        return None
    (row,) = rows
    problem, given, details = row[-3:]
    run = WholeRun(**_brief(row), problem=problem)
    if given:
        run.spec["ga"]["initial_population"] = orjson.loads(given)
    if run.best and details:
        run.best |= orjson.loads(details)
    return run


def briefs(db: Database, keys: Sequence[int], most_characters: int) -> list[Run]:
    """Runs without their detail fields, in the order of `keys`, until their text is this long."""
    sql = f"""{_SELECT} FROM (SELECT value AS wanted FROM json_each(?))
        CROSS JOIN runs ON key = wanted JOIN inputs ON digest = input"""
    found = []
    for row in db.execute(sql, (to_json(keys),)):
        found.append(Run(**_brief(row)))
        most_characters -= sum(len(value) for value in row if isinstance(value, str))
        if most_characters < 0:
            break
    return found
