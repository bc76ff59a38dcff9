"""Runs as clients see them."""

import time
from contextlib import AbstractContextManager
from typing import Any

import orjson
from sqlite_utils import Database

from genepool.engine.problems import PROBLEMS
from genepool.queries import RunChoice, RunSearch
from genepool.schemas import runs as schemas
from genepool.service import memory
from genepool.service.errors import not_found
from genepool.service.runner import kernels
from genepool.service.workspace import Workspace
from genepool.storage import candidates, clock, listings, runs
from genepool.storage.runs import Run, WholeRun
from genepool.storage.store import Store

_SCHEMA = schemas.Run()


def read_run(store: Store, run_id: str) -> WholeRun:
    with store.read() as db:
        size = memory.JSON_GROWTH * runs.detail_bytes(db, run_id)
        run = runs.get(db, run_id) if size <= memory.TRIFLING else None
    if size > memory.TRIFLING:  # it may have to wait, which no transaction should
        memory.expect(size)
        with store.read(one_statement=True) as db:
            run = runs.get(db, run_id)
    if run is None:
        raise not_found("run")
    return run


def with_links(run: Run) -> dict[str, Any]:
    """A row of a list. Lists are long, so they do not go through the schema."""
    url = f"/v1/runs/{run.id}"
    links = {
        "self": url,
        "generations": f"{url}/generations",
        "events": f"{url}/events",
        "history": f"{url}/history.csv",
        "plot": f"{url}/fitness.svg",
        "dashboard": f"/runs/{run.id}",
    }
    if run.spec["history"] == "lineage":
        links |= {"ancestry": f"{url}/ancestry", "family_tree": f"{url}/ancestry.svg"}
    return vars(run) | {"links": links}


def dump(run: WholeRun, **more: Any) -> dict[str, Any]:
    spec = run.spec | {"problem": None}
    answer: dict[str, Any] = _SCHEMA.dump(with_links(run) | {"spec": spec} | more)
    answer["spec"]["problem"] = orjson.Fragment(run.problem)
    return answer


def dump_run(store: Store, run_id: str) -> dict[str, Any]:
    run = read_run(store, run_id)
    more: dict[str, Any] = {}
    awaited = set() if run.finished_at else kernels.being_compiled()
    if run.problem_type in awaited or (awaited and not run.started_at):  # the runners wait too
        more["compiling"] = True
    if run.analysis.get("scored_by") == "workers":
        with store.read() as db:
            more["candidates"] = candidates.counts(db, run_id)
    return dump(run, **more)


def find_runs(
    store: Store, choice: RunChoice, cursor: int | None, limit: int
) -> tuple[list[Run], int | None]:
    """A page of runs, and the cursor that gives those after them."""
    with _reading_page(store, limit) as db:
        return listings.page(db, choice, list(PROBLEMS), cursor, limit)


def follow_runs(workspace: Workspace, search: RunSearch, seconds: float) -> tuple[list[Run], int]:
    """The next runs to have finished, once there are any, and the cursor to go on from."""
    deadline, cursor = time.monotonic() + seconds, search.cursor
    while True:
        with _reading_page(workspace.store, search.limit) as db:
            found, more = listings.page(db, search, list(PROBLEMS), cursor, search.limit)
            cursor = more or max(cursor or 0, clock.last_finish(db))
        if found or not workspace.waiters.wait_for_finish(cursor, deadline - time.monotonic()):
            return found, cursor


def _reading_page(store: Store, limit: int) -> AbstractContextManager[Database]:
    memory.expect(memory.JSON_GROWTH * listings.page_characters(limit))
    return store.read()
