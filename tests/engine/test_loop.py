import itertools
import statistics

import pytest

from genepool.engine.advance import advance, loop_for
from genepool.engine.operators.crossover import CROSSOVERS
from genepool.engine.operators.mutation import MUTATIONS
from genepool.engine.operators.selection import SELECTIONS
from genepool.engine.spec import SCHEMES
from genepool.engine.state import State
from tests.engine.runs import history, plain, resolved
from tests.reference import assert_true_fitness
from tests.specs import FLIB, FORTY_TWO, PROBLEMS, random_bits

NOISE = {"type": "flib", "sequence": random_bits(60), "states": 5}
BITS = FORTY_TWO | {"length": 5, "encoding": "bits", "evaluation": "left_to_right"}


@pytest.mark.parametrize("problem", [NOISE, FORTY_TWO, BITS], ids=["flib", "symbols", "bits"])
@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("size", [2, 3, 7])
def test_every_operator_keeps_a_true_history(problem, scheme, size):
    options = itertools.product(SELECTIONS, CROSSOVERS, MUTATIONS, [False, True])
    for seed, (selection, crossover, mutation, local_search) in enumerate(options):
        ga = {"selection": selection, "crossover": crossover, "mutation": mutation}
        ga |= {"scheme": scheme, "population_size": size, "local_search": local_search}
        body = plain(problem, 8, seed, **ga)
        settings, (state, generations) = resolved(body).problem.settings(), history(body)
        for number, (row, genomes, fitness) in enumerate(generations):
            assert len(genomes) == len(fitness) == size
            for genome, stored in zip(genomes, fitness, strict=True):
                assert_true_fitness(settings, genome, stored)
            assert row["generation"] == number
            assert row["distinct"] == len(set(genomes))
            assert (row["best_fitness"], row["worst_fitness"]) == (max(fitness), min(fitness))
            assert row["best_index"] == fitness.index(max(fitness))
            assert row["mean_fitness"] == pytest.approx(statistics.fmean(fitness))
            assert row["std_fitness"] == pytest.approx(statistics.pstdev(fitness))
        bests = [max(generation.fitness) for generation in generations]
        assert (state.best_fitness, state.best_generation) == (max(bests), bests.index(max(bests)))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("mutation", MUTATIONS)
@pytest.mark.parametrize("elitism", [1, 3])
def test_an_elite_never_falls_even_at_mutation_rate_1(scheme, mutation, elitism):
    ga = {"scheme": scheme, "mutation": mutation, "mutation_rate": 1, "elitism": elitism}
    _, generations = history(plain(NOISE, 200, population_size=7, **ga))
    tops = [sorted(generation.fitness)[-elitism] for generation in generations]
    assert tops == sorted(tops)
    assert tops[-1] > tops[0]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("selection", SELECTIONS)
@pytest.mark.parametrize("crossover", CROSSOVERS)
def test_nothing_new_appears_at_rates_of_0(scheme, selection, crossover):
    ga = {"scheme": scheme, "selection": selection, "crossover": crossover}
    _, generations = history(plain(NOISE, 20, crossover_rate=0, mutation_rate=0, **ga))
    for earlier, later in itertools.pairwise(generations):
        assert set(later.genomes) <= set(earlier.genomes)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem["type"])
@pytest.mark.parametrize("preset", ["tuned", "classic"])
@pytest.mark.parametrize("seed", [0, 2**53 - 1])
def test_the_history_does_not_depend_on_the_slices(problem, preset, seed):
    stop = {"on_solution": False, "max_generations": 60}
    body = {"problem": problem, "preset": preset, "seed": seed, "stop": stop}
    whole = history(body, 1000)[1]
    assert len(whole) == 61
    assert history(body, 1)[1] == history(body, 7)[1] == whole
    assert history(body | {"seed": 1})[1] != whole


