"""Sweeps: the request, and the results."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load
from marshmallow.fields import Boolean, Dict, Float, Integer, String

from genepool.schemas.fields import (
    Choice,
    Items,
    Request,
    Timestamp,
    Whole,
    about,
    given,
    unknown_name,
)
from genepool.schemas.runs import page_of
from genepool.schemas.specs import RunSpec
from genepool.status import Status

MOST_FAULTS = 20

_SPEC = RunSpec()
_PROBLEMS = _SPEC.fields["problem"].variants  # type: ignore[attr-defined]


def _axes(problem: Schema) -> dict[str, fields.Field[Any]]:
    """The field behind each name that a grid may vary."""
    parts = {name: _SPEC.fields[name].schema for name in ("ga", "stop")}  # type: ignore[attr-defined]
    axes = dict(_SPEC.fields) | {
        f"{part}.{name}": field
        for part, schema in (parts | {"problem": problem}).items()
        for name, field in schema.fields.items()
    }
    return {name: field for name, field in axes.items() if name not in ("seed", "problem.type")}


_AXES = {name: _axes(problem) for name, problem in _PROBLEMS.items()}


def _load_axis(name: str, values: list[Any], problem_types: Iterable[str]) -> list[Any]:
    for problem_type in problem_types:
        if name not in _AXES[problem_type]:
            hint = unknown_name("field", name, _AXES[problem_type])
            raise ValidationError(
                "Is varied by seeds, not by the grid." if name == "seed" else hint
            )
        loaded, faults = [], {}
        for index, value in enumerate(values):
            try:
                loaded.append(_AXES[problem_type][name].deserialize(value))
            except ValidationError as error:
                faults[index] = _naming(f"Cell {name} = {str(value)[:60]}: ", error.messages)
            if len(faults) == MOST_FAULTS:
                break
        if faults:
            raise ValidationError(faults)
    return loaded


def _naming(cell: str, messages: Any) -> Any:
    if isinstance(messages, dict):
        return {name: _naming(cell, inner) for name, inner in messages.items()}
    return [cell + message for message in messages]


class SweepRequest(Request):
    spec = fields.Nested(
        RunSpec,
        required=True,
        metadata=about(
            "What all cells share. Its `history` is `summary` unless it says otherwise."
        ),
    )
    grid = Dict(
        keys=String(),
        values=Items(fields.Raw(allow_none=True), 1, 10**5),
        load_default=dict,
        metadata=about(
            "The values of each field, named by its path. Every combination is a cell. "
            "To vary fields together, give whole objects for `ga`, `stop` or `problem`.",
            {"ga.population_size": [12, 25]},
        ),
    )
    seeds = Whole(
        1, load_default=20, metadata=about("Each cell runs on the seeds `spec.seed + i`.")
    )

    @post_load
    def load_grid(self, sweep: dict[str, Any], **_options: Any) -> dict[str, Any]:
        grid, faults, types = sweep["grid"], {}, {sweep["spec"]["problem"]["type"]}
        # Whole problems come first, since they decide which fields a problem has.
        for name in sorted(grid, key=lambda name: name != "problem"):
            try:
                grid[name] = _load_axis(name, grid[name], types)
            except ValidationError as error:
                faults[name] = error.messages
            else:
                types = {value["type"] for value in grid[name]} if name == "problem" else types
            if len(faults) == MOST_FAULTS:
                break
        if faults:
            raise ValidationError({"grid": faults})
        return sweep


class SweepProgress(Schema):
    total = given(Integer, "All runs of the sweep.")
    queued = given(Integer, "Not yet started.")
    running = given(Integer, "Started.")
    completed = given(Integer, "Ended by a stop rule. Only these count in the results.")
    cancelled = given(Integer, "Cancelled.")
    failed = given(Integer, "Failed.")


class CellResult(Schema):
    """An interval of evaluations, fitness or holdout holds in all cells at once, at 95%."""

    cell = given(Integer, "Its number, which each of its runs has as `cell`.")
    params = given(Dict, "Its value of each field of the grid, cut if too long to repeat.")
    runs = given(Integer, "Its completed runs.")
    deleted = given(Integer, "Its runs that were deleted, and are missing from these figures.")
    infeasible = given(Integer, "How many found nothing feasible. They have no fitness.")
    solved = given(Integer, "How many of them were solved.")
    stop_reasons = Dict(values=Integer(), required=True, metadata=about("How they ended."))
    success_rate = given(Float, "`solved` over `runs`.", nullable=True)
    success_interval = given([Float], "Its 95% Wilson interval.", nullable=True)
    median_evaluations = given(Float, "Of the solved runs.", nullable=True)
    expected_evaluations = given(Float, "All evaluations spent, over `solved`.", nullable=True)
    expected_interval = given([Float], "Its interval, allowing for stuck runs.", nullable=True)
    mean_best_fitness = given(Float, "The mean of each run's best.", nullable=True)
    fitness_interval = given([Float], "Its interval, from five runs on.", nullable=True)
    mean_holdout = given(Float, "The mean score of each run's best on its holdout.", nullable=True)
    holdout_interval = given([Float], "Its interval, from five runs on.", nullable=True)


class SweepSummary(Schema):
    id = given(String, "A ULID.")
    status = Choice(
        [status.value for status in Status if status != Status.FAILED],
        required=True,
        metadata=about("It is completed when none of its runs is left."),
    )
    name = given(String, "The spec's name.", nullable=True)
    seeds = given(Integer, "Runs in each cell.")
    progress = given(SweepProgress, "Its runs, by status.")
    created_at = given(Timestamp, "When it was accepted.")
    finished_at = given(Timestamp, "When it ended.", nullable=True)
    links = Dict(values=String(), required=True, metadata=about("`self`, and what can be read."))


class Sweep(SweepSummary):
    spec = given(RunSpec, "The shared spec as it was posted, with its seed and history.")
    grid = given(Dict, "The grid.")
    results = given([CellResult], "Best first.")
    ranked_by = Choice(
        ["holdout", "evaluations"],
        required=True,
        metadata=about("By holdout if every cell has one, then evaluations, feasibility, fitness."),
    )
    conclusive = given(Boolean, "Whether the first cell is clearly ahead of every other.")
    note = given(String, "Why the results cannot tell the settings apart.", nullable=True)


SweepPage = page_of(SweepSummary)
