"""Answers about runs and their problems."""

from dataclasses import fields as dataclass_fields

from marshmallow import Schema
from marshmallow.fields import Boolean, Dict, Float, Integer, String

from genepool.engine.limits import Limits
from genepool.engine.problems import PROBLEMS
from genepool.engine.stopping import REASONS
from genepool.schemas.fields import Choice, Tagged, Timestamp, about, given, sometimes
from genepool.schemas.problems import ANALYSIS_SCHEMAS, PROBLEM_SCHEMAS, SCHEMAS, SOLUTION_SCHEMAS
from genepool.schemas.specs import RunSpec
from genepool.status import Status

STATUSES = [status.value for status in Status]
STOP_REASONS = (
    *(reason for reason in REASONS if reason not in (None, "failed")),
    "max_seconds",
    "history_full",
    "cancelled",
)


def _without_details(problem_type: str) -> type[Schema]:
    whole = PROBLEM_SCHEMAS[problem_type]
    left_out = [name for name in PROBLEMS[problem_type].detail_fields if name in whole().fields]
    meta = type("Meta", (whole.Meta,), {"exclude": left_out})
    return type(f"{whole.__name__}Summary", (whole,), {"Meta": meta}) if left_out else whole


def page_of(item: type[Schema]) -> type[Schema]:
    page = {
        "items": given([item], "One page."),
        "next": given(String, "The URL of the next page, or null after the last.", nullable=True),
    }
    return type(f"{item.__name__}Page", (Schema,), page)


class SpecSummary(RunSpec):
    """A spec without its problem's data and its initial population."""

    problem = Tagged({name: _without_details(name) for name in SCHEMAS}, required=True)


class Check(Schema):
    spec = given(RunSpec, "Every setting that applies. Posting it repeats the run.")
    analysis = Tagged(ANALYSIS_SCHEMAS, required=True, metadata=about("What the problem allows."))


class CandidateCounts(Schema):
    free = given(Integer, "Waiting for a worker.")
    leased = given(Integer, "With a worker now.")
    failed = given(Integer, "In the whole run. `/failures` lists them.")


class Run(Check):
    id = given(String, "A ULID.", "01JGQ5Z3X8N4T6V2B9C7D1EFGH")
    status = Choice(STATUSES, required=True, metadata=about("A finished run never changes."))
    stop_reason = Choice(
        STOP_REASONS, required=True, allow_none=True, metadata=about("Why it ended.")
    )
    solved = given(Boolean, "Whether `best` is an exact solution, or meets your own target.")
    generations = given(Integer, "How many are stored, counting generation 0.", 4)
    evaluations = given(Integer, "Every scoring, those of local search too.", 400)
    seconds = given(Float, "Processor time, without queueing or compiling.", 0.002)
    engine_version = given(Integer, "A spec gives the same history under the same version.", 1)
    best = Tagged(
        SOLUTION_SCHEMAS, required=True, allow_none=True, metadata=about("The best so far.")
    )
    created_at = given(Timestamp, "When it was accepted.")
    started_at = given(Timestamp, "When a runner first took it.", nullable=True)
    finished_at = given(Timestamp, "When it ended.", nullable=True)
    parent_id = given(String, "The run that this one continues.", nullable=True)
    sweep_id = given(String, "The sweep that it belongs to.", nullable=True)
    cell = given(Integer, "Its settings' `cell` in that sweep's `results`.", nullable=True)
    error = given(String, "Why it failed.", nullable=True)
    candidates = sometimes(CandidateCounts, "If workers score the run. Lists leave it out.")
    compiling = sometimes(Boolean, "True while it waits for a first start to compile a search.")
    links = Dict(values=String(), required=True, metadata=about("`self`, and what can be read."))


class RunSummary(Run):
    """A run without its detail fields."""

    spec = given(SpecSummary, "The settings.")


EVALUATION = Tagged(
    {
        name: type(
            schemas.solution.__name__.replace("Solution", "Evaluation"),
            (schemas.solution,),
            {"problem": given(schemas.problem, "The resolved problem.")},
        )
        for name, schemas in SCHEMAS.items()
    }
)


class ProblemType(Schema):
    type = given(String, "The value of `problem.type`.")
    description = given(String, "What it is for.")
    example = given(RunSpec, "A spec to post.")
    presets = Dict(
        values=given(RunSpec, "The example, resolved."),
        required=True,
        metadata=about("What each preset makes of the example."),
    )


ServerLimits = Schema.from_dict(
    {
        limit.name: given(Integer, f"Set by GENEPOOL_LIMIT_{limit.name.upper()}.", limit.default)
        for limit in dataclass_fields(Limits)
    },
    name="ServerLimits",
)


class Problems(page_of(ProblemType)):  # type: ignore[misc]
    limits = given(ServerLimits, "The most that this server takes.")


RunPage = page_of(RunSummary)
