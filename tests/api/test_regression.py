import csv
import io
import json
import subprocess

import pytest

from tests.api.test_uploads import upload
from tests.fronts.test_docs import run_examples
from tests.server import GENEPOOL, ROOT
from tests.specs import FLIB, FORTY_TWO
from tests.tables import PLANETS, drawn, values_of

TABLE = drawn("3*a/b + 1", noise=0.3, a=(1, 5), b=(1, 5))
PROBLEM = {"type": "regression", "table": TABLE}
SPEC = {"problem": PROBLEM | {"holdout": 0.2}, "seed": 1, "stop": {"max_generations": 6}}


@pytest.fixture(scope="module")
def run(server):
    return server.run(SPEC)


def test_the_manual_finds_keplers_law(server, tmp_path):
    answers = run_examples("docs/regression.md", server, tmp_path)
    assert '"formula":"distance**1.5"' in answers
    assert '"values":[8.0,27.0]' in answers


def test_the_front_and_the_exports_show_formulas(server, run):
    url, best = run["links"]["self"], run["best"]
    front = server.all(f"{url}/front")
    assert front[0]["size"] == 1
    assert any(best.items() >= each.items() for each in front)
    for path, count in (("front.csv", len(front)), ("history.csv?individuals=true", 7 * 16)):
        rows = list(csv.DictReader(io.StringIO(server.request("GET", f"{url}/{path}").text)))
        assert len(rows) == count
        assert best["holdout_r2"] in [float(row["holdout_r2"] or "nan") for row in rows]
    assert server.all(f"{url}/generations")[best["generation"]]["best_genome"] == best["formula"]
    assert "table" not in server.get("/v1/runs?type=regression")["items"][0]["spec"]["problem"]


@pytest.mark.parametrize("name", ["fit", "residuals", "front"])
def test_pictures_tell_held_out_rows_apart(server, run, name):
    assert "held-out rows" in server.request("GET", f"{run['links']['self']}/{name}.svg").text


def test_predictions_are_the_formulas_values(server, run):
    url, formula = f"{run['links']['self']}/predict", run["best"]["formula"]
    assert server.post(url, {})["values"] == pytest.approx(values_of(formula, TABLE))
    expected = [pytest.approx(values_of(formula, {"a": [2.5], "b": [4]})[0]), None]
    assert server.post(url, {"table": {"b": [4, None], "a": [2.5, 1]}})["values"] == expected
    assert upload(server, url, None, b"b;a (kg)\n4;2,5\n;1\n").json()["values"] == expected
    assert "'b'" in server.post(url, {"table": {"a": [1]}}, [422])["detail"]


def test_predict_takes_only_what_suits_the_run(server, run):
    flib, other = (server.run({"problem": each})["links"]["self"] for each in (FLIB, FORTY_TWO))
    for url, body in ((run["links"]["self"], {"sequence": "01"}), (flib, {"table": "a\n1"})):
        assert "no effect" in server.post(f"{url}/predict", body, [422])["detail"]
    assert server.post(f"{other}/predict", {}, [409])["code"] == "not_a_flib"
    assert server.request("GET", f"{flib}/fit.svg").json["code"] == "not_a_regression"


def test_a_run_can_be_repeated_and_continued(server, run):
    assert server.run(run["spec"])["best"] == run["best"]
    url = f"{run['links']['self']}/continue?wait=60"
    child = server.post(url, {"stop": {"max_generations": 0}})
    assert child["best"]["r2"] == pytest.approx(run["best"]["r2"], abs=0.01)


def test_a_formula_is_evaluated_as_it_is_given(server):
    problem = {"type": "regression", "table": "x,y\n1,2\n2,4\n3,7"}
    found = server.post("/v1/evaluate", {"problem": problem, "genome": "x*2"})
    assert (found["formula"], found["size"]) == ("2*x", 3)
    assert found["rmse"] == pytest.approx(3**-0.5)
    assert server.post("/v1/evaluate", {"problem": problem, "genome": "log(-x)"})["r2"] is None
    assert (
        "name" in server.post("/v1/evaluate", {"problem": problem, "genome": "z"}, [422])["detail"]
    )


def test_a_sweep_ranks_by_a_holdout_that_can_be_negative(server):
    body = {"spec": {"problem": SPEC["problem"], "stop": {"max_generations": 2}}, "seeds": 5}
    sweep = server.post("/v1/sweeps?wait=60", body | {"grid": {"problem.max_size": [1, 15]}})
    large, constant = sweep["results"]
    assert large["mean_holdout"] > 0.9
    assert constant["holdout_interval"][0] < constant["mean_holdout"] < 0


def test_only_a_table_may_pass_the_body_limit(start_server):
    server = start_server(limit_body_bytes=1000, limit_table_bytes=5000, runners=0)
    text = "x,y\n" + "".join(f"{n},{2 * n}\n" for n in range(300))
    problem = {"type": "regression", "table": text}
    assert server.post("/v1/check", {"problem": problem})["analysis"]["rows"] == 300
    form = upload(server, "/v1/check", {"problem": {"type": "regression"}}, text.encode())
    assert form.status_code == 200
    for body, cause in [
        ({"problem": problem | {"table": text * 3}}, "table_bytes"),
        ({"problem": problem | {"table": "𝄞" + text}}, "as a file"),
        ({"problem": FLIB | {"sequence": "01" * 600}}, "body_bytes"),
        ({"problem": FLIB | {"sequence": "01" * 600}, "name": "table"}, "body_bytes"),
    ]:
        answer = server.request("POST", "/v1/check", body)
        assert answer.status == 413 and cause in answer.text
    assert (
        upload(server, "/v1/check", {"problem": {"type": "flib"}}, b"01" * 600).status_code == 413
    )


def test_the_command_line_takes_a_table(tmp_path):
    (tmp_path / "planets.csv").write_text(PLANETS)
    command = [*GENEPOOL, "run", "-", "--file", tmp_path / "planets.csv", "--db", tmp_path / "db"]
    spec = json.dumps(
        {"problem": {"type": "regression"}, "stop": {"max_generations": 10}, "seed": 1}
    )
    result = subprocess.run(command, input=spec, text=True, capture_output=True, cwd=ROOT)
    assert json.loads(result.stdout)["best"]["formula"] == "distance**1.5"
