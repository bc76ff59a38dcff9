"""Putting resolved specs into the queue."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlite_utils import Database

from genepool.engine.presets import steps_an_individual
from genepool.engine.requests import SweepRequest
from genepool.engine.spec import Spec
from genepool.service.errors import ApiError
from genepool.service.runner.kernels import is_ready
from genepool.service.runner.slices import begin
from genepool.service.runs.breeding import breed
from genepool.service.runs.history import History
from genepool.service.workspace import Workspace
from genepool.status import Status
from genepool.storage import candidates, clock, idempotency, leases, queue, runs, slices, sweeps
from genepool.storage.groups import Group
from genepool.storage.idempotency import Key
from genepool.storage.inputs import Input
from genepool.storage.queue import Change
from genepool.storage.runs import NewRun

# Both bound how long a head start works outside the runners.
_HEAD_START_SECONDS = 0.001
_QUICK_STEPS = 2_000_000


def input_of(spec: Spec) -> Input:
    problem, given = spec.problem, spec.ga.initial_population
    return Input.of(problem.settings(), problem.analysis(), problem.genome.codec, given)


def brief_settings(spec: Spec) -> dict[str, Any]:
    """A spec's settings without those that its input holds."""
    settings = spec.settings()
    settings["ga"].pop("initial_population", None)
    for name in spec.problem.detail_fields:
        settings["problem"].pop(name, None)
    return settings


def recall(workspace: Workspace, key: Key | None) -> str | None:
    """The id of what an earlier request with this key made."""
    if key is None:
        return None
    with workspace.store.read() as db:
        return idempotency.recall(db, key)


def submit_run(
    workspace: Workspace,
    spec: Spec,
    key: Key | None = None,
    parent_id: str | None = None,
    awaited: bool = False,
) -> str:
    """An `awaited` run of quick generations gets a head start: its first slice is made here.

    Most runs then need no runner, and one commit in place of three.
    """
    new = NewRun(brief_settings(spec), input_of(spec), parent_id)
    first_slice = None
    if awaited and workspace.settings.runners > 0 and _is_quick(spec):
        first_slice = begin(spec, _HEAD_START_SECONDS, workspace.limits.history_bytes)

    def create(db: Database) -> tuple[list[Change], int]:
        [(run, run_id)] = runs.insert(db, [new]).items()
        changes, ending = [Change(run_id, Status.QUEUED)], first_slice and first_slice.ending
        if spec.problem.scored_outside:
            candidates.enlist(db, run)
        elif not ending:
            queue.enqueue(db, Group(run), [run])
        if first_slice or spec.problem.scored_outside:
            changes += leases.mark_started(db, Group(run), [run], clock.ticks(db)[0])
        generations = slices.store(db, {run: first_slice} if first_slice else {})
        if ending:
            changes += queue.record_endings(db, {run: ending})[0]
        return changes, generations

    run_id = _submit(workspace, key, 1, create, durable=first_slice is not None)
    if spec.problem.scored_outside and is_ready(spec.problem.type):  # else the first worker does it
        breed(workspace, History.of(workspace.store, run_id).head)
    return run_id


def _is_quick(spec: Spec) -> bool:
    steps = spec.ga.population_size * steps_an_individual(spec.problem, vars(spec.ga))
    unsuited = spec.ga.initial_population or spec.problem.scored_outside
    return steps <= _QUICK_STEPS and not unsuited and is_ready(spec.problem.type)


def submit_sweep(
    workspace: Workspace, request: SweepRequest, planned: Iterable[NewRun], key: Key | None
) -> str:
    new = list(planned)

    def create(db: Database) -> tuple[list[Change], int]:
        group, sweep_id = sweeps.insert(db, request)
        ids = runs.insert(db, new, sweep_id)
        queue.enqueue(db, group, ids)
        changes = [Change(run_id, Status.QUEUED) for run_id in ids.values()]
        return [Change(sweep_id, Status.QUEUED, kind="sweep"), *changes], 0

    return _submit(workspace, key, len(new), create, durable=False)


def require_room(workspace: Workspace) -> None:
    if not workspace.has_room():
        raise ApiError(
            503,
            "disk_full",
            f"The disk is at the free_disk_bytes limit, {workspace.limits.free_disk_bytes:,}. "
            "Delete runs or make room; paused runs then resume.",
        )


def _submit(
    workspace: Workspace,
    key: Key | None,
    count: int,
    create: Callable[[Database], tuple[list[Change], int]],
    durable: bool,
) -> str:
    """Whoever acknowledges an unfinished resource must flush the store first."""
    require_room(workspace)
    with workspace.store.write(durable) as db:
        if key and (earlier := idempotency.recall(db, key)):
            return earlier
        if queue.length(db) + count > (most := workspace.limits.queued_runs):
            detail = f"The queue would pass the queued_runs limit of {most:,}. Try again later."
            raise ApiError(429, "queue_full", detail)
        changes, generations = create(db)
        if key:
            idempotency.remember(db, key, changes[0].id)
    workspace.announce(changes, generations)
    return changes[0].id
