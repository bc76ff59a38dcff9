"""How often random targets are reached."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.quality.answers import Settings, solve, solved, summary
from benchmarks.quality.harness import Row, Trial

Draw = Callable[[random.Random], int | str]

ONE_SECOND = {"max_seconds": 1}


class Case(NamedTuple):
    name: str
    draw: Draw
    runs: int
    percent: int = 100
    limits: Settings | None = None


def _digits(least: int, most: int, sign: int = 1) -> Draw:
    def draw(rng: random.Random) -> int:
        digits = rng.randint(least, most)
        return sign * rng.randrange(10 ** (digits - 1), 10**digits)

    return draw


def _fraction(rng: random.Random) -> str:
    return f"{rng.choice(('', '-'))}{rng.randint(10, 99)}/{rng.randint(10, 99)}"


def _decimal(rng: random.Random) -> str:
    return f"{rng.randrange(1000)}.{rng.randrange(10**5):05}"


def _tight(digits: int, length: int, max_digits: int, percent: int) -> Case:
    name = f"{digits} digits, length {length}, max_digits {max_digits}"
    limits = {"length": length, "max_digits": max_digits}
    return Case(name, _digits(digits, digits), 200, percent, limits)


CASES = (
    Case("1 to 15 digits", _digits(1, 15), 600),
    Case("16 to 18 digits", _digits(16, 18), 100),
    Case("negative, 1 to 15 digits", _digits(1, 15, -1), 300),
    Case("zero", lambda _: 0, 20),
    Case("two digits above and below the line", _fraction, 300),
    Case("five decimal places", _decimal, 100),
    _tight(7, 14, 2, 95),
    _tight(12, 27, 3, 95),
    _tight(9, 20, 2, 80),
)


def _row(trial: Trial, case: Case) -> Row:
    rng = random.Random(f"{trial.seed} {case.name}")
    problems = [
        {"type": "expression", "target": str(case.draw(rng))} | (case.limits or {})
        for _ in range(trial.count(case.runs))
    ]
    tuned = solve(trial, problems, "tuned", stop=ONE_SECOND)
    # Classic gets as much room as tuned had, and may not answer with the target itself either.
    shared = ("type", "target", "length", "max_digits", "min_operators")
    same = [{name: run["spec"]["problem"][name] for name in shared} for run in tuned]
    classic = solve(trial, same[: trial.count(8)], "classic", stop=ONE_SECOND)
    goal = "all solved" if case.percent == 100 else f"at least {case.percent}% solved"
    met = 100 * solved(tuned) >= case.percent * len(tuned)
    return Row(f"Target: {case.name}", len(tuned), goal, summary(tuned), summary(classic), met)


def rows(trial: Trial) -> Iterator[Row]:
    return (_row(trial, case) for case in CASES)
