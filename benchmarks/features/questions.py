"""Checking, uploading, evaluating, predicting and continuing, through HTTP."""

import json
from functools import partial

import httpx

from benchmarks.features.inputs import draw, flib, regression, stored, table
from tests.specs import lasting


def text(times, separator):
    return separator.join(draw.choices("acgt", k=50_000 * times))


def posts(server):
    for name, problem in {
        "characters": lambda times: {"sequence": text(times, "")},
        "words": lambda times: {"sequence": text(times, " "), "split": "words"},
        "a column": lambda times: {"sequence": "1 " + text(times, "\n1 "), "column": 2},
        "FASTA": lambda times: {"sequence": ">x\n" + text(times, "")},
        "an array": lambda times: flib(50_000 * times),
    }.items():
        yield (
            f"check, {name}: 50,000 symbols",
            "/v1/check",
            lambda times, problem=problem: {"problem": {"type": "flib"} | problem(times)},
        )
    yield "check, a table: 5,000 rows", "/v1/check", lambda times: regression(5000 * times)
    yield (
        "evaluate a flib: 50,000 symbols",
        "/v1/evaluate",
        lambda times: {"problem": flib(50_000 * times, 2, 3), "genome": "1B1C0C0B1A0A"},
    )
    yield (
        "evaluate a formula: 5,000 rows",
        "/v1/evaluate",
        lambda times: {"problem": regression(5000 * times)["problem"], "genome": "x0*sqrt(x1)"},
    )
    url = server.run(lasting(1, size=5000))["links"]["self"]
    yield "predict: 50,000 ahead", f"{url}/predict", lambda times: {"ahead": 50_000 * times}
    yield (
        "predict along a sequence: 50,000 symbols",
        f"{url}/predict",
        lambda times: {"sequence": "".join(draw.choices("01", k=50_000 * times))},
    )
    yield (
        "predict by a formula: 5,000 rows",
        f"{stored(server, 'regression', 1)['links']['self']}/predict",
        lambda times: {"table": table(5000 * times)},
    )
    yield (
        "continue: 500 individuals",
        f"{url}/continue",
        lambda times: {"ga": {"population_size": 500 * times}},
    )


def uploads():
    def days(times):
        weather = draw.choices(["été", "pluie", "grêle"], k=10_000 * times)
        return "day;weather\r\n" + "".join(f"{at};{day}\r\n" for at, day in enumerate(weather))

    for encoding in ("utf-8", "utf-16", "cp1252"):
        yield (
            f"upload a column in {encoding}: 10,000 rows",
            {"type": "flib", "column": "weather"},
            lambda times, encoding=encoding: days(times).encode(encoding),
        )
    yield (
        "upload a table: 5,000 rows",
        {"type": "regression"},
        lambda times: table(5000 * times).encode(),
    )


def rows(server):
    for name, path, body in posts(server):
        yield name, partial(server.post, path), body

    with httpx.Client(base_url=server.url, timeout=300, trust_env=False) as http:

        def upload(problem, content):
            parts = {"spec": (None, json.dumps({"problem": problem})), "file": ("data", content)}
            http.post("/v1/check", files=parts).raise_for_status()

        for name, problem, content in uploads():
            yield name, partial(upload, problem), content
