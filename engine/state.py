"""Everything that a run must remember between two calls of `advance`."""

from typing import NamedTuple

import numpy as np

from engine import rng
from engine.jit import Array
from engine.spec import Spec
from engine.stopping import REASONS

PROGRESS = np.dtype(
    [
        ("generations", np.int64),
        ("evaluations", np.int64),
        ("stop", np.int64),
        ("best_generation", np.int64),
        ("best_fitness", np.float64),
        ("leader", np.int64),  # where the current population's best stands
        ("epoch_fitness", np.float64),  # the best since the last restart,
        ("epoch_generation", np.int64),  # and when it came
    ]
)


class State(NamedTuple):
    progress: Array
    rng: Array
    fitness: Array
    genes: Array
    best_genes: Array
    best_letters: Array

    @classmethod
    def initial(cls, spec: Spec) -> "State":
        """The state before generation 0."""
        size, genome = spec.ga.population_size, spec.problem.genome
        return cls(
            np.zeros(1, PROGRESS),
            rng.seeded(spec.seed),
            np.zeros(size),
            np.zeros((size, genome.gene_width), np.uint8),
            np.zeros((1, genome.gene_width), np.uint8),
            np.zeros((1, genome.letter_width), np.uint8),
        )

    @classmethod
    def from_bytes(cls, spec: Spec, data: bytes) -> "State":
        state, offset = cls.initial(spec), 0
        for part in state:
            part.reshape(-1)[:] = np.frombuffer(data, part.dtype, part.size, offset)
            offset += part.nbytes
        return state

    def to_bytes(self) -> bytes:
        return b"".join(part.tobytes() for part in self)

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
    def best_fitness(self) -> float:
        return float(self.progress["best_fitness"][0])

    @property
    def stop_reason(self) -> str | None:
        return REASONS[int(self.progress["stop"][0])]
