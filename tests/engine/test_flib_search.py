"""The tuned flib search: its kernels against plain references, and whole runs."""

import cProfile
import random
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest

from benchmarks.quality import flibs
from genepool.engine.advance import advance
from genepool.engine.limits import Limits
from genepool.engine.problem import improve
from genepool.engine.problems.flib.climbing import climb, split_states
from genepool.engine.problems.flib.forecasts import estimate_gains, loss
from genepool.engine.problems.flib.labelling import tally
from genepool.engine.problems.flib.pruning import prune, steady
from genepool.engine.problems.flib.search import improve_flibs
from genepool.engine.problems.flib.starts import best_ring
from genepool.engine.resolve import resolve
from genepool.engine.rng import seeded
from genepool.engine.solution import best_of
from genepool.engine.state import State
from genepool.engine.units import entry


def _improve(tables, letters, rng, fresh):
    return improve(tables, letters, rng, fresh)


compiled_improve = entry(_improve, "flib")


def spec_of(sequence, states=None, holdout=0.0, **settings):
    problem = {"type": "flib", "sequence": sequence, "holdout": holdout}
    problem |= {"states": states} if states else {}
    return resolve({}, {"problem": problem, "seed": 1} | settings, Limits())


def finish(spec):
    state = State.initial(spec)
    while not state.stop_reason:
        state, _ = advance(spec, state, 32)
    return state


def noise(length, symbols, seed=0):
    """Random symbols, and all of them where there is room."""
    drawn = np.random.default_rng(seed).permutation(np.arange(length) % symbols)
    return [chr(0x4E00 + symbol) for symbol in drawn]


def random_rows(problem, count):
    genome = problem.genome
    rows = np.zeros((count, genome.letter_width), np.uint8)
    rows[:, : genome.length] = np.random.default_rng(5).integers(
        genome.alleles, size=(count, genome.length)
    )
    return rows


def walk(problem, flib, start=0, state=0):
    """Each cell that the flib uses, with the symbol that follows."""
    for symbol, following in pairwise(problem.inputs[start:].tolist()):
        cell = state * len(problem.alphabet) + symbol
        yield cell, following
        state = int(flib[2 * cell + 1])


def followers(problem, flib):
    counts = defaultdict(Counter)
    for cell, following in walk(problem, flib):
        counts[cell][following] += 1
    return counts


def brier(counts, visits, following, symbols):
    return sum((counts[symbol] / visits - (symbol == following)) ** 2 for symbol in range(symbols))


def plain_loss(problem, flib):
    counts, symbols = followers(problem, flib), len(problem.alphabet)
    return sum(
        brier(counts[cell], counts[cell].total(), following, symbols)
        for cell, following in walk(problem, flib)
    )


def parts(sequence, states):
    """A problem, and the first arguments of its kernels, which also run as plain Python."""
    problem = spec_of(sequence, states).problem
    return problem, problem.tables().bench, problem.inputs


# Length, symbols and states, on both sides of a perfect flib and of each limit on effort.
SIZES = [
    (2, 1, 1),
    (2, 2, 256),
    (9, 1, 5),
    (40, 2, 1),
    (40, 2, 3),
    (40, 3, 20),
    (300, 5, 7),
    (900, 256, 2),
    (900, 256, 4),
    (9000, 130, 30),
    (17_000, 2, 256),
]


@pytest.mark.parametrize("fresh", [True, False])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_improved_rows_are_valid_and_have_the_best_outputs(size, fresh):
    problem = spec_of(noise(*size[:2]), size[2]).problem
    rows, length = random_rows(problem, 3), problem.genome.length
    passes = compiled_improve(problem.tables(), rows, seeded(1), fresh)
    assert len(rows) <= passes <= len(rows) * (problem.effort.passes - 1)
    assert (rows[:, :length] < problem.genome.alleles).all()
    assert not rows[:, length:].any()
    for flib in rows:
        for cell, counts in followers(problem, flib).items():
            assert counts[flib[2 * cell]] == max(counts.values())


@pytest.mark.parametrize("fresh", [True, False])
@pytest.mark.parametrize("states", [6, 100])
@pytest.mark.parametrize("count", [0, 1, 2, 7])
def test_what_scratch_held_changes_nothing(count, states, fresh):
    problem, results = spec_of(noise(300, 3), states).problem, []
    for litter in (0, 77):
        tables, rows = problem.tables(), random_rows(problem, count)
        for scratch in tables.bench[6:]:
            scratch.fill(litter)
        results.append((compiled_improve(tables, rows, seeded(1), fresh), rows.tolist()))
    assert results[0] == results[1]


@pytest.mark.parametrize("fresh", [True, False])
def test_every_pass_is_counted(fresh):
    problem = spec_of(noise(300, 2), 5).problem
    with cProfile.Profile() as profile, np.errstate(over="ignore"):
        passes = improve_flibs(problem.tables(), random_rows(problem, 5), seeded(1), fresh)
    calls = {line.code: line.callcount for line in profile.getstats()}
    assert passes == calls[tally.__code__] + calls[estimate_gains.__code__] * (problem.states + 1)


def test_loss_is_the_brier_loss():
    problem, bench, sequence = parts(noise(200, 3), 4)
    for flib in random_rows(problem, 4):
        assert loss(bench, sequence, flib) == pytest.approx(plain_loss(problem, flib))


