import operator
import random
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.quality.answers import broken_rules
from benchmarks.quality.calculator import calculate
from benchmarks.quality.complete_search import is_solvable
from benchmarks.quality.tiles import HANDS, HARD_GAMES
from genepool.engine.advance import advance
from genepool.engine.errors import SpecError
from genepool.engine.limits import Limits
from genepool.engine.problems import restore_problem
from genepool.engine.problems.tiles import MAX_NUMBER, USES
from genepool.engine.problems.tiles.search import improve_tiles
from genepool.engine.resolve import resolve, resolve_problem
from genepool.engine.rng import seeded
from genepool.engine.solution import best_of, evaluate
from genepool.engine.state import State
from genepool.engine.units import entry

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

improve = entry(improve_tiles)


def tiles(numbers, target, **settings):
    given = {"type": "tiles", "numbers": list(numbers), "target": target, **settings}
    return resolve_problem(given, "tuned", Limits())


def run(problem, seed=1, preset="tuned"):
    spec = resolve({}, {"problem": problem.settings(), "seed": seed, "preset": preset}, Limits())
    state = State.initial(spec)
    while not state.stop_reason:
        state, _ = advance(spec, state, 100)
    return state, best_of(problem, state)


def random_problem(rng, largest):
    operators = "".join(rng.sample("+-*/", rng.randint(1, 4)))
    fractions, target = rng.random() < 0.5, Fraction(rng.randint(1, 10 * largest))
    if fractions and "/" in operators:
        target /= rng.randint(1, largest)
    numbers = [rng.randint(1, largest) * (rng.random() > 0.1) for _ in range(rng.randint(2, 12))]
    return tiles(
        numbers, str(target), operators=operators, use=rng.choice(USES), fractions=fractions
    )


def random_rows(problem, count, seed):
    genome = problem.genome
    rows = np.zeros((count, genome.letter_width), np.uint8)
    shape = count, genome.length
    rows[:, : genome.length] = np.random.default_rng(seed).integers(0, genome.alleles, shape)
    return rows


def solutions(problem, rows):
    return [evaluate(problem, text) for text in problem.genome.codec.texts(rows)]


def legal_results(problem, left, sign, right):
    signs = [each for each in "+-*/" if each in problem.operators]
    if not problem.fractions:
        left, right = max(left, right), min(left, right)
    for each in signs[signs.index(sign) :] + signs:
        if each != "/" or right:
            result = ARITHMETIC[each](left, right)
            if problem.fractions or (result > 0 and result.denominator == 1):
                yield result


def slow_value(problem, genome):
    pool = [Fraction(number) for number in problem.numbers]
    seen = list(pool)
    for first, sign, second in genome.split():
        left, right = pool.pop(ord(first) - ord("a")), pool.pop(ord(second) - ord("a"))
        result = next(legal_results(problem, left, sign, right), None)
        if result is None:
            pool = [None]
            break
        pool.append(result)
        seen.append(result)
    if problem.use == "all":
        return pool[0]
    return min(seen, key=lambda value: abs(value - problem.exact_target))


def test_values_agree_with_slow_fractions():
    rng = random.Random(1)
    for seed in range(400):
        problem = random_problem(rng, 13)
        for solution in solutions(problem, random_rows(problem, 5, seed)):
            value = slow_value(problem, solution["genome"])
            assert solution["value"] == (None if value is None else str(value))


@pytest.mark.parametrize("largest", [13, 10**4, 2**30, MAX_NUMBER])
def test_answers_keep_to_the_rules_before_and_after_local_search(largest):
    rng = random.Random(largest)
    for seed in range(150):
        problem = random_problem(rng, largest)
        rows = random_rows(problem, rng.choice([0, 1, 2, 3, 7]), seed)
        before = solutions(problem, rows)
        scored = improve(problem.tables(), rows, seeded(seed), True)
        assert scored >= len(rows) or len(problem.numbers) == 2
        assert not rows[:, problem.genome.length :].any()
        for old, new in zip(before, solutions(problem, rows), strict=True):
            assert new["fitness"] >= old["fitness"] * (1 - 1e-12)
            for solution in (old, new):
                assert solution["valid"] == (solution["fitness"] > 0)
                assert not solution["valid"] or broken_rules(problem.settings(), solution) == []


def test_scratch_has_no_effect():
    rng = random.Random(3)
    for seed in range(100):
        problem, results = random_problem(rng, 13), []
        for filler in (0, 3):
            tables, rows = problem.tables(), random_rows(problem, 3, seed)
            tables.pools[1:] = tables.moves[:] = tables.trial[:] = filler
            results.append((improve(tables, rows, seeded(seed), False), rows.tolist()))
        assert results[0] == results[1]


