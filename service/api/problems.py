"""Questions about problems and genomes that store nothing."""

from dataclasses import asdict
from typing import Any

from flask import Response

from genepool.engine import requests
from genepool.engine.limits import Limits
from genepool.engine.problem import PRESETS
from genepool.engine.problems import PROBLEMS
from genepool.engine.requests import SpecRequest
from genepool.engine.resolve import resolve, resolve_problem
from genepool.engine.solution import evaluate
from genepool.schemas.problems import PROBLEM_SCHEMAS
from genepool.schemas.runs import EVALUATION, Check, Problems
from genepool.schemas.specs import EvaluationRequest, RunSpec
from genepool.service import memory
from genepool.service.problems import RUN_EXAMPLES, VIEWS
from genepool.service.problems.files import spec_with_file
from genepool.service.routing import current, replies
from genepool.service.routing.operations import Blueprint, answer
from genepool.service.runner import kernels

blueprint = Blueprint("problems", __name__, description="Check specs and try genomes.")

_BYTES_A_STEP = 2000  # an evaluation can show each step of the scoring


@blueprint.operation("GET /v1/problems", {200: answer("Problems and limits.", Problems)})
def list_problems() -> Response:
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
    return replies.dumped(Problems, {"items": items, "next": None, "limits": limits})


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
    examples=RUN_EXAMPLES,
    upload=spec_with_file,
)
def check_spec(body: SpecRequest) -> Response:
    """Check a spec

    It is validated, filled in and analysed, but not run.
    """
    spec = resolve({}, body, current.workspace().limits)
    return replies.dumped(Check, {"spec": spec.settings(), "analysis": spec.problem.analysis()})


@blueprint.operation(
    "POST /v1/evaluate",
    {200: answer("The genome as a solution, with the resolved problem.", "Evaluation")},
    body=EvaluationRequest,
    examples={name: view.evaluation_example for name, view in VIEWS.items()},
)
def evaluate_genome(body: requests.EvaluationRequest) -> Response:
    """Score one genome

    The problem's size comes from the genome.
    """
    preset, limits = body.get("preset", PRESETS[0]), current.workspace().limits
    problem = resolve_problem(body["problem"], preset, limits, body["genome"])
    kernels.prepare(problem.type)
    memory.expect(_BYTES_A_STEP * problem.steps(local_search=False))
    evaluation = evaluate(problem, body["genome"]) | {"problem": problem.settings()}
    return replies.as_json(EVALUATION.variants[problem.type].dump(evaluation))
