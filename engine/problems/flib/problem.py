"""The flib problem: its settings, presets and solutions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from genepool.engine.errors import refuse
from genepool.engine.genome import Genome
from genepool.engine.jit import Array
from genepool.engine.limits import Limits
from genepool.engine.problem import Problem
from genepool.engine.problems.flib import search  # noqa: F401  (registers its hook)
from genepool.engine.problems.flib.alphabet import alphabet_of
from genepool.engine.problems.flib.analysis import Repetition, accuracies, baselines, repetition
from genepool.engine.problems.flib.answer_size import check_outputs, check_transitions
from genepool.engine.problems.flib.effort import Effort
from genepool.engine.problems.flib.evidence import Evidence
from genepool.engine.problems.flib.goals import CLASSIC_STATES, default_states, tuned_goal
from genepool.engine.problems.flib.prior import fit_prior
from genepool.engine.problems.flib.scoring import cells_used, outputs_of
from genepool.engine.problems.flib.sequence import (
    check_length,
    read_sequence,
    shortest_form,
)
from genepool.engine.problems.flib.slicing import slicing_scratch
from genepool.engine.problems.flib.spelling import STATE_NAMES, letters_of, states_of
from genepool.engine.problems.flib.tables import FlibTables, Workbench, number_pairs
from genepool.engine.requests import Settings

_PLAIN_BUDGET = 500_000
_BUDGET_STEPS = 10**9  # the work of a default run, which grows with the sequence
_BUDGET_STEPS_A_SYMBOL = 4000
_PREDICTING_STEPS_A_SYMBOL = 30_000
_MOST_PREDICTING_PASSES = 100_000
_FLIBS_A_CHOICE = 100  # a choice is one next state of one cell: a small table has few to try


@dataclass(frozen=True, kw_only=True)
class Flib(Problem):
    type: ClassVar[str] = "flib"
    example: ClassVar[Settings] = {"type": "flib", "sequence": "010011", "repeat": 5}
    detail_fields: ClassVar[tuple[str, ...]] = ("sequence", "alphabet", "transitions")

    sequence: str | list[str]
    repeat: int
    states: int
    alphabet: list[str]
    holdout: float
    goal: str = "reproduce"  # runs stored by version 0.1.0 have none
    reading: Settings | None = None  # how the symbols were cut from a text

    @classmethod
    def resolve(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        problem = cls._filled_in(given, preset, limits, genome)
        check_transitions(problem.alphabet, problem.states)
        return problem

    @classmethod
    def _filled_in(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        symbols, reading = read_sequence(given, "/problem", limits)
        repeat = given.get("repeat", 1)
        check_length(len(symbols) * repeat, "/problem/repeat", limits)
        if len(symbols) * repeat < 2:
            raise refuse(
                "/problem/sequence", "Needs at least 2 symbols: one to see, one to predict."
            )
        alphabet = alphabet_of(symbols, given.get("alphabet"), limits)
        problem = cls(
            sequence=shortest_form(symbols),
            repeat=repeat,
            states=given.get("states", min(CLASSIC_STATES, limits.states)),
            alphabet=alphabet,
            holdout=given.get("holdout", 0.0),
            goal=given.get("goal", "reproduce"),
            reading=reading,
        )
        if problem.training_length < 2:
            raise refuse("/problem/holdout", "Must leave at least 2 symbols to learn from.")
        if problem.states > limits.states:
            raise refuse("/problem/states", f"Is over the states limit of {limits.states}.")
        if "states" in given:
            return problem
        if genome is not None:
            return replace(problem, states=states_of(genome, len(alphabet), limits))
        goal = problem.goal
        if "goal" not in given and preset == "tuned" and repeat == 1:
            goal = tuned_goal(problem.repetition, problem.training_length, problem.holdout)
        states = min(default_states(problem.repetition, goal, preset), limits.states)
        sized = replace(problem, goal=goal, states=states)
        # These do not depend on the goal or the states, and take long to work out again.
        vars(sized).update(inputs=problem.inputs, repetition=problem.repetition)
        return sized

    def ga_preset(self, preset: str) -> dict[str, Any]:
        if preset == "classic":
            return {
                "population_size": 12,
                "scheme": "steady_state",
                "kill_off": 2,
                "elitism": 0,
                "selection": "uniform",
                "crossover_rate": 1.0,
                "mutation": "one_gene",
                "mutation_rate": 0.1,
            }
        return {
            "population_size": 16,
            "crossover_rate": 0.5,
            "mutation": "one_gene",
            "mutation_rate": 0.8,
            "local_search": True,
            "restart_after": 8,
        }

    def budget(self, local_search: bool) -> int:
        work = _BUDGET_STEPS + _BUDGET_STEPS_A_SYMBOL * self.training_length
        if not local_search:
            hope = self.states >= self.repetition.min_states
            most = _PLAIN_BUDGET if hope else _PLAIN_BUDGET // 10
            return min(most, work // self.steps(local_search))
        if self.goal == "predict":
            work = _BUDGET_STEPS + _PREDICTING_STEPS_A_SYMBOL * self.effort.stretch
            return min(work * self.effort.passes // self.effort.steps, _MOST_PREDICTING_PASSES)
        choices = self.states**2 * len(self.alphabet)
        return min(work // self.effort.steps, _FLIBS_A_CHOICE * choices) * self.effort.passes

    def steps(self, local_search: bool) -> int:
        if local_search:
            return self.effort.steps
        scoring = self.training_length + self.genome.length
        return scoring + (self.effort.judging if self.goal == "predict" else 0)

    def encode(self, symbols: Sequence[str]) -> Array:
        """Indices into the alphabet. A KeyError names a symbol that is not in it."""
        index = {symbol: number for number, symbol in enumerate(self.alphabet)}
        return np.fromiter(map(index.__getitem__, symbols), np.uint8, len(symbols))

    @cached_property
    def inputs(self) -> Array:
        """The whole sequence, holdout included."""
        return np.tile(self.encode(self.sequence), self.repeat)

    @cached_property
    def training_length(self) -> int:
        length = len(self.sequence) * self.repeat
        return length - (max(1, round(length * self.holdout)) if self.holdout else 0)

    @property
    def training(self) -> Array:
        return self.inputs[: self.training_length]

    @cached_property
    def repetition(self) -> Repetition:
        return repetition(self.training)

    @cached_property
    def genome(self) -> Genome:
        symbols = len(self.alphabet)
        names = [[str(output) for output in range(symbols)], STATE_NAMES[: self.states]]
        return Genome(np.tile([symbols, self.states], symbols * self.states), names)

    @cached_property
    def numbering(self) -> tuple[Array, Array, Array]:
        return number_pairs(self.training, len(self.alphabet))

    @cached_property
    def prior(self) -> Array:
        symbols = len(self.alphabet)
        if self.goal == "predict":
            return fit_prior(self.training, symbols)
        return np.empty((0, symbols))

    @cached_property
    def effort(self) -> Effort:
        size = self.training_length - 1, len(self.alphabet), self.states
        if self.goal == "predict":
            return Effort.to_predict(*size, pairs=len(self.numbering[2]))
        exact = self.states >= self.repetition.min_states
        return Effort.to_repair(*size) if exact else Effort.to_climb(*size)

    @cached_property
    def evidence(self) -> Evidence:
        """`repeat` makes a source that repeats. A holdout asks about new data, not about copies."""
        symbols, original = len(self.alphabet), self.training[: max(2, len(self.sequence))]
        if self.holdout and len(original) < self.training_length:
            return Evidence(original, symbols, self.states, repetition(original))
        return Evidence(self.training, symbols, self.states, self.repetition)

    def tables(self) -> FlibTables:
        bench = Workbench.of(self.numbering, self.prior, self.states, self.effort.stretch)
        size = len(self.alphabet), self.states
        return FlibTables(self.training, *size, *slicing_scratch(size[0]), self.effort, bench)

    def costs(self, letters: Array, fitness: Array) -> Array:
        """A predicting flib costs its description. Fitness is less than a bit, and breaks ties."""
        if self.goal != "predict":
            return super().costs(letters, fitness)
        rows = np.array(letters[:, : self.genome.length])
        costs: Array = np.array([self.evidence.model(row).bits for row in rows]) - fitness
        return costs

    def parse(self, text: str) -> Array:
        return letters_of(text, len(self.alphabet), self.states)

    def describe(self, letters: Array, genes: Array) -> dict[str, Any]:
        alphabet, total = self.alphabet, self.training_length - 1
        cells = cells_used(letters, len(alphabet), self.inputs[:-1])
        hits = letters[::2][cells] == self.inputs[1:]
        shares = accuracies(hits, self.training_length, len(self.sequence))
        expected = self.evidence.expected_accuracy(letters, cells, hits)
        return {
            "correct": int(np.count_nonzero(hits[:total])),
            "total": total,
            "holdout_accuracy": shares["holdout"],
            "states_used": int(np.count_nonzero(np.bincount(cells[:total] // len(alphabet)))),
            "expected_accuracy": expected,
            "memorised": expected is None,
            "transitions": [
                {
                    "state": STATE_NAMES[cell // len(alphabet)],
                    "input": alphabet[cell % len(alphabet)],
                    "output": alphabet[output],
                    "next": STATE_NAMES[state],
                }
                for cell, (output, state) in enumerate(letters.reshape(-1, 2).tolist())
            ],
        }

    def trace(self, letters: Array) -> dict[str, Any]:
        outputs = outputs_of(letters, len(self.alphabet), self.inputs)
        check_outputs(self.alphabet, outputs, "/problem/sequence")
        return {"outputs": self.decode(outputs)}

    def decode(self, indices: Array) -> list[str]:
        return [self.alphabet[index] for index in indices.tolist()]

    def analysis(self) -> dict[str, Any]:
        return {
            "type": self.type,
            "min_states": self.repetition.min_states,
            "perfect_possible": self.states >= self.repetition.min_states,
            "period": self.repetition.period,
            "baselines": baselines(
                self.inputs,
                self.training_length,
                len(self.sequence),
                len(self.alphabet),
                self.states,
            ),
        }
