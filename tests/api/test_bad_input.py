import json

import pytest

from tests.specs import FLIB, FORTY_TWO

POST = b"POST /v1/runs HTTP/1.1\r\nHost: localhost\r\n"
GOOD = json.dumps({"problem": FLIB, "seed": 1})


def refusal(answer, status):
    assert answer.status == status, answer.text
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json["status"] == status
    assert all(answer.json[name] for name in ("title", "code", "detail"))
    return answer.json


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (GOOD.encode(), "application/x-www-form-urlencoded"),
        (GOOD.encode(), "multipart/form-data"),
        (GOOD.encode("utf-8-sig"), "text/plain"),
        (GOOD.encode("utf-16"), "application/json"),
        (GOOD.replace(" ", "\r\n").replace("5", "5.0").encode(), "application/json"),
        (iter([GOOD[:9].encode(), GOOD[9:].encode()]), "application/json"),
    ],
)
def test_ordinary_bodies_read_the_same(server, body, content_type):
    answer = server.request("POST", "/v1/check", body, {"Content-Type": content_type})
    assert answer.json == server.post("/v1/check", GOOD.encode())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b"{'problem': 1}", "line 1 column 2"),
        (b'{"name": "a\nb"}', "line break"),
        (b'{"seed": NaN}', "NaN"),
        (b'{"seed": 1, "seed": 2}', "twice"),
        (b'{"name": "\\ud800"}', "UTF-8"),
        (b'{"name": "\\uDC00"}', "UTF-8"),
        (b'{"name": "\xed\xa0\x80"}', "UTF-8"),
        ('{"name": "\ud800"}'.encode("utf-16", "surrogatepass"), "UTF-8"),
        (b'{"name": "\xe9"}', "UTF-8"),
        (b"[" * 50_000, "nested"),
        (b'{"seed": 1e99999999999999999999}', "exponent"),
    ],
    ids=range(12),
)
def test_unreadable_json(server, body, cause):
    assert cause in refusal(server.request("POST", "/v1/runs", body), 400)["detail"]


@pytest.mark.parametrize(
    ("spec", "pointer", "cause"),
    [
        ({"problem": None}, "/problem", "required"),
        ({"problem": {"type": ["flib"]}}, "/problem/type", "flib, expression, tiles"),
        ({"problem": FLIB | {"sequence": 10011}}, "/problem/sequence", "in quotes"),
        ({"problem": FLIB | {"sequence": [0, 1.5]}}, "/problem/sequence/1", "integer"),
        ({"problem": FLIB | {"target": 3}}, "/problem/target", "Unknown field"),
        ({"problem": FORTY_TWO | {"operators": "^"}}, "/problem/operators", "+-*/"),
        ({"ga": {"populaton_size": 5}}, "/ga/populaton_size", "Did you mean population_size"),
        ({"ga": {"population_size": 1.9}}, "/ga/population_size", "whole number"),
        ({"ga": {"mutation_rate": "0.1"}}, "/ga/mutation_rate", "without quotes"),
        ({"ga": {"local_search": 1}}, "/ga/local_search", "true or false"),
        ({"ga": {"initial_population": ["1B"]}}, "/ga/initial_population/0", "need 6"),
        ({"ga": []}, "/ga", "object"),
        ({"seed": True}, "/seed", "whole number"),
        ({"seed": 2**53}, "/seed", "whole number"),
        ({"tags": "one"}, "/tags", "array"),
        ({"preset": "classic", "ga": {"kill_off": 12}}, "/ga/kill_off", "population_size (12)"),
        ({"problem": FLIB | {"repeat": 10**9}}, "/problem/repeat", "sequence_length"),
        ({"problem": FLIB | {"states": 257}}, "/problem/states", "states limit"),
        ({"problem": FLIB | {"sequence": [*range(257)]}}, "/problem/sequence", "alphabet_size"),
        ({"problem": FORTY_TWO | {"length": 129}}, "/problem/length", "expression_length"),
        ({"problem": FORTY_TWO | {"target": 10**18}}, "/problem/target", "target_digits"),
        ({"ga": {"population_size": 100_001}}, "/ga/population_size", "population_size limit"),
        (
            {"problem": FLIB | {"states": 256}, "ga": {"population_size": 20_000}},
            *("/ga/population_size", "population_bytes"),
        ),
        (
            {"problem": FLIB | {"repeat": 100_000}, "ga": {"population_size": 2000}},
            *("/ga/population_size", "generation_steps"),
        ),
        ({"stop": {"max_generations": 10**7 + 1}}, "/stop/max_generations", "generations limit"),
        ({"stop": {"max_seconds": 3601}}, "/stop/max_seconds", "run_seconds"),
    ],
)
def test_a_bad_spec_names_the_cause(server, spec, pointer, cause):
    (fault,) = refusal(server.request("POST", "/v1/runs", {"problem": FLIB} | spec), 422)["errors"]
    assert fault["pointer"] == pointer
    assert cause in fault["detail"]


