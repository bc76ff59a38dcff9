"""What a client asked for, once the schemas have checked its shape. Absent means the default."""

from collections.abc import Mapping
from typing import Any, Required, TypedDict

Settings = Mapping[str, Any]  # one part of a spec, by the names of its fields


class SpecRequest(TypedDict, total=False):
    """A spec, or the part of one that is laid over another."""

    problem: Settings
    preset: str
    ga: Settings
    stop: Settings
    seed: int
    history: str
    name: str
    tags: list[str]


class EvaluationRequest(TypedDict, total=False):
    problem: Required[Settings]
    preset: str
    genome: Required[str]


class SweepRequest(TypedDict):
    spec: SpecRequest
    grid: dict[str, list[Any]]
    seeds: int


class Ask(TypedDict):
    count: int
    lease_seconds: float


# A worker's result: the id, objectives and constraints, or an error. Named, it is slow to make.
Told = tuple[int, list[float], list[float], str | None]


class Tell(TypedDict, total=False):
    results: list[Told]
    renew: list[int]
    ask: Ask


def goals_of(problem: Settings) -> list[str]:
    """Of a resolved problem's objectives, if it has any besides a fitness from 0 to 1."""
    return [objective["goal"] for objective in problem.get("objectives", ())]


def is_maximized(problem: Settings) -> bool:
    """Whether more fitness is better."""
    return goals_of(problem)[:1] != ["minimize"]
