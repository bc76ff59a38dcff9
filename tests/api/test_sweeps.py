import io
import math
import uuid

import numpy as np
import pandas
import pytest

from tests.server import eventually
from tests.specs import COUNTDOWN, FLIB, FORTY_TWO, slow

CLASSIC = {"preset": "classic", "problem": FLIB, "seed": 5, "stop": {"max_evaluations": 2000}}
PUBLISHED = [
    {"population_size": 12, "kill_off": 2, "mutation_rate": 0.1},
    {"population_size": 25, "kill_off": 5, "mutation_rate": 0.2},
]


def wilson(successes, trials):
    """The two proportions at which the score test is just at 95%."""
    share, spread = successes / trials, 1.959963984540054**2 / trials
    return sorted(np.roots([1 + spread, -2 * share - spread, share**2]).real)


def test_the_statistics_follow_from_the_runs(server):
    sweep = server.post("/v1/sweeps", {"spec": CLASSIC, "grid": {"ga": PUBLISHED}, "seeds": 200})
    assert (sweep["status"], sweep["progress"]["completed"]) == ("completed", 400)
    runs = pandas.read_csv(
        io.BytesIO(server.request("GET", f"/v1/runs.csv?sweep_id={sweep['id']}").body)
    )
    assert set(runs.history) == {"summary"}
    for result in sweep["results"]:
        cell = runs[runs["ga.kill_off"] == result["params"]["ga"]["kill_off"]]
        solved = cell[cell.solved]
        assert sorted(cell.seed) == list(range(5, 205))
        assert 0 < result["solved"] == len(solved) < result["runs"] == 200
        assert result["stop_reasons"] == dict(cell.stop_reason.value_counts())
        assert result["success_rate"] == len(solved) / 200
        assert result["success_interval"] == pytest.approx(wilson(len(solved), 200))
        assert result["median_evaluations"] == solved.evaluations.median()
        assert result["expected_evaluations"] == cell.evaluations.sum() / len(solved)
        assert result["mean_best_fitness"] == pytest.approx(cell.best_fitness.mean())
        relative = cell.evaluations / cell.evaluations.mean() - cell.solved / cell.solved.mean()
        factor = math.exp(1.959964 * relative.sem())
        assert result["expected_interval"][1] == pytest.approx(
            result["expected_evaluations"] * factor
        )
    expected = [result["expected_evaluations"] for result in sweep["results"]]
    assert expected == sorted(expected)
    table = pandas.read_csv(io.BytesIO(server.request("GET", sweep["links"]["results"]).body))
    assert list(table.expected_evaluations) == pytest.approx(expected)
    assert set(table["ga.population_size"]) == {12, 25}


def test_a_cell_is_an_ordinary_run(server):
    grid = {"preset": ["tuned", "classic"], "problem": [FORTY_TWO, COUNTDOWN], "history": ["full"]}
    sweep = server.post("/v1/sweeps", {"spec": CLASSIC, "grid": grid, "seeds": 2})
    listed = server.all(sweep["links"]["runs"])
    assert len(listed) == 8
    for run in (server.get(item["links"]["self"]) for item in listed):
        again = server.run(run["spec"])
        assert server.all(again["links"]["generations"]) == server.all(run["links"]["generations"])
        assert server.all(f"{run['links']['generations']}/0/population")


@pytest.mark.parametrize(
    ("spec", "grid", "note"),
    [
        ({"problem": FORTY_TWO}, {"ga.population_size": [50, 60]}, "generation 0"),
        (CLASSIC, {"name": ["one", "same"]}, "overlap"),
        (CLASSIC, {}, "one cell"),
        (CLASSIC, {"preset": ["classic", "tuned"]}, None),
    ],
)
def test_results_say_when_they_cannot_tell(server, spec, grid, note):
    sweep = server.post("/v1/sweeps", {"spec": spec | {"seed": 0}, "grid": grid, "seeds": 40})
    assert sweep["conclusive"] == (note is None)
    assert note in sweep["note"] if note else sweep["note"] is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"grid": {"ga.population_size": [12, 4], "ga.kill_off": [5]}},
            '{"ga.population_size": 4, "ga.kill_off": 5}',
        ),
        ({"grid": {"ga.population_size": [12, 1]}}, "Cell ga.population_size = 1"),
        ({"grid": {"ga.size": [12]}}, "Unknown field"),
        ({"grid": {"problem.target": [1]}}, "Unknown field"),
        ({"grid": {"seed": [1]}}, "seeds"),
        ({"grid": {"preset": []}}, "items"),
        ({"seeds": 10_001}, "sweep_runs"),
        ({"spec": CLASSIC | {"ga": {"tournament_size": 2}}}, "no effect"),
    ],
)
def test_an_invalid_sweep_makes_nothing(server, change, cause):
    before = server.get("/v1/runs?limit=1"), server.get("/v1/sweeps?limit=1")
    assert cause in server.post("/v1/sweeps", {"spec": CLASSIC} | change, [422])["detail"]
    assert (server.get("/v1/runs?limit=1"), server.get("/v1/sweeps?limit=1")) == before


def test_a_shared_setting_is_dropped_in_cells_that_ignore_it(server):
    spec, grid = CLASSIC | {"ga": {"kill_off": 3}}, {"ga.scheme": ["generational", "steady_state"]}
    sweep = server.post("/v1/sweeps", {"spec": spec, "grid": grid, "seeds": 1})
    runs = server.all(sweep["links"]["runs"])
    assert [run["spec"]["ga"].get("kill_off") for run in runs] == [3, None]


def test_a_sweep_takes_one_turn_and_can_be_cancelled_and_deleted(server):
    key, body = {"Idempotency-Key": str(uuid.uuid4())}, {"spec": slow(), "seeds": 500}
    sweep = server.request("POST", "/v1/sweeps?wait=0", body, key).json
    url = sweep["links"]["self"]
    assert server.request("POST", "/v1/sweeps?wait=0", body, key).json["id"] == sweep["id"]
    assert server.run(slow(100))["generations"] == 101
    assert server.get(url)["progress"]["queued"] > 490
    cancelled = server.post(f"{url}/cancel")
    assert (cancelled["status"], cancelled["progress"]["cancelled"]) == ("cancelled", 500)
    assert cancelled["results"][0]["runs"] == 0
    assert server.post(f"{url}/cancel") == cancelled
    assert sweep["id"] in [item["id"] for item in server.all("/v1/sweeps?limit=2")]
    assert server.request("DELETE", url).status == 204
    assert server.request("GET", url).status == 404
    assert eventually(lambda: server.all(sweep["links"]["runs"]) == [])