def test_all_faults_are_listed(server):
    spec = {"problem": FLIB | {"repeat": 0}, "ga": {"scheme": "x"}, "a/b": 1}
    errors = refusal(server.request("POST", "/v1/runs", spec), 422)["errors"]
    assert {fault["pointer"] for fault in errors} == {"/problem/repeat", "/ga/scheme", "/a~1b"}


@pytest.mark.parametrize("number", ["1e999999999", "1e-999999999", "9" * 5000], ids=range(3))
def test_monstrous_numbers(server, number):
    for spec in ('{"problem": {"type": "expression", "target": %s}}', GOOD[:-2] + "%s}"):
        refusal(server.request("POST", "/v1/runs", (spec % number).encode()), 422)


@pytest.mark.parametrize(
    "body",
    [
        lambda: (b" " * 2**20 for _ in range(17)),
        lambda: b"[" + b"[]," * 4_000_000 + b"[]]",
        lambda: b"[" + b"0.1," * 4_000_000 + b"1]",
        lambda: json.dumps(dict.fromkeys(range(2000))).encode(),
    ],
)
def test_too_large(server, body):
    refusal(server.request("POST", "/v1/runs", body(), {"Connection": "close"}), 413)


@pytest.mark.parametrize(
    "query",
    ["limit=0", "limit=10001", "stauts=queued", "solved=maybe", "tag=a&tag=b", "created_after=x"],
)
def test_bad_queries(server, query):
    (fault,) = refusal(server.request("GET", f"/v1/runs?{query}"), 422)["errors"]
    assert fault["pointer"] == "/" + query.split("=")[0]


def test_wrong_paths_and_methods(server):
    refusal(server.request("GET", "/v2/runs"), 404)
    answer = server.request("PUT", "/v1/runs")
    assert refusal(answer, 405) and "POST" in answer.headers["Allow"]


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n", b"414"),
        (POST + b"X: " + b"x" * 9000 + b"\r\n\r\n", b"431"),
        (POST + b"Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n\x1f\x8b", b"415"),
        (POST + b"Content-Length: 99999999\r\n\r\n", b"413"),
        (POST + b"Content-Length: 99\r\n\r\n{}", b"400"),
        (
            POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
            b"400",
        ),
    ],
    ids=range(6),
)
def test_broken_http_gets_a_problem_too(server, request_bytes, status):
    answer = server.raw(request_bytes)
    assert answer.split()[1] == status
    assert b"application/problem+json" in answer


def test_a_small_request_cannot_ask_for_a_huge_answer(server):
    problem = {"type": "flib", "sequence": ["a" * 200, "b" * 200], "repeat": 500_000}
    url = server.run({"problem": problem})["links"]["self"]
    wide = {"type": "flib", "sequence": [f"{n:03}" + "𝄞" * 197 for n in range(256)], "states": 256}
    for path, body in [
        ("/v1/evaluate", {"problem": problem, "genome": "0A0A"}),
        (f"{url}/predict", {}),
        ("/v1/runs", {"problem": wide}),
    ]:
        assert "symbols would take" in refusal(server.request("POST", path, body), 422)["detail"]
    assert server.request("GET", f"{url}/machine.dot").status == 200
