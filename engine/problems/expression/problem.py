"""The expression problem: its settings, presets and solutions."""

import itertools
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from genepool.engine.errors import quote, refuse
from genepool.engine.genome import Genome
from genepool.engine.jit import Array, aligned
from genepool.engine.limits import Limits
from genepool.engine.problem import Problem
from genepool.engine.problems.expression import scoring  # noqa: F401 (it has the hook)
from genepool.engine.problems.expression.numerals import factors_of
from genepool.engine.problems.expression.restating import restates
from genepool.engine.problems.expression.search import TRIES
from genepool.engine.problems.expression.sizing import length_for
from genepool.engine.problems.expression.tables import GROUP, SYMBOLS, ExpressionTables
from genepool.engine.problems.expression.wide import exact_value, wide_scratch
from genepool.engine.problems.target import plain_signs, read_target
from genepool.engine.requests import Settings

ENCODINGS = ("symbols", "bits")
EVALUATIONS = ("standard", "left_to_right")

_CLASSIC_CODE = SYMBOLS + "12"
_DEFAULTS: dict[str, Settings] = {
    "tuned": {"max_digits": 3, "min_operators": 1, "encoding": "symbols", "evaluation": "standard"},
    "classic": {"length": 9, "min_operators": 0, "encoding": "bits", "evaluation": "left_to_right"},
}


