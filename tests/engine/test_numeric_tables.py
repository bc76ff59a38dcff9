"""Tables as people save them give the clean result, or an error that names the cause."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from genepool.engine.errors import SpecError
from genepool.engine.limits import Limits
from genepool.engine.problems.regression import Regression
from genepool.engine.problems.regression.columns import identifiers

X, Y = [1.5, 2.25, 3, 1200], [3, 4.5, 6, 2400.5]


def read(table, **more):
    return Regression.resolve({"table": table, **more}, "tuned", Limits(), None)


@pytest.mark.parametrize(
    "table",
    [
        "x,y\n1.5,3\n2.25,4.5\n3,6\n1200,2400.5",
        "x;y\n1,5;3\n2,25;4,5\n3;6\n1.200;2.400,5\n",
        'x,y\n1.5,3\n2.25,4.5\n3,6\n"1,200","2,400.5"',
        'x,y\n"1,5",3\n"2,25","4,5"\n3,6\n1200,"2400,5"',
        "My trial\n\nx (m)\ty [s]\n1.5\t3\n2.25\t4.5\n\n3\t6\n1.2e3\t2400.5\n",
        "x,y\nm,s\n1.5,3\n2.25,4.5\n3,6\n1200,2400.5",
        "x   y\n1.5  3\n# a note\n2.25 4.5\n3  6\n1200 2400.5",
        "x,y,\n1.5,3,\n2.25,4.5,\nx,y,\n3,6,\n1200,2400.5,",
        ",who,x,k,y\n0,Al,1.5,7,3\n1,Bo,2.25,7,4.5\n2,Cy,,7,5\n3,Di,3,7,6\n4,Ed,9,7,NA\n5,Fy,1200,7,2400.5",
        "x,y,note\n1.5,3,ok\n2.25,4.5,\n3,6,late\n1200,2400.5,ok",
        {"x": [*X, None], "name": [*"abcde"], "y": [*Y, 1]},
    ],
)
def test_a_table_gives_the_clean_numbers(table):
    problem = read(table, target="Y")
    assert (problem.names, problem.values.tolist()) == (["x"], [X, Y])


def test_what_is_left_out_is_reported_and_survives_posting_again():
    problem = read("who,x,k,y\nAl,1,7,3\nBo,2,7,4\nCy,,7,5\nDi,3,7,6\nEd,9,7,oops\n")
    analysis = problem.analysis()
    assert analysis["columns_left_out"] == [
        {"name": "who", "reason": "it is not numeric: line 2 has 'Al'"},
        {"name": "k", "reason": "it is constant"},
    ]
    assert [(each["count"], each["first"]) for each in analysis["rows_left_out"]] == [
        (1, [6]),
        (1, [4]),
    ]
    assert read(**problem.settings()) == problem


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        ("", {}, "empty"),
        ("1,2\n3,4\n5,6\n7,8", {}, "needs a header"),
        ("x,y\n1,2\n3,4", {}, "at least 3 rows"),
        ("x,y\n1,2\n3,2\n4,2", {}, "always 2"),
        ("x,y\n1,a\n3,b\n4,c", {}, "not numeric: line 2 has 'a'"),
        ("x,y\na,1\nb,2\nc,3", {}, "No column besides"),
        ("x,x,y\n1,2,3\n2,3,4\n3,5,7", {}, "2 columns are named"),
        ("x;y\n1,5;1\n2.5;2\n3;4", {}, "mixes decimal"),
        ("x;y\n1,500;1\n2,500;2\n3;4", {}, "decimals or thousands"),
        ("x,y\n1,2\n3,4,5\n4,6\n7,8", {}, "Line 3 has 3 cells"),
        ("n,x,y\na,1,2\nb,2,3\nc,3,5\nTotal,6,10", {}, "totals"),
        ({"x": X, "y": Y[1:]}, {}, "equally long"),
        ({"x": X, "y": Y}, {"target": "z"}, "No column is named 'z'"),
        ({"x": X, "y": Y}, {"inputs": ["y"]}, "the target"),
        ({"x": X, "y": Y}, {"holdout": 0.5}, "leave 3"),
        ({"x": X, "y": [1e200, 1, 2, 3]}, {}, "unit"),
        ({f"x{at}": X for at in range(42)}, {}, "at most 40"),
    ],
)
def test_a_bad_table_names_the_cause(table, more, cause):
    with pytest.raises(SpecError, match=cause):
        read(table, **more)


def test_long_columns_are_read_alike_in_every_batch():
    rows = [f"{at},5;{at}" for at in range(40_000)]
    rows[30_000] = "n/a;1"
    problem = read("\n".join(["x;y", *rows]))
    assert (problem.values[0] == problem.values[1] + 0.5).all()
    assert problem.analysis()["rows_left_out"][0]["first"] == [30_002]


def test_too_many_cells_are_refused():
    with pytest.raises(SpecError, match="3,200,000 cells"):
        read(dict.fromkeys("abcde", [1] * 900_000))


def test_headers_become_identifiers():
    headers = ["v (m/s)", "v", "lambda", "exp", "2nd try", "µ", "%", "größe", "power"]
    assert identifiers(headers) == [
        "v_2",
        "v",
        "lambda_",
        "exp_",
        "x_2nd_try",
        "μ",
        "x",
        "größe",
        "power",
    ]


@given(st.lists(st.text(max_size=4), unique=True, min_size=1, max_size=5))
def test_a_formula_can_name_any_column(headers):
    problem = read({**dict.fromkeys(headers, X), "the target": Y}, inputs=headers)
    assert len(set(problem.names)) == len(headers)
    for at, name in enumerate(problem.names):
        assert (eval(name, {name: 7}), problem.inputs_of(name)) == (7, [at])


@given(st.lists(st.sampled_from([*'xy12,,;.\n\n\n "#-', "\n1,2", "\n3,4", "x,y"]), max_size=40))
def test_any_text_is_read_or_refused(parts):
    with contextlib.suppress(SpecError):
        assert read("".join(parts)).row_count >= 3
