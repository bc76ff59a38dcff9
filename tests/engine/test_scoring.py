import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality.calculator import calculate
from genepool.engine.limits import Limits
from genepool.engine.resolve import resolve_problem
from genepool.engine.solution import evaluate
from tests.engine.runs import history, plain, resolved
from tests.reference import assert_true_fitness, expression_value, fewest_states

NUMBERS = st.one_of(
    st.integers(0, 9), st.integers(0, 999), st.sampled_from([2**53, 2**53 + 1, 2**63, 10**17])
)
EXPRESSIONS = st.builds(
    lambda first, rest: f"{first}" + "".join(f"{sign}{number}" for sign, number in rest),
    NUMBERS,
    st.lists(st.tuples(st.sampled_from("+-*/"), NUMBERS), max_size=5),
)
EVALUATIONS = st.sampled_from(["standard", "left_to_right"])


def check(genome, target, evaluation):
    given = {"type": "expression", "target": str(target), "evaluation": evaluation}
    problem = resolve_problem(given, "classic", Limits(), genome)
    solution, value = evaluate(problem, genome), expression_value(problem.settings(), genome)
    assert_true_fitness(problem.settings(), genome, solution["fitness"])
    assert solution["valid"] == (value is not None)
    if value is not None:
        assert Fraction(solution["value"]) == calculate(solution["expression"]) == value
    return value


@settings(max_examples=600)
@given(EXPRESSIONS, EVALUATIONS, st.sampled_from([0, 1, Fraction(1, 3), -(10**9)]))
def test_expressions_are_exact_at_and_near_their_own_value(genome, evaluation, offset):
    value = check(genome, 42, evaluation)
    target = (value or 0) + offset
    if max(abs(target.numerator), target.denominator) < 10**18:
        check(genome, target, evaluation)


@given(st.text("0123456789+-*/", min_size=1, max_size=128), EVALUATIONS)
def test_any_string_of_symbols(genome, evaluation):
    check(genome, Fraction(-22, 7), evaluation)


@pytest.mark.parametrize("evaluation", ["standard", "left_to_right"])
@pytest.mark.parametrize(
    "genome",
    [
        "9" * 128,
        "1/" + "9" * 126,
        "0-" + "9" * 126,
        "1+1/" + "9" * 40,
        "100000000000000001-100000000000000000",
        "100000000000000000+1-100000000000000000*99999999999999999999+9999999999999999999",
        "4294967296*4294967296+1",
    ],
)
def test_nothing_rounds_or_wraps(genome, evaluation):
    for target in (1, 10**18 - 1, Fraction(1, 10**18 - 1)):
        check(genome, target, evaluation)


@pytest.mark.parametrize("states", [1, 2, 16, 17, 27, 256])
@pytest.mark.parametrize("symbols", [1, 2, 11, 16, 17, 40])
def test_flibs_of_every_shape(states, symbols):
    draw, alphabet = random.Random(states), [f"s{number}" for number in range(symbols)]
    sequence = draw.choices(alphabet, k=40 + states % 4)
    problem = {"type": "flib", "sequence": sequence, "alphabet": alphabet, "states": states}
    body = plain(problem, 0, population_size=131 if states < 256 else 5)
    (first,), resolved_problem = history(body)[1], resolved(body).problem
    for genome, stored in zip(first.genomes, first.fitness, strict=True):
        assert_true_fitness(resolved_problem.settings(), genome, stored)
    assert evaluate(resolved_problem, first.genomes[-1])["fitness"] == first.fitness[-1]


@settings(max_examples=40)
@given(st.integers(2, 16), st.integers(1, 16), st.sampled_from([2, 255, 256, 257, 520]), st.data())
def test_sliced_flibs_of_every_shape(symbols, states, length, data):
    """Around the ends of a group, of all lanes, and of what a byte can count."""
    size, alphabet = (
        data.draw(st.sampled_from([33, 64, 256, 257, 300])),
        "abcdefghijklmnop"[:symbols],
    )
    # Mostly one symbol, so that some flibs are right more than 255 times in a row.
    weights = [data.draw(st.sampled_from([1, 10**4])), *[1] * (symbols - 1)]
    sequence = "".join(random.Random(length).choices(alphabet, weights, k=length))
    problem = {"type": "flib", "sequence": sequence, "alphabet": [*alphabet], "states": states}
    body = plain(problem, 0, population_size=size)
    (first,), stored_problem = history(body)[1], resolved(body).problem.settings()
    for genome, stored in zip(first.genomes, first.fitness, strict=True):
        assert_true_fitness(stored_problem, genome, stored)


@pytest.mark.parametrize(("alphabet", "longest"), [("01", 10), ("abc", 6)])
def test_min_states_agrees_with_a_complete_search(alphabet, longest):
    for length in range(2, longest + 1):
        for sequence in map("".join, itertools.product(alphabet, repeat=length)):
            flib = resolve_problem({"type": "flib", "sequence": sequence}, "classic", Limits())
            assert flib.repetition.min_states == fewest_states(sequence), sequence


def test_twelve_three_state_flibs_are_perfect_on_the_classic_sequence():
    cells = [output + state for output in "01" for state in "ABC"]
    genomes = ["".join(table) for table in itertools.product(cells, repeat=6)]
    problem = {"type": "flib", "sequence": "010011", "repeat": 5, "states": 3}
    (everyone,) = history(plain(problem, 0, initial_population=genomes))[1]
    assert (everyone.statistics["distinct"], everyone.fitness.count(1)) == (46_656, 12)


@given(st.text("abc", min_size=8, max_size=60), st.integers(1, 12))
def test_baselines(sequence, states):
    problem = {"type": "flib", "sequence": sequence, "alphabet": [*"abc"], "holdout": 0.25}
    found = resolve_problem(problem | {"states": states}, "tuned", Limits()).analysis()["baselines"]
    training = sequence[: len(sequence) - round(len(sequence) / 4)]

    def table_accuracy(order):
        padded, seen = "a" * order + training, {}
        for at, following in enumerate(training[1:], 1):
            seen.setdefault(padded[at : at + order], []).append(following)
        return sum(max(map(after.count, "abc")) for after in seen.values()) / (len(training) - 1)

    orders = [order for order in (1, 2, 3) if 3 ** (order - 1) <= states]
    assert found["commonest"]["training"] == table_accuracy(0)
    assert found["history_table"]["training"] == max(map(table_accuracy, orders))
    repeats = [a == b for a, b in itertools.pairwise(sequence[len(training) - 1 :])]
    assert found["repeat_last"]["holdout"] == sum(repeats) / len(repeats)
