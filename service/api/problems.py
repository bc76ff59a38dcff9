"""Questions about problems and genomes that store nothing."""

from dataclasses import asdict
from typing import Any, cast

from flask import Response

from engine.limits import Limits
from engine.problems import PROBLEMS, restore_problem
from engine.problems.base import PRESETS
from engine.problems.flib import Flib
from engine.problems.flib.prediction import predict
from engine.resolve import resolve, resolve_problem
from engine.solution import evaluate
from schemas.problems import PROBLEM_SCHEMAS
from schemas.problems.flib import Prediction, PredictionRequest
from schemas.runs import Check, Problems
from schemas.specs import EvaluationRequest, RunSpec
from service.api import current, replies
from service.api.operations import Blueprint, answer
from service.api.runs import SPEC_EXAMPLES
from service.errors import ApiError
from service.resources import read_run

blueprint = Blueprint("problems", __name__, description="Check specs and try genomes.")

_EVALUATION_EXAMPLES = {
    "flib": {"problem": Flib.example, "genome": "1B1C0C0B1A0A"},
    "expression": {
        "preset": "classic",
        "problem": PROBLEMS["expression"].example,
        "genome": "1+5*7",
    },
}


@blueprint.operation("GET /v1/problems", {200: answer("Problems and limits.", Problems)})
def list_problems(query: Any) -> Response:
    """List the problems

    Each comes with an example and what the presets make of it. The server's limits come too.
    """
    items = [
        {
            "type": name,
            "description": PROBLEM_SCHEMAS[name].__doc__,
            "example": {"problem": problem.example},
            "presets": {preset: _resolved_example(name, preset) for preset in PRESETS},
        }
        for name, problem in PROBLEMS.items()
    ]
    limits = asdict(current.workspace().limits)
    return replies.as_json({"items": items, "next": None, "limits": limits})


def _resolved_example(name: str, preset: str) -> dict[str, Any]:
    settings = resolve(
        {}, {"problem": PROBLEMS[name].example, "preset": preset}, Limits()
    ).settings()
    del settings["seed"]
    return settings


@blueprint.operation(
    "POST /v1/check",
    {200: answer("The resolved spec.", Check)},
    body=RunSpec,
    examples=SPEC_EXAMPLES,
)
def check_spec(query: Any, body: Any) -> Response:
    """Check a spec

    It is validated, filled in and analysed, but not run.
    """
    spec = resolve({}, body, current.workspace().limits)
    return replies.as_json({"spec": spec.settings(), "analysis": spec.problem.analysis()})


@blueprint.operation(
    "POST /v1/evaluate",
    {200: answer("The genome as a solution, with the resolved problem.", "Evaluation")},
    body=EvaluationRequest,
    examples=_EVALUATION_EXAMPLES,
)
def evaluate_genome(query: Any, body: Any) -> Response:
    """Score one genome

    `states` and `length` come from the genome.
    """
    preset, limits = body.get("preset", PRESETS[0]), current.workspace().limits
    problem = resolve_problem(body["problem"], preset, limits, body["genome"])
    return replies.as_json(evaluate(problem, body["genome"]) | {"problem": problem.settings()})


@blueprint.operation(
    "POST /v1/runs/<run_id>/predict",
    {200: answer("The prediction.", Prediction)},
    body=PredictionRequest,
    examples={"ahead": {"sequence": "0100", "ahead": 8}},
    errors=[409],
)
def predict_sequence(query: Any, body: Any, run_id: str) -> Response:
    """Predict with a run's best flib

    It starts in state A, reads the sequence, and then feeds on its own outputs.
    """
    flib, best = best_flib(run_id)
    return replies.as_json(predict(flib, best["genome"], body, current.workspace().limits))


def best_flib(run_id: str) -> tuple[Flib, dict[str, Any]]:
    run = read_run(current.workspace().store, run_id)
    if run["spec"]["problem"]["type"] != Flib.type:
        raise ApiError(409, "not_a_flib", "Only a flib run has a machine.")
    if run["best"] is None:
        raise ApiError(409, "no_generations", "The run has not stored a generation yet.")
    return cast(Flib, restore_problem(run["spec"]["problem"])), run["best"]