def test_advance_leaves_its_state_alone():
    spec = resolved(plain(FLIB, 10))
    state, _ = advance(spec, State.initial(spec), 2)
    before = state.to_bytes()
    assert advance(spec, state, 3)[0].to_bytes() != before
    assert state.to_bytes() == before


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem["type"])
def test_each_loop_has_one_signature(problem):
    """A second one would be compiled in the middle of a run, and could corrupt the cache."""
    first = history(plain(problem, 1, population_size=2, mutation_rate=1, crossover_rate=0))[1][0]
    history(plain(problem, 1, initial_population=first.genomes, scheme="steady_state"))
    history({"problem": problem, "preset": "classic", "stop": {"target_fitness": 0}})
    assert len(loop_for(type(resolved({"problem": problem}).problem)).compiled.signatures) == 1


@pytest.mark.parametrize(
    ("stop", "reason", "generations"),
    [
        ({"max_generations": 20}, "max_generations", 21),
        ({"max_generations": 0}, "max_generations", 1),
        ({"max_evaluations": 28}, "max_evaluations", 3),
        ({"max_evaluations": 29}, "max_evaluations", 4),
        ({"target_fitness": 0}, "target_fitness", 1),
    ],
)
def test_stop_rules(stop, reason, generations):
    state, _ = history(plain(NOISE, 0, population_size=10, elitism=1) | {"stop": stop})
    assert (state.stop_reason, state.generations) == (reason, generations)


def test_stagnation_counts_from_the_last_new_best():
    state, _ = history(plain(NOISE, 0) | {"stop": {"stagnation": 15}})
    assert state.stop_reason == "stagnation"
    assert state.generations - 1 == state.best_generation + 15 > 15


def test_a_population_without_a_valid_expression_is_extinct():
    given = {"population_size": 2, "initial_population": ["++++5", "1/0+4"]}
    state, _ = history({"preset": "classic", "problem": BITS, "ga": given})
    assert (state.stop_reason, state.generations) == ("extinct", 1)


def test_a_wheel_of_zeros_picks_uniformly():
    problem = {"type": "flib", "sequence": "0000", "states": 1}
    ga = {"selection": "roulette", "elitism": 0, "crossover_rate": 0, "mutation_rate": 0}
    given = {"population_size": 1000, "initial_population": ["1A0A"] * 500 + ["1A1A"] * 500}
    state, generations = history(plain(problem, 1, **ga, **given))
    assert (state.stop_reason, state.best_fitness) == ("max_generations", 0)
    assert 430 < generations[1].genomes.count("1A0A") < 570


@pytest.mark.parametrize("encoding", ["symbols", "bits"])
def test_given_genomes_are_stored_untouched_by_local_search(encoding):
    problem, given = FORTY_TWO | {"length": 5, "encoding": encoding}, ["+++++", "1+1+1"]
    body = plain(problem, 0, local_search=True, initial_population=given, population_size=9)
    assert history(body)[1][0].genomes[:2] == given


def test_a_restart_draws_a_new_population_and_keeps_the_best():
    frozen = {"crossover_rate": 0, "mutation_rate": 0, "restart_after": 3}
    state, generations = history(plain(NOISE, 12, **frozen))
    pairs = enumerate(itertools.pairwise(generations), 1)
    assert [n for n, (old, new) in pairs if not set(new.genomes) & set(old.genomes)] == [4, 8, 12]
    assert state.best_fitness == max(max(generation.fitness) for generation in generations)


def test_classic_steady_state_scores_only_children_and_mutants():
    body = {"preset": "classic", "problem": NOISE, "seed": 3, "stop": {"max_generations": 2000}}
    state, generations = history(body)
    assert (state.evaluations - 12) / 2000 == pytest.approx(2 + 0.1 * 10, rel=0.03)
    bests = [max(generation.fitness) for generation in generations]
    assert bests != sorted(bests), "the best survivor mutates too"


def test_a_checkpoint_without_a_header_still_loads():
    spec = resolved(plain(NOISE, 9))
    state, _ = advance(spec, State.initial(spec), 3)
    positional = b"".join(part.tobytes() for part in state[:6])  # as version 0.1.0 wrote it
    assert State.from_bytes(spec, positional).to_bytes() == state.to_bytes()
    with pytest.raises(ValueError, match="later version"):
        State.from_bytes(spec, state.to_bytes() + b"more")
