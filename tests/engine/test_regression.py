"""The kernels against NumPy and Python's own reading of each formula, and what runs promise."""

import ast
import contextlib
import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genepool.engine.advance import advance
from genepool.engine.errors import SpecError
from genepool.engine.formulas.writing import LATEX
from genepool.engine.problems.regression.stretching import stretched
from genepool.engine.solution import evaluate
from genepool.engine.state import State
from tests.engine.runs import history, resolved
from tests.tables import PLANETS, drawn, values_of


def spec_of(table, seed=1, generations=40, ga=None, **problem):
    problem = {"type": "regression", "table": table, **problem}
    return {
        "problem": problem,
        "seed": seed,
        "stop": {"max_generations": generations},
        "ga": ga or {},
    }


def finish(*arguments, **options):
    spec = resolved(spec_of(*arguments, **options))
    state, made = advance(spec, State.initial(spec), 1000)
    return spec.problem, state, made


def best_of(*arguments, **options):
    problem, state, _ = finish(*arguments, **options)
    return problem.strategy.best(state) | {"solved": problem.strategy.solved(state)}


@pytest.fixture(scope="module")
def problem():
    return resolved(spec_of(drawn("a*b", a=(1, 2), b=(-3, 3)))).problem


@pytest.mark.parametrize(
    "formula",
    [
        f"{name}(a)"
        for name in [
            "sqrt",
            "exp",
            "log",
            "sin",
            "cos",
            "tan",
            "tanh",
            "asin",
            "acos",
            "atan",
            "abs",
        ]
    ]
    + ["a**1.37", "a**-3", "a**2.5", "1/a"],
)
def test_functions_agree_with_numpy(problem, formula):
    sizes = np.concatenate([np.geomspace(1e-30, 700, 3000), np.linspace(0, 7, 3001)])
    a = np.concatenate([sizes, -sizes[sizes > 0]])
    expected = values_of(formula, {"a": a})
    found = problem.predict(formula, np.array([a, a]))
    expected = np.where(np.isfinite(expected), expected, np.nan)
    np.testing.assert_allclose(found, expected, rtol=1e-13, atol=3e-16 * ("acos" in formula))


@pytest.mark.parametrize(
    ("text", "written", "latex"),
    [
        ("b*a*a/4/pi", "a**2*b/(4*pi)", r"\frac{a^{2} \cdot b}{4 \cdot \pi}"),
        ("-b*3 + 2e-7", "2e-07 - 3*b", r"2 \cdot 10^{-7} - 3 \cdot b"),
        ("-2*a*b - 2*a", "-2*a*(b + 1)", r"-2 \cdot a \cdot \left(b + 1\right)"),
        ("(1 - a)^-0.5", "1/sqrt(1 - a)", r"\frac{1}{\sqrt{1 - a}}"),
        ("asin(a)^(1/3)", "asin(a)**(1/3)", r"\arcsin\left(a\right)^{\frac{1}{3}}"),
    ],
)
def test_a_formula_is_written_as_a_person_would(problem, text, written, latex):
    assert problem.canonical(text) == written
    assert problem.codec.texts(problem.parse(text)[np.newaxis], LATEX) == [latex]


_TEXTS = st.recursive(
    st.sampled_from(["a", "b", "2", "0.37", "pi", "1"]),
    lambda part: (
        st.builds("({} {} {})".format, part, st.sampled_from("+-*/"), part)
        | st.builds("{}({})".format, st.sampled_from(["-", "sqrt", "exp", "cos", "abs"]), part)
        | st.builds("({})**{}".format, part, st.sampled_from([2, -1, 1.5, -0.3]))
    ),
    max_leaves=7,
)


@given(_TEXTS)
def test_reading_and_writing_keep_a_formulas_values(problem, text):
    table = dict(zip("ab", problem.values, strict=False))
    try:
        written = problem.canonical(text)
    except ValueError as error:
        assert "not finite" in str(error)
        return
    expected = values_of(text, table)
    sound = np.abs(expected) < 1e6
    for found in (values_of(written, table), problem.predict(text, problem.values[:2])):
        np.testing.assert_allclose(found[sound], expected[sound], rtol=1e-7, atol=1e-9)


@given(st.lists(st.sampled_from([*"ab()+-*/^,[].'", "exp", "power", "1e999", "0", "if", " "])))
def test_any_text_is_scored_or_refused(problem, words):
    with contextlib.suppress(SpecError):
        assert evaluate(problem, "".join(words))["size"] > 0


