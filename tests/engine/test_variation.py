"""The operators and kernels under the search over variables, against slow and obvious versions."""

import itertools
import math

import numpy as np
import pytest

from genepool.engine import rng
from genepool.engine.operators import orders
from genepool.engine.problems.custom.search import algebra, seen
from genepool.engine.space import gene_table
from genepool.engine.units import entry
from genepool.engine.variables import Variables

pytestmark = pytest.mark.filterwarnings("ignore:overflow")  # of random words, run as plain Python
START = list(range(6))


def moved(order, start, end, to):
    rest = order[:start] + order[end:]
    return rest[:to] + order[start:end] + rest[to:]


def test_each_move_makes_exactly_its_neighbours():
    pairs = list(itertools.permutations(START, 2))
    expected = {
        "inversion": [
            START[:a] + START[a : b + 1][::-1] + START[b + 1 :] for a, b in pairs if a < b
        ],
        "insertion": [moved(START, a, a + 1, b) for a, b in pairs],
        "swap": [[{a: b, b: a}.get(item, item) for item in START] for a, b in pairs],
    }
    state = rng.seeded(0)
    for move, name in enumerate(orders.MOVES):
        found = set()
        for place in START * 60:
            order = np.array(START)
            orders.mutate(state, order, place, move)
            found.add(tuple(order))
        assert found == set(map(tuple, expected[name]))


def test_order_crossover_keeps_a_stretch_and_the_mates_order():
    mate, state, expected, found = [3, 5, 0, 4, 2, 1], rng.seeded(0), set(), set()
    for start, end in itertools.combinations(range(7), 2):
        rest = [item for item in mate if item not in START[start:end]]
        expected.add((*rest[:start], *START[start:end], *rest[start:]))
    for _ in range(400):
        child = np.array(START)
        orders.cross(state, child, np.array(mate), np.zeros(6))
        found.add(tuple(child))
    assert found == expected


def test_normal_deviates_are_normal():
    state, draw = rng.seeded(0), entry(rng.normal)
    drawn = np.array([draw(state) for _ in range(100_000)])
    for mark in (-3, -2, -1, -0.3, 0, 0.5, 1.5, 2.5):
        share = (1 + math.erf(mark / math.sqrt(2))) / 2
        error = math.sqrt(share * (1 - share) / len(drawn))
        assert abs(np.mean(drawn < mark) - share) < 4 * error


def test_the_algebra_agrees_with_numpy():
    root, vector = np.random.default_rng(0).normal(size=(7, 7)), np.arange(7.0)
    matrix = root @ root.T
    factor, lower = matrix.copy(), np.linalg.cholesky(matrix)
    assert algebra.cholesky(factor, 7) and not algebra.cholesky(matrix - 9 * np.eye(7), 7)
    for kernel, expected in (
        (algebra.colour, lower @ vector),
        (algebra.whiten, np.linalg.solve(lower, vector)),
        (algebra.solve, np.linalg.solve(matrix, vector)),
    ):
        found = vector.copy()
        kernel(factor, found)
        assert found == pytest.approx(expected)


def test_each_point_of_a_small_space_has_its_own_number():
    variables = Variables(
        {
            "a": {"type": "real", "min": -0.1, "max": 0.15, "step": 0.1},
            "b": {"type": "permutation", "size": 4},
            "c": {"type": "boolean"},
        }
    )
    space, genes, found = gene_table(variables).view(np.recarray), np.zeros(6), []
    for index in range(variables.points):
        seen.point_at(space, index, genes)
        assert seen.index_of(space, genes) == index
        found.append(tuple(genes))
    every = itertools.product((-0.1, 0, 0.1), itertools.permutations(range(4)), (0, 1))
    assert found == [(a, *b, c) for a, b, c in every]
