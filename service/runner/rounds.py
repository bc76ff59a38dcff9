"""One round of a run that workers score: their results go in, and new candidates come out."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from genepool.engine import ENGINE_VERSION
from genepool.engine.advance import ask, tell
from genepool.service.runner.recording import Recording
from genepool.service.runner.slices import outdated, restore
from genepool.storage.candidates import Result
from genepool.storage.leases import Job
from genepool.storage.slices import Slice


class Outcome(NamedTuple):
    piece: Slice
    genomes: list[bytes]  # the next candidates


def close_round(job: Job, told: Sequence[Result | None], history_bytes: int) -> Outcome:
    """A candidate whose result is None counts as failed. Before the first round there are none."""
    if told and job.engine_version != ENGINE_VERSION:
        return Outcome(outdated(job), [])
    spec, state = restore(job)
    started, piece = time.thread_time(), Slice(job.seconds, job.history_bytes)
    recording, width = Recording(piece, spec, state, history_bytes), sum(spec.problem.reported)
    failure = np.full(width, np.nan).tobytes()
    reported = np.frombuffer(b"".join([one if type(one) is bytes else failure for one in told]))
    reported = reported.reshape(-1, width)
    while True:
        if not (state.is_asked and len(reported)):
            state, letters = ask(spec, state)
            # A generation that offers workers nothing is finished at once.
            if len(letters) and not len(reported):
                genomes = letters.view(f"V{letters.shape[1]}")[:, 0].tolist()
                return Outcome(recording.finish(state), genomes)
        state, made = tell(spec, state, reported)
        recording.add(made)
        piece.seconds, reported = job.seconds + time.thread_time() - started, reported[:0]
        if recording.stop_reason(state):
            return Outcome(recording.finish(state), [])