def test_gains_sum_the_loss_saved_by_each_single_detour():
    problem, bench, sequence = parts(noise(50, 3), 3)
    [flib] = random_rows(problem, 1)
    counts, expected = followers(problem, flib), np.zeros((9, 3))

    def loss_ahead(start, state):
        steps = walk(problem, flib, start, state)
        return sum(brier(counts[cell], counts[cell].total() + 1, to, 3) for cell, to in steps)

    for at, (cell, _) in enumerate(walk(problem, flib)):
        ahead = np.array([loss_ahead(at + 1, state) for state in range(3)])
        expected[cell] += ahead[flib[2 * cell + 1]] - ahead
    tally(bench, sequence, flib)
    estimate_gains(bench, sequence, flib)
    assert bench.gains[bench.gain_rows] == pytest.approx(expected, abs=1e-3)


def test_climbs_lower_the_loss_and_never_raise_it():
    problem, bench, sequence = parts(noise(30, 3) * 8, 4)
    saved = []
    for flib in random_rows(problem, 6):
        before = plain_loss(problem, flib)
        climb(bench, sequence, flib, 8)
        saved.append(before - plain_loss(problem, flib))
    assert min(saved) >= 0
    assert max(saved) > 1


def test_a_split_uses_a_spare_state_and_changes_no_prediction():
    problem, bench, sequence = parts(noise(200, 2), 3)
    flib = problem.parse("1B0A0A1B0C0C")

    def outputs():
        return [flib[2 * cell] for cell, _ in walk(problem, flib)]

    before = outputs()
    with np.errstate(over="ignore"):
        split_states(bench, sequence, flib, seeded(1))
    assert {cell // 2 for cell in followers(problem, flib)} == {0, 1, 2}
    assert outputs() == before


def test_pruning_drops_only_the_state_that_tells_nothing():
    problem, bench, sequence = parts("0011" * 100 + "1", 3)
    flib = problem.parse("0B0A0C0A0A0A")
    assert len({cell // 2 for cell in followers(problem, flib)}) == 3
    prune(bench, sequence, flib, 3, 0.0)
    assert len({cell // 2 for cell in followers(problem, flib)}) == 2
    assert plain_loss(problem, flib) < 2  # only the stray last symbol


def test_a_ring_loses_the_detours_that_it_met_once_or_never():
    problem, bench, sequence = parts("001" * 100 + "101", 3)
    flib = problem.parse("0B0A0C0A0B0A")
    steady(bench, sequence, flib)
    assert flib[1::2].tolist() == [1, 1, 2, 2, 0, 0]


def test_the_example_is_solved_on_every_seed():
    for seed in range(200):
        state = finish(spec_of("010011" * 5, seed=seed))
        assert state.stop_reason == "solved"
        assert state.evaluations < 600


@pytest.mark.parametrize(
    ("period", "symbols"), [(16, 2), (256, 2), (200, 4), (200, 26), (3000, 26)]
)
def test_periods_are_solved_with_the_fewest_states(period, symbols):
    for seed in range(5):
        state = finish(spec_of(noise(period, symbols, seed) * 5, seed=seed))
        assert state.stop_reason == "solved"
        assert state.evaluations < 2000 + 30 * period


@pytest.mark.parametrize(("period", "states"), [(8, 8), (16, 16), (32, 32), (7, 16)])
def test_noisy_periods_keep_their_phase(period, states):
    rng = random.Random(period)
    for _ in range(8):
        clean, noisy = flibs.noisy_period(rng, period)
        spec = spec_of(noisy, states, 0.25, stop={"max_evaluations": 20_000})
        best, counter = (
            best_of(spec.problem, finish(spec)),
            flibs.accuracy_of(clean[1:], noisy, 0.25),
        )
        assert best["fitness"] >= counter.training
        assert best["holdout_accuracy"] >= counter.holdout - 0.02


def test_a_flib_that_barely_beats_the_ring_becomes_the_ring():
    problem = spec_of(flibs.noisy_period(random.Random(3), 4)[1], 16).problem
    _, ring_hits, luck = best_ring(problem.tables().bench, problem.inputs, 8)
    state = finish(spec_of(problem.sequence, 16, stop={"max_evaluations": 100_000}))
    assert luck > 0
    assert best_of(problem, state)["correct"] <= ring_hits


@pytest.mark.parametrize("states", [4, 16])
def test_hidden_markov_sources_beat_the_history_table(states):
    rng, leads = random.Random(1), []
    for _ in range(24):
        spec = spec_of(flibs.hidden_markov(rng), states, 0.25, stop={"max_evaluations": 8000})
        best = best_of(spec.problem, finish(spec))
        table = spec.problem.analysis()["baselines"]["history_table"]
        assert best["fitness"] >= table["training"]
        leads.append(best["holdout_accuracy"] - table["holdout"])
    assert mean(leads) > 0


def test_the_holdout_changes_nothing():
    sequence, stop = noise(400, 2), {"max_generations": 12}
    whole = finish(spec_of(sequence, 5, 0.25, stop=stop))
    assert (whole.genes == finish(spec_of(sequence[:300], 5, stop=stop)).genes).all()


def test_a_tiny_hopeless_run_ends_early():
    state = finish(spec_of("010011" * 5, 2))
    assert state.stop_reason == "max_evaluations"
    assert state.evaluations < 20_000


def test_the_largest_problem_keeps_its_local_search():
    assert spec_of("".join(noise(10**6, 256)), 256).ga.local_search