def nodes(tree):
    """The constant factors of a product are one node together."""
    match tree:
        case ast.BinOp(op=ast.Mult() | ast.Div()) if is_variable(tree):
            above, below = factors(tree)
            parts = [part for part in above + below if is_variable(part)]
            return (
                sum(nodes(part) + 1 for part in parts) - 1 + 2 * (len(parts) < len(above + below))
            )
        case ast.BinOp() if is_variable(tree):
            return 1 + nodes(tree.left) + nodes(tree.right)
        case ast.UnaryOp():
            return nodes(tree.operand)
        case ast.Call():
            return 1 + nodes(tree.args[0])
    return 1


def is_variable(tree):
    return any(isinstance(node, ast.Name) and node.id != "pi" for node in ast.walk(tree))


def factors(tree):
    if not (isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Mult | ast.Div)):
        return ([tree], []) if not isinstance(tree, ast.UnaryOp) else factors(tree.operand)
    left, right = (
        factors(tree.left),
        factors(tree.right)[:: -1 if isinstance(tree.op, ast.Div) else 1],
    )
    return left[0] + right[0], left[1] + right[1]


def test_every_stored_formula_has_its_stated_results_and_the_front_has_no_pole():
    table = drawn("a*sin(b*c)/(1 + b**2)", noise=0.1, a=(1, 4), b=(-2, 2), c=(0, 3))
    problem, state, made = finish(table, generations=25)
    stored = problem.solutions(
        *(part.reshape(-1, part.shape[2]) for part in (made.letters, made.results))
    )
    scored = {each["formula"]: each for each in stored if each["r2"] is not None}
    assert len(scored) > 100
    for formula, solution in scored.items():
        gaps = values_of(formula, table) - table["y"]
        assert math.sqrt(np.mean(gaps**2)) == pytest.approx(solution["rmse"], rel=1e-5), formula
        assert nodes(ast.parse(formula, mode="eval").body) == solution["size"], formula
        assert evaluate(problem, formula)["rmse"] == pytest.approx(solution["rmse"], rel=1e-5)
    front = problem.solutions(*problem.strategy.front(state))
    assert problem.strategy.best(state)["formula"] in [each["formula"] for each in front]
    for name in ("size", "r2"):
        assert (np.diff([each[name] for each in front]) > 0).all()
    axes = (np.linspace(min(table[name]), max(table[name]), 40) for name in "abc")
    grid = dict(zip("abc", (axis.ravel() for axis in np.meshgrid(*axes)), strict=True))
    assert all(np.isfinite(values_of(each["formula"], grid)).all() for each in front)


@pytest.mark.parametrize(
    ("law", "ranges"),
    [
        ("a*b/(4*pi*c**2)", {"a": (1, 5), "b": (-5, 5), "c": (1, 5), "idle": (0, 1)}),
        ("2.37*a/(a + 0.618)", {"a": (0, 5)}),
        ("6.674e-11*a*b", {"a": (1e20, 1e22), "b": (1, 9)}),
        ("0.023*a**0.8*b**0.37", {"a": (1e4, 1e5), "b": (0.7, 100)}),
        ("1250*exp(-4120/a)", {"a": (280, 400)}),
        ("6.6e-34*a/b", {"a": (1e14, 1e15), "b": (1e-9, 1e-8)}),
        ("1/a", {"a": (-1, 1)}),
    ],
)
def test_a_law_comes_back_as_it_was_written(law, ranges):
    best = best_of(drawn(law, **ranges), generations=200)
    assert (best["formula"], best["solved"]) == (law, True)


def test_measurements_give_round_constants_and_are_not_solved():
    assert best_of(PLANETS, target="period")["formula"] == "distance**1.5"
    best = best_of(drawn("a*b**2/2", noise=0.01, a=(1, 5), b=(1, 5)))
    assert (best["formula"], best["solved"]) == ("0.5*a*b**2", False)


@pytest.mark.parametrize("rows", [10, 200])
def test_pure_noise_gives_a_constant(rows):
    best = best_of(drawn("0*a", rows=rows, noise=1, a=(1, 5), b=(-1, 1)))
    assert (best["size"], best["solved"]) == (1, False)
    assert best["expected_r2"] < 0


def with_outliers(table):
    """They are neighbours, so that one spike can reach them all."""
    for row in np.argsort(table["a"])[70:73]:
        table["y"][row] += 30
    return table


def test_reaching_outliers_earns_no_term_and_no_expected_r2():
    problem, state, _ = finish(with_outliers(drawn("0*a", noise=1, a=(1, 5), b=(-1, 1))))
    assert problem.strategy.best(state)["size"] == 1
    assert all(
        each["expected_r2"] < 0 for each in problem.solutions(*problem.strategy.front(state))
    )


