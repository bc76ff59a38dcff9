"""From what the engine made to a slice that the store can take."""

import math

import numpy as np

from genepool.engine.duplicates import distinct_rows
from genepool.engine.loop import Generations
from genepool.engine.solution import best_of
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.status import Status
from genepool.storage import births, blocks, value_blocks
from genepool.storage.generations import ROW_BYTES
from genepool.storage.populations import Block
from genepool.storage.queue import Ending
from genepool.storage.slices import Slice
from genepool.storage.sql import to_json


class Recording:
    """Fills a slice, a few generations at a time."""

    def __init__(self, piece: Slice, spec: Spec, before: State, most_bytes: int) -> None:
        self.piece, self.spec, self.before, self.most_bytes = piece, spec, before, most_bytes
        self._statistics: list[bytes] = []
        self._last: Generations | None = None

    def add(self, made: Generations) -> None:
        piece, champions = self.piece, _champions(self.spec, made)
        self._statistics.append(made.statistics.tobytes())
        self._last = made
        piece.champions += champions
        piece.history_bytes += ROW_BYTES * len(made.statistics)
        piece.history_bytes += sum(len(genome) + 16 for _, _, genome in champions)
        if self.spec.history != "summary":
            piece.blocks.append(_block(self.spec, made))
            piece.history_bytes += len(piece.blocks[-1].data)
        if self.spec.history == "lineage":
            piece.births.append(piece.blocks[-1]._replace(data=births.pack(made.births)))
            piece.history_bytes += len(piece.births[-1].data)

    def stop_reason(self, state: State) -> str | None:
        """The engine's, or one of the two that it cannot see."""
        if state.stop_reason:
            return state.stop_reason
        if self.piece.seconds >= self.spec.stop.max_seconds:
            return "max_seconds"
        return "history_full" if self.piece.history_bytes >= self.most_bytes else None

    def finish(self, state: State) -> Slice:
        piece, problem = self.piece, self.spec.problem
        if self._last is None:
            return piece
        piece.statistics = np.frombuffer(b"".join(self._statistics), self._last.statistics.dtype)
        if self.spec.history == "summary":  # its last population stays, for /continue
            last = Generations(*(part[-1:] for part in self._last))
            piece.blocks, piece.replaces_blocks = [_block(self.spec, last)], True
        piece.generations, piece.evaluations = state.generations, state.evaluations
        piece.best_fitness = float(state.best_fitness[0])
        piece.solved = problem.strategy.solved(state)
        front = problem.strategy.front(state)
        if front and not len(front[0]):  # an infeasible best must not flatter a sweep
            piece.best_fitness = math.nan
        if state.best_generation >= self.before.generations and (best := best_of(problem, state)):
            details = {name: best.pop(name) for name in problem.detail_fields if name in best}
            piece.best, piece.best_details = to_json(best), to_json(details) if details else None
        if front and state.front.tobytes() != self.before.front.tobytes():
            piece.front = value_blocks.pack(*front, np.array([len(front[0])]))
        if (reason := self.stop_reason(state)) == "failed":
            piece.ending = Ending(Status.FAILED, error=problem.strategy.failure(state))
        elif reason:
            piece.ending = Ending(Status.COMPLETED, reason)
        else:
            piece.checkpoint = state.to_bytes()
        return piece


def _champions(spec: Spec, made: Generations) -> list[tuple[int, int, str]]:
    """The best genome of the first generation, and of each where it differs from the last."""
    statistics = made.statistics
    best = made.letters[np.arange(len(statistics)), statistics["best_index"]]
    if len(best) > 1:
        rows = best.view(f"V{best.shape[1]}")[:, 0]
        changed = np.ones(len(rows), bool)
        changed[1:] = rows[1:] != rows[:-1]
        statistics, best = statistics[changed], best[changed]
    generations, improved = statistics["generation"], statistics["improved"]
    genomes = spec.problem.genome.codec.texts(best)
    return list(zip(generations.tolist(), improved.tolist(), genomes, strict=True))


def _block(spec: Spec, made: Generations) -> Block:
    if spec.problem.result_columns:
        used = np.arange(made.letters.shape[1]) < made.sizes[:, np.newaxis]
        data = value_blocks.pack(made.letters[used], made.results[used], made.sizes)
    else:
        genome, letters = spec.problem.genome, made.letters.reshape(-1, made.letters.shape[2])
        fitness, distinct = made.fitness.reshape(-1), distinct_rows(letters)
        data = blocks.pack(letters, fitness, *distinct, genome.length, genome.codec.largest)
    return Block(int(made.statistics["generation"][0]), len(made.statistics), data)
