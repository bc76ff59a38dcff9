"""Flibs that predict: description length against a plain reference, and what answers are worth."""

import math
import random
import string
import tracemalloc
from collections import Counter, defaultdict
from functools import partial

import numpy as np
import pytest

from benchmarks.quality import rivals, sources
from genepool.engine.advance import advance
from genepool.engine.errors import SpecError
from genepool.engine.limits import Limits
from genepool.engine.problems import restore_problem
from genepool.engine.problems.flib.charges import luck_bits
from genepool.engine.problems.flib.renumbering import renumber
from genepool.engine.resolve import resolve_problem
from genepool.engine.rng import seeded
from genepool.engine.solution import best_of, evaluate
from genepool.engine.state import State
from tests.engine.runs import history, resolved
from tests.engine.test_flib_search import SIZES, compiled_improve, finish, noise, random_rows, walk
from tests.specs import FLIB, random_bits


def body_of(sequence, generations=20, **problem):
    problem = {"type": "flib", "sequence": sequence, **problem}
    return {"problem": problem, "seed": 1, "stop": {"max_generations": generations}}


def problem_of(sequence, **problem):
    return resolved(body_of(sequence, **problem)).problem


def answer(sequence, **problem):
    spec = resolved(body_of(sequence, **problem))
    return best_of(spec.problem, finish(spec))


def drawn(source, count):
    return [*map(str, sources.take(source, count)[0])]


def weather(seed):
    rng, days = random.Random(seed), ["s"]
    while len(days) < 365:
        days.append(days[-1] if rng.random() < 0.55 else rng.choice("scr"))
    return "".join(days)


@pytest.mark.parametrize(
    ("sequence", "more", "goal", "states"),
    [
        (random_bits(300), {}, "predict", 64),
        (random_bits(300), {"states": 5}, "reproduce", 5),
        (random_bits(300), {"states": 5, "goal": "predict"}, "predict", 5),
        (random_bits(300), {"goal": "reproduce"}, "reproduce", 16),
        (random_bits(300), {"repeat": 2, "holdout": 0.25}, "reproduce", 16),
        ("0110100010", {}, "reproduce", 4),
        ("0110100010", {"holdout": 0.2}, "predict", 64),
        ("110" + "01" * 50, {"holdout": 0.2}, "reproduce", 3),
        (random_bits(60) + "0" * 100, {}, "predict", 64),
    ],
)
def test_the_default_goal_and_states(sequence, more, goal, states):
    spec = resolved(body_of(sequence, **more))
    assert (spec.problem.goal, spec.problem.states) == (goal, states)
    assert resolved(spec.settings()) == spec


def test_classic_specs_and_those_stored_without_a_goal_reproduce():
    spec = resolved(body_of(random_bits(300)) | {"preset": "classic"})
    stored = {name: value for name, value in spec.problem.settings().items() if name != "goal"}
    assert (spec.problem.goal, restore_problem(stored)) == ("reproduce", spec.problem)


