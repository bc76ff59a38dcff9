"""Everything that a run must remember between two calls of `advance`."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from genepool.engine import rng
from genepool.engine.arrays import ByteRows, FloatRows, Floats, records
from genepool.engine.jit import Array
from genepool.engine.rng import Rng
from genepool.engine.spec import Spec
from genepool.engine.stopping import FAILED, REASONS, TARGET_FITNESS, is_solution

# Checkpoints without a header start with a count of generations. As a count, this one is negative.
_HEADER = b"genepl\x02\xff"

PROGRESS = np.dtype(
    [
        ("generations", np.int64),
        ("evaluations", np.int64),
        ("stop", np.int64),
        ("best_generation", np.int64),
        ("best_merit", np.float64),
        ("best_index", np.int64),  # of the current population's best
        ("restart_merit", np.float64),  # the best since the last restart,
        ("restart_generation", np.int64),  # and when it came
    ]
)


class State(NamedTuple):
    """A checkpoint is a header and these arrays in this order. A change needs a new header."""

    progress: Annotated[Array, records(PROGRESS)]
    rng: Rng
    merit: Floats  # what selection reads
    genes: ByteRows
    best_genes: ByteRows
    best_letters: ByteRows
    fitness: Floats  # what was measured
    best_fitness: Floats
    front: FloatRows  # these two are empty unless the genome is of variables
    memory: Floats

    @classmethod
    def initial(cls, spec: Spec) -> "State":
        """The state before generation 0."""
        size, genome = spec.ga.population_size, spec.problem.genome
        front, memory = spec.problem.strategy.memory(spec)
        return cls(
            progress=np.zeros(1, PROGRESS),
            rng=rng.seeded(spec.seed),
            merit=np.zeros(size),
            genes=np.zeros((size, genome.gene_width), np.uint8),
            best_genes=np.zeros((1, genome.gene_width), np.uint8),
            best_letters=np.zeros((1, genome.letter_width), np.uint8),
            fitness=np.zeros(size),
            best_fitness=np.full(1, math.nan if memory else 0.0),
            front=np.full(front, math.nan),
            memory=np.zeros(memory),
        )

    @classmethod
    def from_bytes(cls, spec: Spec, data: bytes) -> "State":
        state, offset = cls.initial(spec), len(_HEADER) if data.startswith(_HEADER) else 0
        for part in state:
            if part is state.fitness and offset == len(data):
                # Version 0.1.0 stored one number for both fitness and merit.
                state.fitness[:], state.best_fitness[:] = state.merit, state.progress["best_merit"]
                break
            part.reshape(-1)[:] = np.frombuffer(data, part.dtype, part.size, offset)
            offset += part.nbytes
        if offset != len(data):
            raise ValueError("The checkpoint is of another spec, or from a later version.")
        return state

    def to_bytes(self) -> bytes:
        return b"".join([_HEADER, *(part.tobytes() for part in self)])

    @property
    def generations(self) -> int:
        return int(self.progress["generations"][0])

    @property
    def evaluations(self) -> int:
        return int(self.progress["evaluations"][0])

    @property
    def best_generation(self) -> int:
        return int(self.progress["best_generation"][0])

    @property
    def is_asked(self) -> bool:
        """Whether a generation waits for `tell`. That is the first of the search's counters."""
        return bool(self.memory[:1].view(np.int64).any())

    @property
    def solved(self) -> bool:
        if self.memory.size:
            return bool(self.progress["stop"][0] == TARGET_FITNESS)
        return is_solution(float(self.best_fitness[0]))

    @property
    def stop_reason(self) -> str | None:
        """A run that ends before any candidate has succeeded has `failed`, whatever ended it."""
        reason = int(self.progress["stop"][0])
        return REASONS[FAILED if reason and math.isnan(self.best_fitness[0]) else reason]