@pytest.mark.parametrize("noise", [0, 0.02])
def test_outliers_do_not_move_a_laws_constants_but_count_in_its_results(noise):
    table = with_outliers(drawn("2.5*a*b", noise=noise, a=(1, 5), b=(-1, 1)))
    best = best_of(table)
    assert (best["formula"], best["solved"]) == ("2.5*a*b", False)
    assert best["rmse"] == pytest.approx(30 * math.sqrt(3 / 150), rel=0.01)
    assert best["expected_r2"] < best["r2"]


def test_a_rare_event_is_no_outlier():
    table = drawn("1.0*(a > 4.9)", a=(1, 5))
    assert 0 < sum(table["y"]) <= 6
    assert best_of(table)["r2"] > 0.5


def test_many_weak_effects_are_foreseen_as_well_as_by_least_squares():
    ranges, losses = {f"x{at}": (1, 5) for at in range(12)}, []
    law = " + ".join(f"{0.12 * (-1) ** at}*x{at}" for at in range(9))
    for seed in range(4):
        table, new = (drawn(law, rows, 0.7, seed + rows, **ranges) for rows in (300, 5000))
        known, unknown = (
            np.array([*map(t.get, ranges), np.ones(len(t["y"]))]).T for t in (table, new)
        )
        line = unknown @ np.linalg.lstsq(known, table["y"])[0]
        found = values_of(best_of(table)["formula"], new)
        losses.append(np.mean((found - new["y"]) ** 2 - (line - new["y"]) ** 2) / np.var(new["y"]))
    assert np.mean(losses) < 0.02


def test_the_first_line_has_only_the_inputs_that_matter():
    ranges = {f"x{at}": (1, 5) for at in range(40)}
    table = drawn("2*x3 - 3*x17 + 4*x39 + 5", rows=500, noise=0.05, **ranges)
    problem, state, _ = finish(table, generations=0, ga={"population_size": 3})
    assert problem.inputs_of(problem.strategy.best(state)["formula"]) == [3, 17, 39]


def test_a_long_approximation_is_not_solved_but_a_long_law_is():
    table = drawn("a", rows=64, a=(1, 1.3))
    table["y"] = [math.gamma(a) for a in table["a"]]
    best = best_of(table, generations=120)
    assert best["rmse"] < 1e-9 * np.std(table["y"]) and not best["solved"]
    law = "1.37*a*b + 2.91*c*d + 0.713*a/d + 5.19*b/c"
    best = best_of(drawn(law, **dict.fromkeys("abcd", (1, 5))), generations=200)
    assert best["size"] > 20 and best["solved"]


def test_a_rough_formula_stays_tame_just_outside_its_table():
    table = drawn("0*a", a=(1, 5), b=(-1, 1))
    table["y"] = np.random.default_rng(0).standard_t(2, 150).tolist()  # outliers invite spikes
    problem, state, _ = finish(table)
    axes = np.meshgrid(np.linspace(0.8, 5.2, 200), np.linspace(-1.1, 1.1, 200))
    grid = dict(zip("ab", map(np.ravel, axes), strict=True))
    for solution in problem.solutions(*problem.strategy.front(state)):
        assert np.abs(values_of(solution["formula"], grid)).max() < 11 * np.ptp(table["y"])


def test_the_holdout_is_scored_and_never_seen():
    table = drawn("a + b", noise=0.2, a=(1, 5), b=(1, 5))
    problem, state, _ = finish(table, generations=5, holdout=0.25)
    best, held = problem.strategy.best(state), problem.rows(1).holdout
    gaps = (values_of(best["formula"], table) - table["y"])[held]
    assert best["holdout_r2"] == pytest.approx(
        1 - np.mean(gaps**2) / np.var(problem.values[-1, held])
    )
    for row in held:
        table["y"][row] *= -3
    other = best_of(table, generations=5, holdout=0.25)
    assert (other["formula"], other["r2"]) == (best["formula"], best["r2"])


def test_functions_and_max_size_bound_every_formula():
    table = drawn("exp(a)*sqrt(b)", a=(1, 2), b=(1, 9))
    problem, _, made = finish(table, generations=10, functions=["log"], max_size=12)
    for letters, results in zip(made.letters, made.results, strict=True):
        for solution in problem.solutions(letters, results):
            tree = ast.parse(solution["formula"])
            names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
            powers = [n.right for n in ast.walk(tree) if isinstance(getattr(n, "op", 0), ast.Pow)]
            assert names <= {"a", "b", "log", "pi"}
            assert all(isinstance(power.value, int) for power in powers)
            assert solution["size"] <= 12


