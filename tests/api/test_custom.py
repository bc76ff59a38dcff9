"""Users' own problems that the server scores."""

import io
import itertools
import json

import pandas
import pytest

from tests.specs import FLIB, MIXED, formulas, own

BOWL = own(objectives=formulas("sum((x - 1)^2) - 7"), evaluations=3000)
TRADE_OFF = own(
    objectives=[*formulas("sum(x^2)"), *formulas("x[0]", goal="maximize", name="=reach")],
    constraints=formulas("x[1] >= 0.5"),
    evaluations=1500,
)


def everyone(server, url):
    lines = server.request("GET", f"{url}/history.ndjson?individuals=true").body.splitlines()
    return [json.loads(line) for line in lines]


def table(server, path):
    return pandas.read_csv(io.BytesIO(server.request("GET", path).body))


def test_a_history_holds_every_evaluation_in_the_users_units(server):
    run = server.run(BOWL)
    url, best = run["links"]["self"], run["best"]
    assert (run["stop_reason"], run["solved"]) == ("max_evaluations", False)
    assert best["variables"]["x"] == pytest.approx([1, 1, 1], abs=1e-5)
    individuals = everyone(server, url)
    assert len(individuals) == run["evaluations"] == 3000
    for one in individuals:
        assert one["fitness"] == pytest.approx(sum((x - 1) ** 2 for x in one["variables"]["x"]) - 7)
    generations = itertools.groupby(individuals, lambda one: one["generation"])
    for row, (_, members) in zip(
        server.all(f"{url}/generations?limit=5000"), generations, strict=True
    ):
        scores = {one["genome"]: one["fitness"] for one in members}
        assert (row["best_fitness"], row["worst_fitness"]) == (
            min(scores.values()),
            max(scores.values()),
        )
        assert scores[row["best_genome"]] == row["best_fitness"]
    assert best["fitness"] == min(one["fitness"] for one in individuals)
    assert server.get(f"{url}/curve")["maximized"] is False
    assert server.run(run["spec"])["best"] == best
    evaluation = server.post("/v1/evaluate", {"problem": BOWL["problem"], "genome": best["genome"]})
    assert evaluation["objectives"] == best["objectives"]


def test_the_front_is_what_nothing_evaluated_beats(server):
    url = server.run(TRADE_OFF)["links"]["self"]
    costs = {
        (o["objectives"][0], -o["objectives"][1]) for o in everyone(server, url) if o["feasible"]
    }
    unbeaten = [
        a for a in costs if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in costs)
    ]
    front = server.all(f"{url}/front?limit=50")
    assert [(one["objectives"][0], -one["objectives"][1]) for one in front] == sorted(unbeaten)
    exported = table(server, f"{url}/front.csv")
    assert list(exported["objectives.=reach"]) == [one["objectives"][1] for one in front]
    assert list(exported["variables.x[1]"]) == [one["variables"]["x"][1] for one in front]
    assert min(exported["variables.x[1]"]) >= 0.5


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_pictures_take_any_objectives_and_any_numbers(server, count):
    texts = ["x[0] * 3e307", "-x[0] / 1e300", "x[1]", "x[2]", "7"][:count]
    url = server.run(own(objectives=formulas(*texts)))["links"]["self"]
    for picture in ("front", "fitness"):
        assert b"</svg>" in server.request("GET", f"{url}/{picture}.svg").body
        assert server.request("GET", f"{url}/{picture}.png").body.startswith(b"\x89PNG")
    assert None not in server.get(f"{url}/curve?points=2")["points"][0].values()


def test_mixed_variables_read_back_in_every_form(server):
    spec = own(MIXED, objectives=formulas('rate + depth + order[0] + (kind == "日本")'))
    url = server.run(spec)["links"]["self"]
    individuals, exported = (
        everyone(server, url),
        table(server, f"{url}/history.csv?individuals=true"),
    )
    assert {one["variables"]["kind"] for one in individuals} == {"=é", "日本", 7}
    assert set(exported["variables.kind"]) == {"'=é", "日本", "7"}
    assert list(exported["variables.rate"]) == [one["variables"]["rate"] for one in individuals]
    first = [
        one for one in individuals if one.pop("generation") == 0 and one.pop("individual") >= 0
    ]
    assert server.all(f"{url}/generations/0/population?limit=3") == first


def test_a_variable_may_have_only_one_value(server):
    fixed = {"a": {"type": "choice", "values": ["only"]}, "b": {"type": "permutation", "size": 1}}
    spec = own(fixed | {"n": {"type": "integer", "min": 2, "max": 2}}, objectives=formulas("n"))
    assert server.run(spec)["best"]["variables"] == {"a": "only", "b": [0], "n": 2}


def test_a_formula_that_never_has_a_value_fails_the_run(server):
    run = server.run(own(objectives=formulas("log(x[0] - 9)")))
    assert (run["status"], run["best"], "failed" in run["error"]) == ("failed", None, True)
    url = run["links"]["self"]
    assert {row["best_fitness"] for row in server.all(f"{url}/generations")} == {None}
    assert server.all(f"{url}/front") == []
    assert server.request("GET", f"{url}/fitness.svg").status == 200


@pytest.mark.parametrize(
    "spec", [BOWL, BOWL | {"preset": "classic"}, BOWL | {"history": "summary"}]
)
@pytest.mark.parametrize("ga", [{}, {"population_size": 4}])
def test_a_continuation_starts_from_the_best(server, spec, ga):
    parent = server.run(spec | {"stop": {"max_evaluations": 300}})
    child = server.post(f"{parent['links']['self']}/continue", {"ga": ga})
    first = server.get(f"{child['links']['generations']}/0")
    assert child["best"]["fitness"] <= first["best_fitness"] <= parent["best"]["fitness"]


def test_a_sweep_ranks_by_the_goal(server):
    sweep = server.post(
        "/v1/sweeps", {"spec": BOWL, "grid": {"stop.max_evaluations": [20, 2000]}, "seeds": 8}
    )
    assert [cell["params"]["stop.max_evaluations"] for cell in sweep["results"]] == [2000, 20]
    assert sweep["results"][0]["fitness_interval"] == pytest.approx([-7, -7])
    assert "no workers" in server.post("/v1/sweeps", {"spec": own()}, [422])["detail"]
    assert "first objective" in server.post("/v1/sweeps", {"spec": TRADE_OFF, "seeds": 1})["note"]


def test_an_infeasible_best_does_not_win_a_sweep(server):
    problems = [
        BOWL["problem"] | {"constraints": formulas(text)} for text in ("x[0] > 9", "x[0] > 4")
    ]
    problems[0]["objectives"] = formulas("x[1] - 100")
    first, last = server.post(
        "/v1/sweeps", {"spec": BOWL, "grid": {"problem": problems}, "seeds": 2}
    )["results"]
    assert (first["infeasible"], last["infeasible"], last["mean_best_fitness"]) == (0, 2, None)


def test_other_problems_say_that_they_have_no_front_and_no_workers(server):
    url = server.run({"problem": FLIB})["links"]["self"]
    assert server.request("GET", f"{url}/front").json["code"] == "no_front"
    assert server.post(f"{url}/ask", {}, [409])["code"] == "scored_by_server"


@pytest.mark.parametrize(("formula", "least"), [("x", 2), ("7", 7)])
def test_a_formula_without_any_operation(server, formula, least):
    variables = {"x": {"type": "integer", "min": 2, "max": 9}}
    problem = own(variables, objectives=formulas(formula))["problem"]
    assert server.run({"problem": problem})["best"]["fitness"] == least
