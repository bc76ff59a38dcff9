"""Moving a run that workers score on to its next generation. Any request may do it."""

import threading
from collections.abc import Mapping
from weakref import WeakValueDictionary

from genepool.service.runner import kernels
from genepool.service.runner.rounds import Outcome, close_round
from genepool.service.workspace import Workspace
from genepool.status import Status
from genepool.storage import candidates, leases, queue, slices
from genepool.storage.candidates import MOST_OFFERS, Candidate, Failure, Offer, Result
from genepool.storage.queue import Ending
from genepool.storage.runs import Head
from genepool.storage.slices import Slice

_ABANDONED = f"No worker answered, though it was offered {MOST_OFFERS} times."

_breeding: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def breed(
    workspace: Workspace, run: Head, last: Mapping[int, Result] = {}, offer: Offer | None = None
) -> list[Candidate] | None:
    """Return what the `offer` has leased of the next generation, or None if nothing was done.

    The generation under way must be complete, or become so with the `last` results. Those then
    reach the disk as part of its history, so a whole batch takes one transaction.
    """
    return _close(workspace, run, last, offer) if workspace.has_room() else None


def cancel(workspace: Workspace, run: Head) -> None:
    """What was told of the generation under way goes into the history."""
    while _close(workspace, run, cancelling=True) is None:
        with workspace.store.read(one_statement=True) as db:
            if candidates.round_of(db, run.key) is None:
                return


def _close(
    workspace: Workspace,
    run: Head,
    last: Mapping[int, Result] = {},
    offer: Offer | None = None,
    cancelling: bool = False,
) -> list[Candidate] | None:
    """The engine works outside the write lock. Its work is dropped if a result comes meanwhile."""
    store = workspace.store
    if not cancelling:
        kernels.prepare(run.problem_type)
    with _breeding.setdefault(run.id, threading.Lock()):
        with store.read() as db:
            ids = candidates.round_of(db, run.key)
            is_due = cancelling or candidates.is_complete(db, run.key)
            if ids is None or not (is_due or last):
                return None
            if max(last, default=-1) >= ids.end_id:  # the caller refuses an id that is unknown
                return None
            stored, (job,) = candidates.told(db, run.key), leases.jobs(db, [run.key])
        told = [*map({**last, **stored}.get, range(*ids))]
        untold = told.count(None)
        if untold and not is_due:
            return None
        if cancelling and untold == len(told):
            piece, genomes = Outcome(Slice(), [])
        else:
            piece, genomes = close_round(job, told, workspace.limits.history_bytes)
        errors = {
            number: one or _ABANDONED
            for number, one in enumerate(told, ids.first_id)
            if isinstance(one, str) or (one is None and not cancelling)
        }
        if cancelling:
            piece, genomes = _cut_short(piece, untold)
        with store.write(durable=bool(last or piece.ending)) as db:
            if candidates.round_of(db, run.key) != ids or candidates.told(db, run.key) != stored:
                return None
            candidates.keep_failures(db, run.key, errors)
            leased = candidates.next_round(db, run.key, genomes, offer)
            if piece.ending and piece.ending.status == Status.FAILED and not piece.ending.error:
                piece.ending = _all_failed(candidates.failures(db, run.key, 0, 1))
            generations = slices.store(db, {run.key: piece})
            changes = queue.finish(db, run.group, {run.key: piece.ending}) if piece.ending else []
    workspace.announce(changes, generations)
    workspace.waiters.stir(run.id)
    return leased


def _cut_short(piece: Slice, untold: int) -> Outcome:
    """Candidates that nobody scored are no evaluations."""
    if piece.statistics is not None:
        piece.statistics = piece.statistics.copy()
        piece.statistics["evaluations"] -= untold
        piece.evaluations -= untold
    piece.checkpoint, piece.ending = None, Ending(Status.CANCELLED, "cancelled")
    return Outcome(piece, [])


def _all_failed(first: list[Failure]) -> Ending:
    cause = f" The first said: {first[0].error}" if first else ""
    return Ending(Status.FAILED, error=f"Every candidate failed.{cause}")
