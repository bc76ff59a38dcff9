"""A seed gives the same history on every machine, for as long as ENGINE_VERSION stays."""

import hashlib
import json

from engine import ENGINE_VERSION
from tests.engine.runs import history
from tests.specs import COUNTDOWN, FLIB, FORTY_TWO, random_bits

RECORDED = {1: "fc26981ae0511c50"}

PROBLEMS = [
    FLIB,
    {"type": "flib", "sequence": random_bits(300), "states": 6},
    FORTY_TWO | {"target": "-98765/43"},
    COUNTDOWN,
    COUNTDOWN | {"use": "all", "fractions": True},
]
SETTINGS = [
    {"preset": "tuned"},
    {"preset": "classic"},
    {"ga": {"selection": "rank", "crossover": "uniform", "scheme": "steady_state"}},
    {"ga": {"selection": "roulette", "crossover": "two_point", "local_search": False}},
]


def test_histories_are_those_recorded_for_this_engine_version():
    stop = {"on_solution": False, "max_generations": 25}
    histories = [
        history({"problem": problem, "seed": 7, "stop": stop, **settings})[1]
        for problem in PROBLEMS
        for settings in SETTINGS
    ]
    digest = hashlib.sha256(json.dumps(histories).encode()).hexdigest()[:16]
    assert digest == RECORDED[ENGINE_VERSION], "raise ENGINE_VERSION, and record the new digest"
