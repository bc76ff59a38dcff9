"""Ask and tell."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import eventually
from tests.specs import MIXED, formulas, own


def start(server, spec=None, size=6):
    spec = (spec or own()) | ({"ga": {"population_size": size}} if size else {})
    return server.post("/v1/runs", spec, [202])["links"]["self"]


def ask(server, url, count=100, **more):
    return server.post(f"{url}/ask?wait=0", {"count": count, **more})["candidates"]


def tell(server, url, results, expect=(200,)):
    return server.post(f"{url}/tell", {"results": results}, expect)


def work(server, url, score):
    """Return the variables of all that was handed out."""
    seen, body = [], {"ask": {"count": 100}}
    while not (answer := server.post(f"{url}/tell", body))["finished"]:
        seen += [one["variables"] for one in answer["candidates"]]
        body["results"] = [
            {"id": one["id"], **score(one["variables"])} for one in answer["candidates"]
        ]
    return seen


def flat(candidates, value=1):
    return [{"id": one["id"], "objectives": [value]} for one in candidates]


def test_a_generation_is_bred_when_all_of_it_is_told(server):
    url = start(server)
    first, others = ask(server, url, 2), ask(server, url, 3)
    assert [one["id"] for one in first + others] == [0, 1, 2, 3, 4]
    tell(server, url, [{"id": 0, "error": "diverged é"}])
    run = server.get(url)
    assert (run["status"], run["generations"]) == ("running", 0)
    assert run["candidates"] == {"free": 1, "leased": 4, "failed": 1}
    values = [-1.7e308, 5e-324, 0.1, 0.1, 1.7e308]
    tell(server, url, [{"id": at, "objectives": [value]} for at, value in enumerate(values, 1)])
    assert [one["fitness"] for one in server.all(f"{url}/generations/0/population")] == [
        None,
        *values,
    ]
    assert server.get(url)["best"]["variables"] == first[1]["variables"]
    assert server.all(f"{url}/failures") == [first[0] | {"generation": 0, "error": "diverged é"}]
    assert ask(server, url, 1)[0]["id"] == 6


def test_the_first_result_counts_and_a_bad_one_refuses_all(server):
    url = start(server, size=2)
    candidates = ask(server, url)
    for bad, pointer in [
        ({"id": 9, "objectives": [1]}, "/results/1/id"),
        ({"id": 1, "objectives": [1, 2]}, "/results/1/objectives"),
        ({"id": 1, "objectives": [1], "constraints": [0]}, "/results/1/constraints"),
        ({"id": 1, "objectives": ["1"]}, "/results/1/objectives/0"),
        ({"id": 1, "objectives": [10**400]}, "/results/1/objectives/0"),
        ({"id": 1}, "/results/1/objectives"),
    ]:
        refusal = tell(server, url, [*flat(candidates[:1], 99), bad], [422])
        assert [fault["pointer"] for fault in refusal["errors"]] == [pointer]
    tell(server, url, flat(candidates[:1], 5) + flat(candidates[:1], 6))
    tell(server, url, flat(candidates, 7))
    tell(server, url, flat(candidates, 8))
    assert [one["fitness"] for one in server.all(f"{url}/generations/0/population")] == [5, 7]
    server.post(f"{url}/cancel")
    assert tell(server, url, flat(candidates)) == {"candidates": [], "finished": True}


def test_a_lapsed_lease_is_offered_again_and_fails_the_third_time(server):
    url = start(server, size=2)
    kept = ask(server, url, 1)
    for _ in range(3):
        assert [
            c["id"] for c in server.post(f"{url}/ask", {"lease_seconds": 0.05})["candidates"]
        ] == [1]
    assert server.post(f"{url}/ask?wait=0.3")["candidates"] == []
    tell(server, url, flat(kept))
    (failure,) = server.all(f"{url}/failures")
    assert (failure["id"], "3 times" in failure["error"]) == (1, True)


def test_renewing_takes_a_lease_up_again(server):
    url = start(server, size=2)
    ask(server, url, lease_seconds=1.5)
    eventually(lambda: server.get(url)["candidates"]["free"] == 2)
    answer = server.post(f"{url}/tell?wait=0", {"renew": [0], "ask": {"count": 2}})
    assert [one["id"] for one in answer["candidates"]] == [1]


def test_a_repeated_request_gets_the_same_candidates(server):
    url = start(server)
    answers = [
        server.request("POST", f"{url}/ask", {"count": 2}, {"Idempotency-Key": key}).json
        for key in "aab"
    ]
    assert [[one["id"] for one in answer["candidates"]] for answer in answers] == [
        [0, 1],
        [0, 1],
        [2, 3],
    ]


def test_a_waiting_worker_gets_the_next_generation(server):
    url = start(server)
    candidates = ask(server, url)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(server.post, f"{url}/ask?wait=60")
        tell(server, url, flat(candidates))
        assert waiting.result()["candidates"][0]["id"] == 6


def test_cancelling_keeps_what_was_told(server):
    url = start(server)
    candidates = ask(server, url, 2)
    tell(server, url, flat(candidates[1:], -4))
    run = server.post(f"{url}/cancel")
    assert (run["status"], run["evaluations"], run["best"]["fitness"]) == ("cancelled", 1, -4)
    assert run["candidates"] == {"free": 0, "leased": 0, "failed": 0}
    assert server.request("DELETE", url).status == 204


def test_the_budget_is_never_passed_and_constraints_hold(server):
    spec = own(MIXED, 77, constraints=[*formulas("depth + order[0] <= 4"), {"name": "measured"}])
    url = start(server, spec, size=None)
    seen = work(
        server, url, lambda v: {"objectives": [v["rate"]], "constraints": [0.01 - v["rate"]]}
    )
    assert (
        len(seen) == len({json.dumps(one) for one in seen}) == server.get(url)["evaluations"] == 77
    )
    assert all(one["depth"] + one["order"][0] <= 4 for one in seen)
    assert server.get(url)["best"]["fitness"] == min(v["rate"] for v in seen if v["rate"] >= 0.01)


def test_a_small_space_is_used_up(server):
    url = start(server, own({"bits": {"type": "boolean", "size": 4}}), size=None)
    assert len(work(server, url, lambda v: {"objectives": [sum(v["bits"])]})) == 16
    assert server.get(url)["stop_reason"] == "exhausted"


@pytest.mark.parametrize("evaluations", [10, 1000])
def test_a_run_whose_candidates_all_fail_has_their_error(server, evaluations):
    url = start(server, own(evaluations=evaluations))
    assert len(work(server, url, lambda _: {"error": "no licence"})) < 60
    run = server.get(url)
    assert (run["status"], "no licence" in run["error"]) == ("failed", True)


def test_a_whole_batch_is_stored_once_and_its_retry_gets_the_same_candidates(server):
    url = server.submit(own(evaluations=60) | {"ga": {"population_size": 20}})
    batch = server.post(f"{url}/ask", {"count": 20})["candidates"]
    results = [{"id": one["id"], "objectives": [one["id"]]} for one in batch]
    results[3] = {"id": 3, "error": "diverged"}
    body = {"results": [*results, {"id": 0, "objectives": [-5]}], "ask": {"count": 15}}
    first, again = (
        server.request("POST", f"{url}/tell", body, {"Idempotency-Key": "batch"}).json
        for _ in range(2)
    )
    assert first == again and [one["id"] for one in first["candidates"]] == [*range(20, 35)]
    run = server.get(url)
    assert (run["generations"], run["best"]["fitness"]) == (1, 0)
    assert run["candidates"] == {"free": 5, "leased": 15, "failed": 1}
    failure = {"id": 3, "generation": 0, "variables": batch[3]["variables"], "error": "diverged"}
    assert server.all(f"{url}/failures") == [failure]
    server.post(f"{url}/cancel")


def held_whole(server, **more):
    """A run, and its second generation, which one request has taken as it was bred."""
    url = start(server, size=4)
    body = {"results": flat(ask(server, url)), "ask": {"count": 4, **more}}
    return url, server.post(f"{url}/tell", body)["candidates"]


def test_candidates_that_were_taken_together_can_be_told_apart(server):
    url, held = held_whole(server)
    assert server.get(url)["candidates"] == {"free": 0, "leased": 4, "failed": 0}
    tell(server, url, flat(held[:1]))
    assert server.get(url)["candidates"] == {"free": 0, "leased": 3, "failed": 0}
    assert ask(server, url) == []
    tell(server, url, flat(held[1:]))
    assert server.get(url)["candidates"] == {"free": 4, "leased": 0, "failed": 0}


def test_candidates_that_were_taken_together_lapse_together(server):
    url, held = held_whole(server, lease_seconds=0.05)
    eventually(lambda: server.get(url)["candidates"]["free"] == 4)
    assert ask(server, url, 1) + ask(server, url) == held


def test_a_failure_in_a_whole_batch_keeps_its_own_variables(server):
    url, held = held_whole(server)
    tell(server, url, [*flat(held[:3]), {"id": held[3]["id"], "error": "no"}])
    assert server.all(f"{url}/failures") == [held[3] | {"generation": 1, "error": "no"}]


def test_a_result_is_read_however_its_numbers_are_written(server):
    url = start(server, size=2)
    ask(server, url)
    endless = b'{"results": [{"id": 0, "objectives": [1e999]}]}'
    assert "finite" in server.post(f"{url}/tell", endless, [422])["errors"][0]["detail"]
    for number in (b"0.5", b"1e999", b"-1e999"):
        server.post(f"{url}/tell", b'{"results": [{"id": %b, "objectives": [1]}]}' % number, [422])
    results = b'{"id": 0.0, "objectives": [1E2]}, {"id": 1e0, "objectives": [%d]}' % 10**40
    server.post(f"{url}/tell", b'{"results": [%b], "ask": {"count": 2.0}}' % results)
    population = server.all(f"{url}/generations/0/population")
    assert [one["fitness"] for one in population] == [100, 1e40]