@pytest.mark.parametrize("fractions", [False, True])
def test_nothing_wraps_or_rounds(fractions):
    rules = {"operators": "*", "use": "all", "fractions": fractions}
    assert evaluate(tiles([2**27, 2**27], 2**54 + 1, **rules), "a*a")["fitness"] == 0.5
    wrapping = evaluate(tiles([2**32 + 1, 2**32], 2**32, **rules), "a*a")
    assert (wrapping["fitness"], wrapping["valid"], wrapping["steps"]) == (0, False, None)


def test_a_miss_too_small_for_floats_is_no_solution():
    big = MAX_NUMBER
    problem = tiles([big - 1, big], f"{big - 2}/{big - 1}", use="all", fractions=True)
    assert 0.999 < evaluate(problem, "a/a")["fitness"] < 1


def test_a_solution_shows_only_the_steps_that_it_needs():
    solution = evaluate(tiles([25, 4, 7, 1, 3], 97), "c+c a*a a-b a+a")
    assert solution["expression"] == "25*4-3"
    assert solution["steps"] == ["25 * 4 = 100", "100 - 3 = 97"]
    assert evaluate(tiles([25, 4], 25), "a+a")["steps"] == []


def test_every_pair_of_parentheses_is_needed():
    problem = tiles([101, 103, 107, 109, 113], 1, use="all", fractions=True)
    for solution in solutions(problem, random_rows(problem, 300, 1)):
        text, opened = solution["expression"], []
        for at, sign in enumerate(text):
            if sign == "(":
                opened.append(at)
            elif sign == ")":
                start = opened.pop()
                without = text[:start] + text[start + 1 : at] + text[at + 1 :]
                assert calculate(without) != calculate(text)


@pytest.mark.parametrize(("numbers", "target"), HARD_GAMES)
def test_hard_countdown_games(numbers, target):
    for seed in range(10):
        state, best = run(tiles(numbers, target), seed)
        assert best["value"] == str(target)
        assert state.evaluations < 2_000_000


def test_the_24_game_agrees_with_a_complete_search():
    for hand in [(3, 3, 8, 8), (1, 3, 4, 6), (1, 5, 11, 13), *random.Random(1).sample(HANDS, 60)]:
        state, _ = run(tiles(hand, 24, use="all", fractions=True))
        assert (state.stop_reason == "solved") == is_solvable(hand, 24, True, True)
        assert state.evaluations < 500_000


@pytest.mark.parametrize("fractions", [False, True])
@pytest.mark.parametrize("use", USES)
def test_games_with_zeros_agree_with_a_complete_search(use, fractions):
    rng = random.Random(1)
    for _ in range(25):
        hand, target = [0, *rng.choices([0, 0, 1, 2, 3, 7], k=rng.randint(1, 3))], rng.randint(1, 9)
        state, _ = run(tiles(hand, target, use=use, fractions=fractions))
        assert (state.stop_reason == "solved") == is_solvable(hand, target, use == "all", fractions)


def test_a_zero_tile_makes_zero_without_subtraction():
    problem = tiles([5, 0], 0, operators="*", use="all", fractions=True)
    assert run(problem)[1]["value"] == "0"


def test_the_complete_search_knows_the_published_games():
    assert is_solvable([25, 50, 75, 100, 3, 6], 952, False, False)
    assert not is_solvable([1, 3, 7, 10, 25, 50], 831, False, False)
    assert not is_solvable([3, 3, 8, 8], 24, True, False)


@pytest.mark.parametrize("preset", ["tuned", "classic"])
def test_the_smallest_games(preset):
    assert run(tiles([3, 4], "-1", fractions=True), preset=preset)[1]["expression"] == "3-4"
    assert run(tiles([2, 3, 7], 35), preset=preset)[0].stop_reason == "solved"
    assert (
        run(tiles([2, 3], 1, operators="/", use="all"), preset=preset)[0].stop_reason == "extinct"
    )


@pytest.mark.parametrize(
    ("numbers", "target", "settings", "pointer"),
    [
        ([1, 2], 0, {}, "/problem/target"),
        ([1, 2], "1/2", {}, "/problem/target"),
        ([1, 2], "1/2", {"fractions": True, "operators": "+-*"}, "/problem/target"),
        ([1, 2], -1, {"fractions": True, "operators": "+*/"}, "/problem/target"),
        ([1, MAX_NUMBER + 1], 3, {}, "/problem/numbers/1"),
    ],
)
def test_refusals(numbers, target, settings, pointer):
    with pytest.raises(SpecError) as refusal:
        tiles(numbers, target, **settings)
    assert refusal.value.faults[0].pointer == pointer


@pytest.mark.parametrize("text", ["", "a+a", "a+a a+a a+a", "d+a a+a", "a+c a+a", "a/a a+a"])
def test_a_bad_genome_is_refused(text):
    with pytest.raises(SpecError, match="/genome"):
        evaluate(tiles([1, 2, 3], 6, operators="+*"), text)


def test_genomes_are_read_as_typed_and_settings_restore():
    problem = tiles([1, 2, 3], 6)
    assert evaluate(problem, " C × b\nA+a")["genome"] == "c*b a+a"
    assert restore_problem(problem.settings()) == problem
