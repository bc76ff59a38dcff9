import random
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.quality.answers import broken_rules
from benchmarks.quality.calculator import calculate
from genepool.engine.advance import advance
from genepool.engine.limits import Limits
from genepool.engine.problems.expression.numerals import rounded
from genepool.engine.problems.expression.search import TRIES, improve_expressions
from genepool.engine.resolve import resolve, resolve_problem
from genepool.engine.rng import seeded
from genepool.engine.solution import best_of, evaluate
from genepool.engine.state import State
from genepool.engine.units import entry

improve = entry(improve_expressions)


def run(target, seed=1, preset="tuned", **settings):
    problem = {"type": "expression", "target": target, **settings}
    spec = resolve({}, {"problem": problem, "seed": seed, "preset": preset}, Limits())
    state = State.initial(spec)
    while not state.stop_reason:
        state, _ = advance(spec, state, 100)
    best = best_of(spec.problem, state)
    assert broken_rules(spec.problem.settings(), best) == []
    return state, best


def random_problem(rng):
    length = rng.choice([1, 2, 3, 4, 5, 8, 9, 20, 41, 127, 128])
    above, below = (rng.randrange(10 ** rng.randint(1, 18)) for _ in range(2))
    given = {
        "type": "expression",
        "target": f"{rng.choice('+-')}{above}/{rng.choice([1, 1, below + 1])}",
        "length": length,
        "min_operators": rng.choice([0, rng.randint(0, (length - 1) // 2)]),
        "max_digits": rng.choice([2, 3, 19, 128, 2 - length % 2]),
        "operators": "".join(rng.sample("+-*/", rng.randint(1, 4))),
        "digits": "".join(rng.sample("0123456789", rng.choice([1, 2, 5, 10, 10]))),
        "evaluation": rng.choice(["standard", "left_to_right"]),
    }
    return resolve_problem(given, "tuned", Limits())


def random_rows(problem, count, seed):
    rows = np.zeros((count, problem.genome.letter_width), np.uint8)
    shape = count, problem.length
    rows[:, : problem.length] = np.random.default_rng(seed).integers(0, len(problem.symbols), shape)
    return rows


@pytest.mark.parametrize("digits", ["0123456789", "0", "7", "09", "1357", "123456789"])
def test_rounding_agrees_with_a_list_of_the_numbers(digits):
    allowed = sum(1 << int(digit) for digit in digits)
    numbers = [n for n in range(1000) if set(f"{n:03}") <= set(digits)]
    for wanted in range(-3, 1003):
        above = min((n for n in numbers if n >= wanted), default=numbers[-1])
        below = max((n for n in numbers if n <= wanted), default=numbers[0])
        assert rounded(allowed, 3, wanted, True) == above
        assert rounded(allowed, 3, wanted, False) == below


def test_any_row_becomes_valid_under_any_settings():
    rng = random.Random(1)
    for seed in range(600):
        problem = random_problem(rng)
        rows = random_rows(problem, rng.choice([0, 1, 2, 3, 7]), seed)
        scored = improve(problem.tables(), rows, seeded(seed), seed % 2 == 0)
        assert len(rows) <= scored <= TRIES * len(rows)
        assert not rows[:, problem.length :].any()
        if problem.symbols == "0/":  # nothing but a lone number could be valid
            continue
        for text in problem.genome.codec.texts(rows):
            solution = evaluate(problem, text)
            assert solution["valid"], (problem, solution)
            assert broken_rules(problem.settings(), solution) == []


def test_a_search_that_stops_early_has_an_exact_solution():
    rng, early = random.Random(2), 0
    for seed in range(1500):
        problem = random_problem(rng)
        rows = random_rows(problem, 1, seed)
        if improve(problem.tables(), rows, seeded(seed), True) < TRIES:
            early += 1
            solution = evaluate(problem, problem.genome.codec.text(rows[0]))
            assert calculate(solution["expression"]) == problem.exact_target
    assert early > 30


def test_scratch_has_no_effect():
    rng = random.Random(3)
    for seed in range(100):
        problem, results = random_problem(rng), []
        for filler in (0, 13):
            tables, rows = problem.tables(), random_rows(problem, 3, seed)
            tables.slots[:] = tables.trial[:] = filler
            results.append((improve(tables, rows, seeded(seed), False), rows.tolist()))
        assert results[0] == results[1]


def test_42_is_solved_at_once_and_briefly():
    for seed in range(100):
        state, best = run(42, seed)
        assert (state.stop_reason, state.generations) == ("solved", 1)
        assert len(best["expression"]) <= 5


def test_classic_solves_42():
    assert sum(run(42, seed, "classic")[0].stop_reason == "solved" for seed in range(40)) >= 38


@pytest.mark.parametrize(
    ("target", "settings"),
    [
        (0, {}),
        (-7, {}),
        ("-97/89", {}),
        ("0.1", {}),
        ("3.14159", {}),
        (2**53 + 1, {}),
        (10**18 - 1, {}),
        (-123456789012345678, {}),
        (1234567, {"length": 14, "max_digits": 2}),
        (987654321, {"length": 20, "max_digits": 2}),
        (314159265358, {"length": 27}),
        (9876543210, {"evaluation": "left_to_right"}),
        (9876543210, {"encoding": "bits"}),
        (9876543210, {"operators": "+*"}),
        (9876543210, {"operators": "-*"}),
        (9876543210, {"digits": "1357"}),
        (9876543210, {"max_digits": 1}),
        (907 * 877 * 319, {"operators": "*"}),
        (4755, {"operators": "+"}),
        (101, {"digits": "4"}),
        (42, {"min_operators": 20}),
    ],
)
def test_default_runs_solve(target, settings):
    state, best = run(target, **settings)
    assert Fraction(best["value"]) == Fraction(target)
    assert state.evaluations < 500_000


def test_a_tiny_impossible_problem_ends_soon():
    state, best = run(100, length=3)
    assert (state.stop_reason, best["expression"]) == ("max_evaluations", "9*9")
    assert state.evaluations < 300_000
