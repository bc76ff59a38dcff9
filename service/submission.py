"""Putting resolved specs into the queue."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlite_utils import Database

from engine.spec import Spec
from service.errors import ApiError
from service.workspace import Workspace
from storage import idempotency, queue, runs, sweeps
from storage.idempotency import Key
from storage.inputs import Input
from storage.queue import Change
from storage.runs import NewRun


def input_of(spec: Spec) -> Input:
    problem, given = spec.problem, spec.ga.initial_population
    return Input.of(problem.settings(), problem.analysis(), problem.genome.spelling, given)


def brief_settings(spec: Spec) -> dict[str, Any]:
    """A spec's settings without those that its input holds."""
    settings = spec.settings()
    settings["ga"].pop("initial_population", None)
    for name in spec.problem.bulky:
        settings["problem"].pop(name, None)
    return settings


def recall(workspace: Workspace, key: Key | None) -> str | None:
    """The id of what an earlier request with this key made."""
    if key is None:
        return None
    with workspace.store.read() as db:
        return idempotency.recall(db, key)


def submit_run(
    workspace: Workspace, spec: Spec, key: Key | None = None, parent_id: str | None = None
) -> str:
    new = NewRun(brief_settings(spec), input_of(spec), parent_id)

    def create(db: Database) -> list[Change]:
        [(run, run_id)] = runs.insert(db, [new]).items()
        queue.enqueue(db, run, [run])
        return [Change(run_id, "queued")]

    return _submit(workspace, key, 1, create)


def submit_sweep(
    workspace: Workspace, request: dict[str, Any], planned: Iterable[NewRun], key: Key | None
) -> str:
    new = list(planned)

    def create(db: Database) -> list[Change]:
        sweep, sweep_id = sweeps.insert(db, request["spec"], request["grid"], request["seeds"])
        ids = runs.insert(db, new, sweep_id)
        queue.enqueue(db, -sweep, ids)
        changes = [Change(run_id, "queued") for run_id in ids.values()]
        return [Change(sweep_id, "queued", kind="sweep"), *changes]

    return _submit(workspace, key, len(new), create)


def require_room(workspace: Workspace) -> None:
    if not workspace.has_room():
        raise ApiError(
            503,
            "disk_full",
            f"The disk is at the free_disk_bytes limit, {workspace.limits.free_disk_bytes:,}. "
            "Delete runs or make room; paused runs then resume.",
        )


def _submit(
    workspace: Workspace, key: Key | None, count: int, create: Callable[[Database], list[Change]]
) -> str:
    """Nothing is flushed here: whoever acknowledges an unfinished resource must do that."""
    require_room(workspace)
    with workspace.store.write(durable=False) as db:
        if key and (earlier := idempotency.recall(db, key)):
            return earlier
        if queue.length(db) + count > (most := workspace.limits.queued_runs):
            detail = f"The queue would pass the queued_runs limit of {most:,}. Try again later."
            raise ApiError(429, "queue_full", detail)
        changes = create(db)
        if key:
            idempotency.remember(db, key, changes[0].id)
    workspace.announce(changes)
    return changes[0].id
