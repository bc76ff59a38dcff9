"""One turn's work: from jobs to slices. It touches no database, so it can run on any machine."""

import threading
import time
from dataclasses import dataclass

import orjson
from cachetools import cached

from genepool.engine import ENGINE_VERSION
from genepool.engine.advance import advance
from genepool.engine.presets import steps_an_individual
from genepool.engine.problem import Problem
from genepool.engine.problems import restore_problem
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.service.runner import kernels
from genepool.service.runner.recording import Recording
from genepool.status import Status
from genepool.storage.inputs import few_or_one_large
from genepool.storage.leases import Job
from genepool.storage.queue import Ending
from genepool.storage.slices import Slice

_BLOCK_INDIVIDUALS = 2**15  # with these two, a block stays in the processor's cache
_BLOCK_BYTES = 2**20
_BLOCK_SECONDS = 0.01
_SORTING_STEPS, _STEPS_A_GENE = 100, 5
_LARGE_PROBLEM = 2**22  # bytes
_ROWS_A_SECOND = 400_000  # bounds the transaction that stores a slice of tiny populations


@dataclass
class _Allowance:
    deadline: float
    rows: float
    history_bytes: int  # for each run, over its whole life

    @classmethod
    def of(cls, seconds: float, history_bytes: int) -> "_Allowance":
        return cls(time.monotonic() + seconds, seconds * _ROWS_A_SECOND, history_bytes)

    @property
    def spent(self) -> bool:
        return self.rows <= 0 or time.monotonic() >= self.deadline


def work(jobs: list[Job], seconds: float, history_bytes: int) -> list[Slice]:
    """Carry the jobs on, one after another, for about `seconds`."""
    allowance = _Allowance.of(seconds, history_bytes)
    slices = []
    for job in jobs:
        slices.append(_carry_on(job, allowance))
        if allowance.spent:
            break
    return slices


def begin(spec: Spec, seconds: float, history_bytes: int) -> Slice:
    """The first slice of a run that is not stored yet."""
    return _evolve(Slice(), spec, State.initial(spec), _Allowance.of(seconds, history_bytes))


def problem_of(settings: bytes) -> Problem:
    """From its JSON. The latest are kept, with all that they have worked out."""
    return _sized_problem(settings)[1]


@cached(few_or_one_large(), key=bytes, lock=threading.Lock())
def _sized_problem(settings: bytes) -> tuple[int, Problem]:
    return len(settings), restore_problem(orjson.loads(settings))


def restore(job: Job) -> tuple[Spec, State]:
    settings = orjson.loads(job.spec)
    if job.initial_population:
        settings["ga"]["initial_population"] = orjson.loads(job.initial_population)
    spec = Spec.restore(settings, problem_of(job.problem))
    kernels.prepare(spec.problem.type)
    return spec, State.from_bytes(spec, job.checkpoint) if job.checkpoint else State.initial(spec)


def outdated(job: Job) -> Slice:
    """How a run ends that another engine version started."""
    error = (
        f"It was started by engine version {job.engine_version}, and this is {ENGINE_VERSION}. "
        "Its history is whole: POST to its /continue to go on from the last population."
    )
    return Slice(ending=Ending(Status.FAILED, error=error))


def _carry_on(job: Job, allowance: _Allowance) -> Slice:
    if job.checkpoint and job.engine_version != ENGINE_VERSION:
        return outdated(job)
    started = time.thread_time()
    spec, state = restore(job)
    if len(job.problem) > _LARGE_PROBLEM:  # reading it again must not be most of its turn
        allowance.deadline += 4 * (time.thread_time() - started)
    return _evolve(Slice(job.seconds, job.history_bytes), spec, state, allowance)


def _evolve(piece: Slice, spec: Spec, state: State, allowance: _Allowance) -> Slice:
    """Advance a block at a time, until the run stops or the allowance is spent."""
    recording = Recording(piece, spec, state, allowance.history_bytes)
    individuals = min(_BLOCK_INDIVIDUALS, _BLOCK_BYTES // spec.problem.genome.letter_width)
    largest = individuals // spec.ga.population_size
    pace = worst = _worst_seconds(spec)  # for a generation
    started = time.thread_time() - piece.seconds
    while True:
        left = min(spec.stop.max_seconds - piece.seconds, allowance.deadline - time.monotonic())
        seconds = min(_BLOCK_SECONDS, left)
        state, made = advance(spec, state, max(1, min(largest, int(seconds / pace))))
        allowance.rows -= len(made.statistics)
        recording.add(made)
        elapsed = time.thread_time() - started - piece.seconds
        piece.seconds += elapsed
        # A few cheap generations, such as the first, say little about the next.
        pace = max(elapsed / len(made.statistics), pace / 4, worst / 100)
        if recording.stop_reason(state) or allowance.spent:
            return recording.finish(state)


def _worst_seconds(spec: Spec) -> float:
    """All of a generation's work: scoring, local search, tournaments, sorting and mutation."""
    breeding = _SORTING_STEPS + _STEPS_A_GENE * len(spec.problem.genome.alleles)
    steps = steps_an_individual(spec.problem, vars(spec.ga)) + breeding
    return 1e-9 * spec.ga.population_size * steps
