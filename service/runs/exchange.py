"""Ask and tell: workers take candidates on lease, and bring back their results."""

import struct
import time
from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from sqlite_utils import Database

from genepool.engine.errors import Fault, SpecError
from genepool.engine.requests import Tell, Told
from genepool.engine.variables import Variables
from genepool.service import memory
from genepool.service.errors import ApiError
from genepool.service.runs.breeding import breed
from genepool.service.runs.history import History, bytes_to_show
from genepool.service.workspace import Workspace
from genepool.storage import candidates
from genepool.storage.candidates import Candidate, Offer, Result

_LOOK_SECONDS = 0.1  # how soon a waiting worker sees a lapsed lease, or another process's work


class Exchange:
    """One request of a worker."""

    def __init__(self, workspace: Workspace, run_id: str, key: str | None) -> None:
        self.workspace, self.store, self.key = workspace, workspace.store, key
        self.history = History.of(self.store, run_id)
        self.run = self.history.head
        if not self.run.by_workers:
            raise ApiError(
                409, "scored_by_server", "The server scores this run, so it needs no workers."
            )

    def answer(self, request: Tell, wait: float) -> dict[str, Any]:
        """The results are on disk when this returns."""
        told = request.get("results", [])
        results = _checked(told, self.history.problem.reported)
        ask = request.get("ask")
        offer = Offer(ask["count"], ask["lease_seconds"], self.key) if ask else None
        self._expect_a_generation()
        memory.persist()
        leased = None
        if len(results) >= self.run.population_size:  # a whole generation needs no look first
            leased = breed(self.workspace, self.run, results, offer)
        if leased is None and results and self._may_be_last(told):
            leased = breed(self.workspace, self.run, results, offer)
        if leased is None:
            leased = self._store(results, request.get("renew"), offer)
        if offer and not leased:
            leased = self._await(offer, wait)
        return {"candidates": self._shown(leased), "finished": not leased and self._has_finished()}

    def _store(
        self, results: dict[int, Result], renewed: list[int] | None, offer: Offer | None
    ) -> list[Candidate]:
        with self.store.write(durable=bool(results)) as db:
            candidates.tell(db, self.run.key, results)
            if renewed:
                candidates.renew(db, self.run.key, renewed)
            leased = self._lease(db, offer) if offer else []
            complete = candidates.is_complete(db, self.run.key)
        if complete:
            return breed(self.workspace, self.run, offer=offer) or []
        return leased

    def _expect_a_generation(self) -> None:
        memory.expect(bytes_to_show(self.history.problem.genome.codec, self.run.population_size))

    def _may_be_last(self, told: list[Told]) -> bool:
        """Whether there are enough to complete the generation. It refuses ids that are unknown."""
        with self.store.read() as db:
            ids = candidates.round_of(db, self.run.key)
            untold = candidates.untold(db, self.run.key, most=len(told) + 1)
        if ids and max(one[0] for one in told) >= ids.end_id:
            # A power cut can undo the breeding of a generation that was handed out already.
            breed(self.workspace, self.run)
            end, detail = self._end_id(), "This run has no candidate with that id."
            if places := [at for at, one in enumerate(told) if one[0] >= end]:
                raise SpecError(*(Fault(f"/results/{at}/id", detail) for at in places))
        return 0 < untold <= len(told)

    def _end_id(self) -> float:
        with self.store.read(one_statement=True) as db:
            ids = candidates.round_of(db, self.run.key)
        return ids.end_id if ids else float("inf")  # after the end, anything is harmless

    def _has_finished(self) -> bool:
        return self._end_id() == float("inf")

    def _lease(self, db: Database, offer: Offer) -> list[Candidate]:
        earlier = candidates.leased_under(db, self.run.key, self.key) if self.key else []
        return earlier or candidates.lease(db, self.run.key, offer)

    def _await(self, offer: Offer, wait: float) -> list[Candidate]:
        deadline = time.monotonic() + wait
        with self.workspace.waiters.watching(self.run.id) as pause:
            while True:
                with self.store.read() as db:
                    if candidates.round_of(db, self.run.key) is None:
                        return []
                    free = candidates.any_free(db, self.run.key)
                    complete = not free and candidates.is_complete(db, self.run.key)
                if free or complete:
                    self._expect_a_generation()
                    if complete:
                        breed(self.workspace, self.run)
                    with self.store.write(durable=False) as db:
                        if leased := self._lease(db, offer):
                            return leased
                if not pause(min(deadline - time.monotonic(), _LOOK_SECONDS)):
                    return []

    def _shown(self, leased: list[Candidate]) -> list[dict[str, Any]]:
        variables = variables_of(self.history, [genome for _, genome in leased])
        return [
            {"id": number, "variables": v} for (number, _), v in zip(leased, variables, strict=True)
        ]


def variables_of(history: History, genomes: list[bytes]) -> list[dict[str, Any]]:
    genome = history.problem.genome
    letters = np.frombuffer(b"".join(genomes), np.uint8).reshape(-1, genome.letter_width)
    return cast(Variables, genome.codec).objects(letters)


def _checked(told: list[Told], reported: tuple[int, int]) -> dict[int, Result]:
    """The first result of each candidate."""
    misfits = [
        (at, objectives, constraints)
        for at, (_, objectives, constraints, error) in enumerate(told)
        if (len(objectives), len(constraints)) != reported and not error
    ]
    if misfits:
        raise SpecError(*(fault for misfit in misfits for fault in _faults(*misfit, reported)))
    pack = struct.Struct(f"<{sum(reported)}d").pack
    return {
        number: error or pack(*objectives + constraints)
        for number, objectives, constraints, error in reversed(told)
    }


def _faults(
    at: int, objectives: list[float], constraints: list[float], reported: tuple[int, int]
) -> Iterator[Fault]:
    given = {"objectives": objectives, "constraints": constraints}
    for (name, numbers), wanted in zip(given.items(), reported, strict=True):
        if len(numbers) != wanted:
            detail = f"Must have one number for each of the {wanted} {name} without a formula."
            yield Fault(f"/results/{at}/{name}", detail)