@pytest.mark.parametrize("local_search", [True, False])
def test_a_history_is_the_same_however_it_is_sliced(local_search):
    table = drawn("tanh(a*b) + a", noise=0.1, a=(-2, 2), b=(0, 3))
    body = spec_of(table, generations=8, ga={"local_search": local_search})
    assert repr(history(body, 1)[1]) == repr(history(body, 50)[1])


def test_outliers_that_a_line_explains_are_not_set_aside():
    table = drawn("0*a", rows=400, noise=1, a=(1, 5), b=(0, 1))
    table["b"] = [float(row < 14) for row in range(400)]
    table["y"] = [
        y + 40 * b * (row % 7 > 0)
        for row, (y, b) in enumerate(zip(table["y"], table["b"], strict=True))
    ]
    assert best_of(table)["r2"] > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_a_trend_is_expected_to_do_as_well_as_the_line_and_about_as_well_as_it_does(seed):
    ranges = {f"x{at}": (0, 2) for at in range(8)}
    table, new = (
        drawn("x0 + x1 - x2 + x3/2 + x4/2", rows, 0, seed + rows, **ranges)
        for rows in (200, 20_000)
    )
    for each in (table, new):
        each["y"] = (
            each["y"] + np.random.default_rng(seed).lognormal(0, 0.7, len(each["y"]))
        ).tolist()
    problem, state, made = finish(table)
    best, line = problem.strategy.best(state), made.results[0, -1]
    assert best["expected_r2"] > line[-1] - 0.01
    squares = np.mean((values_of(best["formula"], new) - new["y"]) ** 2)
    assert best["expected_r2"] == pytest.approx(1 - squares / np.var(new["y"]), abs=0.15)
    assert best["formula"] in problem.codec.texts(problem.strategy.front(state)[0])


@pytest.mark.parametrize(("ones", "is_finite"), [(1, True), (20, False)])
def test_a_trend_allows_for_a_count_of_0_unless_1_is_plainly_the_least(ones, is_finite):
    rng = np.random.default_rng(1)
    a = np.append(np.ones(ones), rng.integers(2, 13, 200))
    best = best_of({"a": a.tolist(), "y": (1 / a + rng.normal(0, 0.07, len(a))).tolist()})
    assert best["r2"] > 0.6
    assert (abs(values_of(best["formula"], {"a": np.zeros(1)})) < 5).all() == is_finite


@pytest.mark.parametrize("seed", range(3))
def test_a_plain_interaction_in_much_noise_beats_the_line(seed):
    ranges = dict.fromkeys("abcd", (0, 4))
    law = "0.55*(a - 2)*(b - 2) + 0.4*c + 0.3*d"
    table, new = (drawn(law, rows, 1.6, seed + rows, **ranges) for rows in (500, 20_000))
    best = best_of(table, generations=100)
    r2 = 1 - np.mean((values_of(best["formula"], new) - new["y"]) ** 2) / np.var(new["y"])
    assert r2 > max(0.2, best["expected_r2"])  # a line gets 0.1, and the law 0.25


def test_a_line_whose_slopes_cancel_can_be_the_answer():
    table = drawn("0*a", rows=300, noise=1, a=(0, 1000), b=(0, 4))
    table["y"] = np.add(table["y"], table["b"]).tolist()
    table["b"] = np.add(table["a"], table["b"]).tolist()
    best = best_of(table, generations=5)
    assert re.fullmatch(r"[\d.]+\*b - [\d.]+\*a", best["formula"]) and best["r2"] > 0.5


def test_rows_are_stretched_further_along_a_long_tail():
    rng = np.random.default_rng(0)
    even, skewed, signed = rng.uniform(1, 5, 500), rng.lognormal(0, 1, 500), rng.normal(size=500)
    scale, halves = rng.integers(1, 6, 500), rng.integers(2, 8, 500) / 2
    far = stretched(np.array([even, skewed, signed, scale, halves, -skewed]))
    least, most = far.min(axis=1), far.max(axis=1)
    assert 0.3 < least[0] < 1 and 5 < most[0] < 7
    assert 0 <= least[1] < skewed.min() / 2 and most[1] > 3 * skewed.max()
    assert least[2] < 1.5 * signed.min() and most[2] > 1.5 * signed.max()
    assert (least[3], most[3], least[4], most[4]) == (1, 5, 0, 3.5)
    assert least[5] < -3 * skewed.max() and most[5] <= 0
