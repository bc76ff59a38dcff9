"""How an answer was reached, as people write it."""

from fractions import Fraction
from typing import NamedTuple

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array
from genepool.engine.problems.tiles.scoring import Outcome, play
from genepool.engine.problems.tiles.tables import OPERATORS, TilesTables
from genepool.engine.units import entry


@entry
def _play(tables: TilesTables, row: Bytes, steps: int) -> Outcome:
    return play(tables, row, steps)


class Working(NamedTuple):
    value: Fraction
    expression: str
    operator: str = ""  # the last one applied
    steps: tuple[str, ...] = ()


def _operand(value: Fraction) -> str:
    return f"({value})" if value < 0 or value.denominator > 1 else str(value)


def _bracketed(part: Working, around: str) -> str:
    return f"({part.expression})" if part.operator and part.operator in around else part.expression


def _join(left: Working, operator: str, right: Working, value: Fraction) -> Working:
    first = _bracketed(left, "+-" if operator in "*/" else "")
    second = _bracketed(right, {"+": "", "-": "+-", "*": "+-", "/": OPERATORS}[operator])
    step = f"{_operand(left.value)} {operator} {_operand(right.value)} = {value}"
    return Working(value, first + operator + second, operator, (*left.steps, *right.steps, step))


def working_of(tables: TilesTables, letters: Array) -> Working | None:
    """The answer of a genome, without the steps that it does not need. None if it has none."""
    outcome: Outcome = _play(tables, letters, len(tables.moves))
    if outcome.miss == float("inf"):
        return None
    pool = [Working(Fraction(tile), str(tile)) for tile in tables.pools[0, :, 0].tolist()]
    for step, (first, operator, second) in enumerate(tables.moves[: outcome.step].tolist(), 1):
        value = Fraction(*tables.pools[step, len(pool) - 2].tolist())
        result = _join(pool[first], OPERATORS[operator], pool[second], value)
        pool = [part for place, part in enumerate(pool) if place not in (first, second)] + [result]
    return pool[outcome.place]