@dataclass(frozen=True, kw_only=True)
class Expression(Problem):
    type: ClassVar[str] = "expression"
    example: ClassVar[Settings] = {"type": "expression", "target": 42}
    zero_is_invalid: ClassVar[bool] = True
    wheel_by_odds: ClassVar[bool] = True

    target: str
    length: int
    max_digits: int | None = None
    min_operators: int
    allow_restating: bool | None = None  # None allows it too
    encoding: str
    operators: str = "+-*/"
    digits: str = "0123456789"
    evaluation: str

    @classmethod
    def resolve(cls, given: Settings, preset: str, limits: Limits, genome: str | None) -> Self:
        settings = {**_DEFAULTS[preset], **given, "target": read_target(given["target"], limits)}
        del settings["type"]
        if preset == "tuned" and _invites_restating(settings, given):
            settings.setdefault("allow_restating", False)
        if genome is not None:
            settings["length"] = _length_of(genome, given, limits)
        elif "length" not in given:
            wanted = settings.get("length") or cls(**settings, length=0)._default_length(limits)
            wanted = max(wanted, 2 * settings["min_operators"] + 1)
            settings["length"] = min(wanted, limits.expression_length)
        problem = cls(**settings)
        if problem.length > limits.expression_length:
            detail = f"Is over the expression_length limit of {limits.expression_length}."
            raise refuse("/problem/length", detail)
        if genome is None and not problem._can_be_well_formed():
            raise refuse(
                "/problem/length",
                f"No expression of {problem.length} symbols has at least {problem.min_operators} "
                "operators and keeps to max_digits. Change length, min_operators or max_digits.",
            )
        return problem

    def _default_length(self, limits: Limits) -> int:
        in_order = self.evaluation == "left_to_right"
        symbols = self.operators, self.digits, self.max_digits
        wanted = length_for(self.exact_target, *symbols, in_order, self._bans_restating)
        return min(wanted, (limits.expression_length - 1) | 1)  # single digits need an odd length

    def _can_be_well_formed(self) -> bool:
        return any(
            self.length - operators <= (operators + 1) * (self.max_digits or self.length)
            for operators in range(self.min_operators, (self.length + 1) // 2)
        )

    def ga_preset(self, preset: str) -> dict[str, Any]:
        if preset == "classic":
            return {
                "elitism": 0,
                "selection": "roulette",
                "crossover_rate": 0.7,
                "mutation_rate": 0.05,
            }
        return {"population_size": 24, "local_search": True, "restart_after": 10}

    def budget(self, local_search: bool) -> int:
        if not local_search:
            return 1_000_000
        genomes = len(self.symbols) ** self.length
        return min(100 * genomes, 60_000_000 // (self.length + 8))

    def steps(self, local_search: bool) -> int:
        return self.length * (20 + 150 * TRIES * local_search)

    @cached_property
    def symbols(self) -> str:
        """The allowed symbols. A letter is an index into them."""
        return "".join(symbol for symbol in SYMBOLS if symbol in self.digits + self.operators)

    @cached_property
    def genome(self) -> Genome:
        return _genome(self.symbols, self.length, self.encoding)

    @cached_property
    def exact_target(self) -> Fraction:
        return Fraction(self.target)

    @property
    def _bans_restating(self) -> bool:
        return self.allow_restating is False and self.exact_target.denominator > 1

    @cached_property
    def _meanings(self) -> int:
        return sum(SYMBOLS.index(symbol) << 4 * at for at, symbol in enumerate(self.symbols))

    @cached_property
    def _allowed(self) -> int:
        return sum(1 << SYMBOLS.index(symbol) for symbol in self.symbols)

    @cached_property
    def _factors(self) -> Array:
        parts = self.exact_target.as_integer_ratio()
        return np.array([factor for part in parts for factor in factors_of(abs(part))], np.int64)

    def tables(self) -> ExpressionTables:
        return ExpressionTables(
            self._meanings,
            self.length,
            self.max_digits or self.length,
            self.min_operators,
            self.evaluation == "left_to_right",
            self._bans_restating,
            self.exact_target.numerator,
            self.exact_target.denominator,
            aligned((self.length // 8 + 1) * GROUP, np.int64),
            aligned(GROUP, np.float64),
            wide_scratch(self.length, self.exact_target),
            self._allowed,
            self._factors,
            np.empty((self.length, 3), np.int64),
            np.empty((self.length, 3), np.int64),
        )

    def parse(self, text: str) -> Array:
        text = _compact(text)
        if len(text) != self.length:
            raise ValueError(f"Has {len(text)} symbols, but length is {self.length}.")
        letters = [self.symbols.find(symbol) for symbol in text]
        if -1 in letters:
            stranger = quote(text[letters.index(-1)])
            raise ValueError(f"{stranger} is not among the allowed symbols, {self.symbols}.")
        return np.array(letters, np.uint8)

    def describe(self, letters: Array, genes: Array) -> dict[str, Any]:
        bits = {"bits": "".join(map(str, genes.tolist()))} if self.encoding == "bits" else {}
        tokens = re.split(r"(\D)", self.genome.codec.text(letters))
        tables = self.tables()
        if flaw := self._flaw(tokens) or self._restatement(tables, letters):
            nothing = dict.fromkeys(("expression", "value", "error"))
            return {"valid": False, "flaw": flaw} | nothing | bits
        value = exact_value(tables, letters)
        return {
            "valid": True,
            "expression": self._for_calculators(tokens),
            "value": str(value),
            "error": str(abs(self.exact_target - value)),
        } | bits

    def _flaw(self, tokens: list[str]) -> str | None:
        numbers, operators = tokens[::2], tokens[1::2]
        if not all(numbers):
            return "An operator lacks a number on one side."
        if self.max_digits and max(map(len, numbers)) > self.max_digits:
            return f"A number has more than max_digits ({self.max_digits}) digits."
        if len(operators) < self.min_operators:
            return f"It has fewer than min_operators ({self.min_operators}) operators."
        if ("/", 0) in zip(operators, map(int, numbers[1:]), strict=True):
            return "It divides by zero."
        return None

    def _restatement(self, tables: ExpressionTables, letters: Array) -> str | None:
        # Always called, so that warming up with any target compiles it.
        suspect = restates(tables, letters) and self._bans_restating
        if suspect and exact_value(tables, letters) == self.exact_target:
            return "It only restates the target, and allow_restating is false."
        return None

    def _for_calculators(self, tokens: list[str]) -> str:
        text, is_sum = str(int(tokens[0])), False
        for operator, number in zip(tokens[1::2], tokens[2::2], strict=True):
            if is_sum and operator in "*/" and self.evaluation == "left_to_right":
                text = f"({text})"
            text, is_sum = f"{text}{operator}{int(number)}", operator in "+-"
        return text


def _invites_restating(settings: Settings, given: Settings) -> bool:
    """Whether the target is typed as a fraction that max_digits can spell, under our own rules.

    A run's spec has both `length` and `min_operators`, and must give the same history again.
    """
    above, below = Fraction(settings["target"]).as_integer_ratio()
    is_fraction = below > 1 and "/" in plain_signs(str(given["target"]))
    fits = is_fraction and max(abs(above), below) < 10 ** settings["max_digits"]
    has_own_rules = "length" in given and "min_operators" in given
    return fits and settings["min_operators"] > 0 and not has_own_rules


@lru_cache(maxsize=64)
def _genome(allowed: str, length: int, encoding: str) -> Genome:
    code = []
    if encoding == "bits":  # the codes of forbidden symbols go round the allowed ones
        spare = itertools.cycle(allowed)
        symbols = (symbol if symbol in allowed else next(spare) for symbol in _CLASSIC_CODE)
        code = [allowed.index(symbol) for symbol in symbols]
    return Genome([len(allowed)] * length, [allowed], code)


def _compact(genome: str) -> str:
    return plain_signs("".join(genome.split())[:1000])


def _length_of(genome: str, given: Settings, limits: Limits) -> int:
    length = len(_compact(genome))
    if not 0 < length <= limits.expression_length:
        detail = (
            f"Must have from 1 symbol to the expression_length limit, {limits.expression_length}."
        )
        raise refuse("/genome", detail)
    if length > given.get("length", length):
        raise refuse("/genome", f"Has {length} symbols, but length is {given['length']}.")
    return length
