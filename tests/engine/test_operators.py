"""Each operator's distribution, seen in one generation bred from a known population."""

import math
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genepool.engine.duplicates import distinct_rows
from genepool.engine.formulas.elementary import quick_log
from tests.engine.runs import history, plain

SIZE = 20_000
STILL = {"population_size": SIZE, "elitism": 0, "crossover_rate": 0, "mutation_rate": 0}


def digits(length, **more):
    settings = {"length": length, "max_digits": length, "min_operators": 0}
    return {"type": "expression", "target": 0, **settings, **more}


def children(problem, kinds, **ga):
    start = {"initial_population": [kind for kind in kinds for _ in range(SIZE // len(kinds))]}
    return history(plain(problem, 1, **STILL | start | ga))[1][1].genomes


@pytest.mark.parametrize(
    ("ga", "shares"),
    [
        ({"selection": "uniform"}, [1 / 4] * 4),
        ({"selection": "tournament", "tournament_size": 1}, [1 / 4] * 4),
        ({"selection": "tournament", "tournament_size": 3}, [37 / 64, 19 / 64, 7 / 64, 1 / 64]),
        ({"selection": "rank"}, [7 / 16, 5 / 16, 3 / 16, 1 / 16]),
        ({"selection": "roulette"}, [8 / 15, 4 / 15, 2 / 15, 1 / 15]),  # by 1 / error
    ],
)
def test_selection_shares(ga, shares):
    counts = Counter(children(digits(1), "8142", **ga))
    assert [counts[kind] / SIZE for kind in "1248"] == pytest.approx(shares, abs=0.012)


def test_a_flibs_wheel_weighs_by_fitness():
    problem = {"type": "flib", "sequence": "00001", "states": 1}
    counts = Counter(children(problem, ["0A0A", "1A0A"], selection="roulette"))
    assert counts["0A0A"] / SIZE == pytest.approx(3 / 4, abs=0.012)


def test_uniform_selection_never_mates_a_flib_with_itself():
    problem, parents = {"type": "flib", "sequence": "01", "states": 1}, ["0A0A", "1A1A"]
    ga = {"selection": "uniform", "population_size": 2, "initial_population": parents}
    _, generations = history(plain(problem, 50, **STILL | ga))
    assert all(sorted(generation.genomes) == parents for generation in generations)


@pytest.mark.parametrize(
    ("crossover", "pattern", "kinds"),
    [("one_point", "1+2*|2+1*", 2 * 19), ("two_point", "1+2*1*|2+1*2*", 2 * (19 + 18 * 17 // 2))],
)
def test_cuts_reach_every_place(crossover, pattern, kinds):
    ga = {"selection": "uniform", "crossover": crossover, "crossover_rate": 1}
    bred = children(digits(19), ["1" * 19, "2" * 19], **ga)
    assert all(re.fullmatch(pattern, child) for child in bred)
    assert len(set(bred)) == kinds


@pytest.mark.parametrize(("crossover", "cuts"), [("one_point", 1), ("two_point", 2)])
def test_long_rows_are_cut_like_short_ones(crossover, cuts):
    ga = {"selection": "uniform", "crossover": crossover, "crossover_rate": 1}
    bred = children(digits(70), ["1" * 70, "2" * 70], **ga)
    places = [[at for at in range(1, 70) if child[at] != child[at - 1]] for child in bred]
    assert max(map(len, places)) == cuts
    assert {at for child in places for at in child} == {*range(1, 70)}


@pytest.mark.parametrize("length", [19, 70])
@pytest.mark.parametrize("crossover", ["one_point", "two_point", "uniform"])
def test_siblings_share_out_the_genes_at_the_crossover_rate(crossover, length):
    ga = {"selection": "uniform", "crossover": crossover, "crossover_rate": 0.6}
    bred = children(digits(length), ["1" * length, "2" * length], **ga)
    for sister, brother in zip(bred[::2], bred[1::2], strict=True):
        assert len({int(hers) + int(his) for hers, his in zip(sister, brother, strict=True)}) == 1
    assert sum(len(set(child)) == 2 for child in bred) / SIZE == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize(
    ("mutation", "rate", "chance"),
    [("per_gene", 1, 1), ("per_gene", 0.3, 0.3), ("per_gene", 0.02, 0.02), ("one_gene", 0.9, 0.1)],
)
def test_mutation_reaches_every_gene_and_value_at_its_rate(mutation, rate, chance):
    bred = children(digits(9), ["1" * 9], mutation=mutation, mutation_rate=rate)
    expected = SIZE * chance * (13 / 14 if mutation == "per_gene" else 1)  # it may be redrawn as 1
    for column in zip(*bred, strict=True):
        assert len(set(column)) == 14
        assert abs(SIZE - column.count("1") - expected) < 4 * math.sqrt(expected)


def test_a_mutated_bit_flips():
    problem = digits(2, encoding="bits")
    assert set(children(problem, ["07"], mutation_rate=1)) == {"28"}  # 0000 0111 to 1111 1000


@given(st.floats(2.0**-40, 1))
def test_log(value):
    assert quick_log(value) == pytest.approx(math.log(value), rel=1e-11)


@given(st.integers(1, 3000), st.integers(1, 4), st.integers(1, 3), st.integers(0, 99))
def test_distinct_rows(count, values, words, seed):
    rows = np.random.default_rng(seed).integers(0, values, (count, 8 * words), np.uint8)
    rows[:, 2:-2] = 0
    firsts, numbers = distinct_rows(rows)
    assert [row.tobytes() for row in rows[firsts]] == list(dict.fromkeys(map(bytes, rows)))
    assert (rows[firsts][numbers] == rows).all()