@pytest.mark.parametrize(
    ("genome", "transition_bits", "ring"),
    [
        ("0A0A0B0B0C0C", 0, False),
        ("0A0B0A0B0C0C", 1, False),
        ("0B0B0C0C0A0A", 3.5 + 2 * math.log2(3), True),
        ("0B0C0A0C0A0B", 3.5 + (2 + 5) * math.log2(3) - 1, False),  # five cells are used
    ],
)
def test_description_length_is_that_of_sending_symbol_by_symbol(genome, transition_bits, ring):
    problem = problem_of("".join(bit * 2 for bit in random_bits(200)), goal="predict", states=3)
    flib = problem.parse(genome)

    def bits(weight):
        total, seen = 0, defaultdict(Counter)
        for cell, following in walk(problem, flib):
            counts, prior = (
                seen[cell // 2 if ring else cell],
                problem.prior[2 if ring else cell % 2],
            )
            even = min(weight / 2, 2)
            imagined = (weight - even) * prior[following] + even / 2
            total -= math.log2((counts[following] + imagined) / (counts.total() + weight))
            counts[following] += 1
        if not transition_bits:
            return total + 2 * (weight < 4096)
        luck = luck_bits(4, 2, 399, weight) if transition_bits == 1 else 0
        return total + transition_bits + 2 * max(0, math.log2(weight / 2)) + luck

    model = problem.evidence.model(flib)
    assert (model.transition_bits, model.ring) == (pytest.approx(transition_bits), ring)
    shortest = min(map(bits, (0.25, 1, 2, 4, 8, 16, 64, 256, 4096)))
    assert model.bits == pytest.approx(shortest, abs=1e-3)


@pytest.mark.parametrize(("symbols", "length"), [(2, 20), (4, 20), (4, 100), (8, 100), (26, 100)])
def test_noise_seldom_gets_a_table_at_any_size(symbols, length):
    rng = random.Random(0)
    sequences = [rng.choices(string.ascii_lowercase[:symbols], k=length) for _ in range(300)]
    answers = [answer(sequence, generations=0, goal="predict") for sequence in sequences]
    assert sum(best["states_used"] > 1 for best in answers) <= 21  # 1 in 20, and sampling error


def test_short_chains_of_order_three_keep_up_with_their_table():
    rng, leads = random.Random(0), []
    for _ in range(400):
        symbols = np.array(sources.take(sources.markov(3, rng), 1000)[0])
        best = answer([*map(str, symbols)], generations=0, holdout=0.9)
        table = np.mean(rivals.history_table(symbols, 100, 3) == symbols[100:])
        leads.append(best["holdout_accuracy"] - table)
    assert np.mean(leads) > -0.01


@pytest.mark.parametrize(
    "source", [partial(sources.markov, 3), sources.hidden_markov, sources.noisy_period]
)
def test_estimates_from_a_hundred_symbols_are_right_on_average(source):
    rng = random.Random(0)
    answers = [answer(drawn(source(rng), 1000), generations=0, holdout=0.9) for _ in range(500)]
    errors = [
        best["expected_accuracy"] - best["holdout_accuracy"]
        for best in answers
        if not best["memorised"]
    ]
    assert np.mean(errors) == pytest.approx(0, abs=0.02)


def test_long_spells_do_not_pass_for_drift():
    rng = random.Random(0)
    spells = "".join(
        symbol * rng.randint(1, most) for symbol, most in [("a", 200), ("b", 20)] * 5
    ) + "".join(symbol * rng.randint(1, most) for symbol, most in [("a", 20), ("b", 200)] * 5)
    best = answer(spells, goal="predict")
    assert best["expected_accuracy"] == pytest.approx(best["fitness"], abs=0.015)


def test_a_stored_symbol_may_be_longer_than_a_new_one():
    long = "x" * 201
    assert problem_of([long, "y"] * 3, alphabet=[long, "y"]).alphabet == [long, "y"]
    with pytest.raises(SpecError, match="too long"):
        problem_of([long, "y"] * 3)


def test_renumbering_keeps_the_way_through_the_states():
    problem = problem_of(noise(300, 2), goal="predict", states=9)
    for flib in random_rows(problem, 20):
        before = [cell // 2 for cell, _ in walk(problem, flib)]
        size = renumber(problem.tables().bench, flib)
        after = [cell // 2 for cell, _ in walk(problem, flib)]
        assert len(set(before)) == len(set(after)) == len(set(zip(before, after, strict=True)))
        assert flib.max() == size - 1
        assert not flib[4 * size :].any()


@pytest.mark.parametrize("fresh", [True, False])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_improved_rows_are_valid_whatever_scratch_held(size, fresh):
    problem, results = problem_of(noise(*size[:2]), goal="predict", states=size[2]), []
    for litter in (0, 77):
        tables, rows = problem.tables(), random_rows(problem, 3)
        for scratch in tables.bench[6:]:
            scratch.fill(litter)
        passes = compiled_improve(tables, rows, seeded(1), fresh)
        assert len(rows) <= passes <= len(rows) * problem.effort.passes
        assert (rows[:, : problem.genome.length] < problem.genome.alleles).all()
        results.append((passes, rows.tolist()))
    assert results[0] == results[1]


def test_a_history_is_the_same_in_any_slices_and_its_fitness_is_accuracy():
    body = body_of(drawn(sources.noisy_machine(random.Random(1)), 500), 12)
    (_, whole), problem = history(body), resolved(body).problem
    assert history(body, slice_size=1)[1] == whole
    for genome, fitness in zip(whole[-1].genomes, whole[-1].fitness, strict=True):
        found = evaluate(problem, genome)
        assert fitness == found["correct"] / found["total"]


def test_the_holdout_changes_nothing():
    sequence = drawn(sources.noisy_machine(random.Random(2)), 400)
    held, cut = answer(sequence, holdout=0.25), answer(sequence[:300])
    assert held | {"holdout_accuracy": None} == cut


def test_noise_gets_one_state_and_an_estimate_of_a_half():
    answers = [answer(random_bits(400, seed)) for seed in range(40)]
    assert sum(best["states_used"] == 1 for best in answers) >= 38
    assert np.mean([best["expected_accuracy"] for best in answers]) == pytest.approx(0.5, abs=0.02)


def test_sticky_weather_is_the_same_as_yesterday():
    for seed in range(10):
        best = answer(weather(seed))
        assert [move["output"] for move in best["transitions"][:3]] == [*"crs"]
        assert best["states_used"] == 1
        assert best["expected_accuracy"] == pytest.approx(0.7, abs=0.07)


@pytest.mark.parametrize("period", [5, 32, 59])
def test_a_noisy_period_gets_its_ring(period):
    symbols, rule = sources.take(sources.noisy_period(random.Random(period), period), 60 * period)
    best = answer([*map(str, symbols)], holdout=0.5)
    assert best["states_used"] == period
    assert best["holdout_accuracy"] == np.mean(np.equal(symbols, rule)[30 * period :])


def test_noisy_machines_are_found():
    sequences = [drawn(sources.noisy_machine(random.Random(seed)), 4000) for seed in range(8)]
    found = [answer(sequence, holdout=0.5) for sequence in sequences]
    assert np.mean([best["holdout_accuracy"] for best in found]) > 0.88


def test_a_plain_ga_selects_the_outputs_too():
    body = body_of("0011" * 50, 200, goal="predict", states=2) | {"ga": {"local_search": False}}
    assert finish(resolved(body)).solved


@pytest.mark.parametrize("seed", range(10))
def test_coin_flips_are_memorised_to_reproduce_and_unsolved_to_predict(seed):
    best = answer(random_bits(20, seed))
    assert (best["fitness"], best["memorised"], best["expected_accuracy"]) == (1, True, None)
    assert answer(random_bits(20, seed), goal="predict")["fitness"] < 1


def test_symbols_that_come_once_are_not_solved_by_predicting():
    assert answer("qwertyuiop", goal="predict")["fitness"] < 0.5


def test_a_flib_that_fits_noise_does_not_promise_its_fitness():
    assert answer(weather(0), states=16)["memorised"]
    best = answer(random_bits(5000), states=8)
    assert best["fitness"] > 0.52
    assert best["expected_accuracy"] == pytest.approx(0.5, abs=0.01)


def test_a_period_is_expected_to_go_on():
    best = answer(FLIB["sequence"] * 20)
    assert (best["states_used"], best["memorised"]) == (3, False)
    assert best["expected_accuracy"] > 0.99


def test_copies_are_no_holdout():
    problem = {"sequence": random_bits(30), "repeat": 6, "holdout": 0.25}
    best, baselines = answer(**problem), problem_of(**problem).analysis()["baselines"]
    assert (best["fitness"], best["holdout_accuracy"], best["memorised"]) == (1, None, True)
    assert [one["holdout"] for one in baselines.values()] == [None] * 3


def test_the_part_of_a_holdout_that_is_no_copy_counts():
    problem = {"type": "flib", "sequence": "00000110", "repeat": 2, "holdout": 0.75}
    flib = resolve_problem(problem, "tuned", Limits(), "0A0A")
    assert evaluate(flib, "0A0A")["holdout_accuracy"] == 0.5


@pytest.mark.parametrize("states", [64, 256])
def test_the_largest_problem_keeps_its_local_search(states):
    assert resolved(
        body_of("".join(noise(10**6, 256)), goal="predict", states=states)
    ).ga.local_search


@pytest.mark.parametrize("goal", ["predict", "reproduce"])
def test_any_short_sequence_gets_a_sound_answer(goal):
    rng = random.Random(0)
    for _ in range(150):
        sequence = rng.choices("abcd"[: rng.randint(1, 4)], k=rng.randint(1, 14))
        problem = {"repeat": rng.randint(1, 9) + 3 * (len(sequence) < 4), "goal": goal}
        best = answer(sequence, generations=1, holdout=rng.choice((0, 0.3)), **problem)
        assert best["memorised"] or 0 <= best["expected_accuracy"] <= 1
        assert best["states_used"] >= 1


@pytest.mark.parametrize("goal", ["predict", "reproduce"])
@pytest.mark.parametrize("length", [256, 3000])
def test_a_short_sequence_takes_little_memory_at_the_largest_table(goal, length):
    answer(random_bits(100), generations=0)  # loads the kernels
    body = body_of(noise(length, 256), goal=goal, states=256) | {"ga": {"population_size": 2}}
    tracemalloc.start()
    try:
        spec = resolved(body)
        spec.problem.analysis()
        best_of(spec.problem, advance(spec, State.initial(spec), 1)[0])
        assert tracemalloc.get_traced_memory()[1] < 32 * 2**20
    finally:
        tracemalloc.stop()
