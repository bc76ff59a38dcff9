"""Answers about a run's generations and individuals."""

import copy
from typing import Any

from marshmallow import Schema
from marshmallow.fields import Boolean, Field, Float, Integer, List, Nested, String

from genepool.engine.births import ORIGINS
from genepool.schemas.fields import Choice, about, given, sometimes
from genepool.schemas.problems import SCHEMAS
from genepool.schemas.runs import page_of


class Generation(Schema):
    generation = given(Integer, "Its number. The first population is 0.")
    best_fitness = given(
        Float, "Its best individual's. All four are null if all failed.", nullable=True
    )
    mean_fitness = given(Float, "The mean.", nullable=True)
    worst_fitness = given(Float, "The worst.", nullable=True)
    std_fitness = given(Float, "The population's standard deviation.", nullable=True)
    distinct = given(Integer, "How many different genomes it holds.")
    evaluations = given(Integer, "The run's scorings up to and including this generation.")
    best_genome = given(String, "The genome of its best individual.")


_ORIGIN = about(
    "`drawn` at random, `given` in `initial_population`, `kept` from the generation before, "
    "`copied` from one parent, or `crossed` from two."
)
_MUTATED = "Whether mutation then changed it."
_IMPROVED = "Whether local search then changed it."


def _optional(field: Field[Any]) -> Field[Any]:
    copied = copy.copy(field)
    copied.required = False
    return copied


class _Scored(Schema):
    genome = given(String, "Its genome.", "1B1C0C0B1A0A")
    fitness = given(Float, "Its fitness. Null if it failed.", 1.0, nullable=True)


_WithResults = _Scored.from_dict(
    {
        name: _optional(schemas.solution().fields[name])
        for schemas in SCHEMAS.values()
        for name in schemas.individual_fields
    }
)


class Individual(_WithResults):  # type: ignore[valid-type, misc]
    """It has the fields of its own problem, which mean what they do in a solution."""

    origin = Choice(ORIGINS, metadata=_ORIGIN)
    mutated = sometimes(Boolean, _MUTATED)
    improved = sometimes(Boolean, _IMPROVED)
    parents = sometimes(
        [Integer],
        "Their places in the generation before, the one that it is most like first. "
        "This and the three fields before it need `history: lineage`.",
    )


class Relative(Schema):
    generation = given(Integer, "Its generation.")
    individual = given(Integer, "Its place in that population, from 0.")
    genome = given(String, "Its genome.", "1B1C0C0B1A0A")
    fitness = given(Float, "Its fitness.", 1.0)


class Ancestor(Relative):
    origin = Choice(ORIGINS, required=True, metadata=_ORIGIN)
    mutated = given(Boolean, _MUTATED)
    improved = given(Boolean, _IMPROVED)
    parents = List(
        Nested(Relative),
        required=True,
        metadata=about("The next ancestor is where the first one's genome arose."),
    )


class Event(Schema):
    event = Choice(("generation", "finished"), required=True, metadata=about("Its kind."))
    id = sometimes(String, "The generation's number; for `finished`, one more than the last.")
    data = given(String, "A Generation or the Run, as JSON.")


class CurvePoint(Schema):
    generation = given(Integer, "The first generation of the span.")
    best_high = given(Float, "The highest `best_fitness` in the span.", nullable=True)
    best_low = given(Float, "The lowest `best_fitness`.", nullable=True)
    mean = given(Float, "The mean of `mean_fitness`.", nullable=True)
    worst_high = given(Float, "The highest `worst_fitness`.", nullable=True)
    worst_low = given(Float, "The lowest `worst_fitness`.", nullable=True)


class Curve(Schema):
    generations = given(Integer, "How many generations the points cover.")
    span = given(Integer, "How many generations one point stands for.")
    maximized = given(Boolean, "Whether more fitness is better.")
    points = given([CurvePoint], "In order.")


GenerationPage = page_of(Generation)
IndividualPage = page_of(Individual)
AncestorPage = page_of(Ancestor)
