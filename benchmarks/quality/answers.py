"""What the number puzzles share: posting problems, checking the answers, and summing up."""

import random
import statistics
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from benchmarks.quality.calculator import calculate, numbers_in, operators_in
from benchmarks.quality.harness import Run, Trial

Settings = dict[str, Any]


def _expression_rules(problem: Settings, best: Settings) -> dict[str, bool]:
    genome, numbers = best["genome"], numbers_in(best["genome"])
    return {
        "length": len(best["expression"].replace("(", "").replace(")", "")) <= problem["length"],
        "genome": list(map(int, numbers)) == list(map(int, numbers_in(best["expression"]))),
        "digits": set("".join(numbers)) <= set(problem["digits"]),
        "max_digits": max(map(len, numbers)) <= problem.get("max_digits", len(genome)),
        "min_operators": len(operators_in(best["expression"])) >= problem["min_operators"],
    }


def _tiles_rules(problem: Settings, best: Settings) -> dict[str, bool]:
    used, given = Counter(map(int, numbers_in(best["expression"]))), Counter(problem["numbers"])
    steps = [step.replace(" ", "").replace("(-", "(0-").split("=") for step in best["steps"]]
    results = [Fraction(result) for _, result in steps]
    return {
        "numbers": used == given if problem["use"] == "all" else used <= given,
        "steps": [calculate(sum_) for sum_, _ in steps] == results,
        "last step": len(steps) == used.total() - 1
        and results[-1:] in ([], [Fraction(best["value"])]),
        "fractions": problem["fractions"] or all(r > 0 and r.denominator == 1 for r in results),
    }


def broken_rules(problem: Settings, best: Settings) -> list[str]:
    """What is wrong with a valid solution of a resolved problem."""
    value = calculate(best["expression"])
    error = abs(Fraction(problem["target"]) - value)
    rules = {
        "value": value == Fraction(best["value"]),
        "error": error == Fraction(best["error"]),
        "solved": (best["fitness"] == 1) == (error == 0),
        "fitness": abs(best["fitness"] * (1 + error) - 1) < 1e-12,
        "operators": set(operators_in(best["expression"])) <= set(problem["operators"]),
    } | (_tiles_rules if problem["type"] == "tiles" else _expression_rules)(problem, best)
    return [name for name, holds in rules.items() if not holds]


def solve(trial: Trial, problems: Sequence[Settings], preset: str, **extra: Any) -> list[Run]:
    """Run each problem. A wrong answer ends the benchmark."""
    runs = []
    for index, problem in enumerate(problems):
        seed = random.Random(f"{trial.seed} {index} {problem}").getrandbits(48)
        run = trial.submit({"problem": problem, "preset": preset, "seed": seed} | extra)
        asked = run["spec"]["problem"] | problem
        if run["best"]["valid"] and (broken := broken_rules(asked, run["best"])):
            raise AssertionError(f"{run['best']} breaks {broken} of {asked}.")
        runs.append(run)
    return runs


def solved(runs: Sequence[Run]) -> int:
    """How many were solved within a second of processor time."""
    return sum(run["solved"] and run["seconds"] <= 1 for run in runs)


def summary(runs: Sequence[Run]) -> str:
    times = [1000 * run["seconds"] for run in runs if run["solved"]]
    speed = f", median {statistics.median(times):.2f} ms" if times else ""
    return f"{solved(runs):,} of {len(runs):,}{speed}"
