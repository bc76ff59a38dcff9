"""A flib's goal, and what its answer is worth, through the service."""

import csv

import pygraphviz

from tests.specs import random_bits

NOISE = {"type": "flib", "sequence": random_bits(300)}
BRIEF = {"seed": 1, "stop": {"max_generations": 3}}


def test_a_continued_run_keeps_its_goal(server):
    parent = server.run({"problem": NOISE} | BRIEF)
    child = server.post(f"{parent['links']['self']}/continue?wait=60", {})
    assert child["spec"]["problem"] == parent["spec"]["problem"]
    assert (child["spec"]["problem"]["goal"], child["best"]["states_used"]) == ("predict", 1)


def test_a_smaller_population_keeps_the_shortest_flibs(server):
    short = [first + "0A0A" * 63 for first in ("0A0A", "1A1A")]
    fitted = server.run({"problem": NOISE | {"states": 64}} | BRIEF)["best"]["genome"]
    ga = {"population_size": 3, "local_search": False, "initial_population": [fitted, *short]}
    parent = server.run({"problem": NOISE, "ga": ga, "stop": {"max_generations": 0}})
    smaller = {"ga": {"population_size": 2}}
    child = server.post(f"{parent['links']['self']}/continue?wait=60", smaller)
    assert child["spec"]["ga"]["initial_population"] == short


def test_a_sweep_resolves_each_cell_to_its_own_goal(server):
    grid = {"problem.states": [None, 4]}
    body = {"spec": {"problem": NOISE} | BRIEF, "grid": grid, "seeds": 1}
    runs = server.all(server.post("/v1/sweeps?wait=60", body)["links"]["runs"])
    found = {(run["spec"]["problem"]["goal"], run["spec"]["problem"]["states"]) for run in runs}
    assert found == {("predict", 64), ("reproduce", 4)}


def test_the_diagram_and_the_export_show_what_was_used(server):
    run = server.run({"problem": NOISE, "tags": ["worth"]} | BRIEF)
    dot = server.request("GET", f"{run['links']['self']}/machine.dot").body.decode()
    assert pygraphviz.AGraph(string=dot).nodes() == ["A"]
    (row,) = csv.DictReader(
        server.request("GET", "/v1/runs.csv?tag=worth").body.decode().splitlines()
    )
    assert (row["problem.goal"], row["best_states_used"]) == ("predict", "1")
    assert float(row["best_expected_accuracy"]) == run["best"]["expected_accuracy"]
