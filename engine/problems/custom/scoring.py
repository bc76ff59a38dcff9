"""A problem's formulas as one program, and the kernels that run it on a genome."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from genepool.engine.arrays import Floats, copy
from genepool.engine.errors import quote, refuse
from genepool.engine.formulas.compiler import Compiler
from genepool.engine.formulas.interpreter import Code, run
from genepool.engine.formulas.program import Program, Value
from genepool.engine.formulas.syntax import MOST_CHARACTERS, FormulaError
from genepool.engine.jit import Array, kernel
from genepool.engine.requests import Settings
from genepool.engine.units import entry
from genepool.engine.variables import Variables

_MOST_CHARACTERS_IN_ALL = 2 * MOST_CHARACTERS
_WORST = 1e300  # keeps a sum of violations finite


class CustomTables(NamedTuple):
    """Memory starts with a genome, and then its results. Those that workers report stay 0."""

    code: Code
    checks: int  # how many instructions, at the start, work out the constraints
    constants: Floats
    memory: Floats
    results: Floats
    objectives: int


class Formulas:
    def __init__(
        self,
        variables: Variables,
        data: Settings,
        objectives: Sequence[Settings],
        constraints: Sequence[Settings],
    ) -> None:
        items = [*objectives, *constraints]
        if sum(len(item.get("formula", "")) for item in items) > _MOST_CHARACTERS_IN_ALL:
            detail = f"The formulas must have at most {_MOST_CHARACTERS_IN_ALL:,} characters."
            raise refuse("/problem", detail)
        self._genes, self._objectives, self._columns = variables.length, len(objectives), len(items)
        self._compilers: dict[int, Compiler] = {}
        program = Program(self._genes + self._columns)
        names = _names(program, variables, data) if any("formula" in i for i in items) else {}
        self._add(program, names, "constraints", constraints, len(objectives))
        self._checks = len(program.instructions) if self._compilers else 0
        self.check_steps = program.steps if self._compilers else 0
        self._add(program, names, "objectives", objectives, 0)
        self.steps, self._memory_size = program.steps, program.memory_size
        self._code, self._constants = program.code(), program.constants()

    def _add(
        self,
        program: Program,
        names: dict[str, Value],
        part: str,
        items: Sequence[Settings],
        first_column: int,
    ) -> None:
        for index, item in enumerate(items):
            if "formula" not in item:
                continue
            try:
                compiler = Compiler(program, names, item["formula"])
                value = compiler.objective() if part == "objectives" else compiler.constraint()
            except FormulaError as error:
                raise refuse(f"/problem/{part}/{index}/formula", str(error)) from None
            program.store(value, self._genes + first_column + index)
            self._compilers[first_column + index] = compiler

    def tables(self) -> CustomTables:
        memory = np.empty(self._memory_size)
        results = memory[self._genes : self._genes + self._columns]
        results[:] = 0.0
        return CustomTables(
            self._code, self._checks, self._constants, memory, results, self._objectives
        )

    def _memory_after(self, letters: Array) -> Array:
        memory = self.tables().memory
        memory[: self._genes] = letters.view(np.float64)
        _run(self._code, self._constants, memory)
        return memory

    def results(self, letters: Array) -> Array:
        return self._memory_after(letters)[self._genes : self._genes + self._columns]

    def fault(self, letters: Array) -> str | None:
        """Which part of a formula is not finite for this genome, if a result is not."""
        memory = self._memory_after(letters)
        for column, compiler in self._compilers.items():
            if math.isfinite(memory[self._genes + column]):
                continue
            for node, value in compiler.parts:
                if (
                    value.address >= 0
                    and not np.isfinite(memory[value.address :][: value.size]).all()
                ):
                    return f"{quote(compiler.source.excerpt(node), 80)} has no finite value"
            return f"{quote(compiler.source.text, 80)} has no finite value"
        return None


def _names(program: Program, variables: Variables, data: Settings) -> dict[str, Value]:
    names = {name: program.constant(numbers) for name, numbers in data.items()}
    for name, variable in variables.by_name.items():
        shape = (variable.size,) if variable.size else ()
        value = Value(variables.columns[name].start, shape, variable.type == "boolean")
        if variable.values and all(isinstance(item, int | float) for item in variable.values):
            value = program.gather(program.constant(variable.values), value)
        elif variable.values:
            value = replace(value, labels=tuple(variable.values))
        names[name] = value
    return names


@entry
def _run(code: Code, constants: Floats, memory: Floats) -> None:
    run(code, constants, memory)


@kernel
def work_out(tables: CustomTables, genes: Array, instructions: int) -> None:
    """Fill `tables.results` for a genome, as far as the first `instructions` give them."""
    copy(genes, tables.memory)
    run(tables.code[:instructions], tables.constants, tables.memory)


@kernel
def violation_of(results: Array, objectives: int) -> float:
    """The sum of the constraints' excesses: 0 if feasible, and infinite if one is not finite."""
    total = 0.0
    for column in range(objectives, len(results)):
        if not math.isfinite(results[column]):
            return math.inf
        if results[column] > 0.0:
            total += results[column] if results[column] < _WORST else _WORST
    return total
