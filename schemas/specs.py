"""The run spec, and the requests that are made of its parts."""

import sys

from marshmallow import fields, validate

from genepool.engine.operators.mutation import MUTATIONS
from genepool.engine.operators.orders import MOVES
from genepool.engine.operators.selection import SELECTIONS
from genepool.engine.operators.variation import CROSSOVERS
from genepool.engine.problem import PRESETS
from genepool.engine.spec import HISTORIES, MAX_SEED, SCHEMES
from genepool.schemas.fields import Choice, Flag, Items, Real, Request, Tagged, Whole, about
from genepool.schemas.genomes import Genomes
from genepool.schemas.problems import PROBLEM_SCHEMAS


class Ga(Request):
    """Each field overrides the preset."""

    population_size = Whole(2, metadata=about("Individuals in a generation."))
    min_population_size = Whole(
        2,
        metadata=about(
            "Only for the tuned search over `custom` numbers: the size that it starts with. Its "
            "restarts grow up to `population_size`. If only that is given, this equals it."
        ),
    )
    scheme = Choice(
        SCHEMES,
        metadata=about(
            "`generational` breeds and mutates all but the elite. `steady_state` replaces the "
            "worst `kill_off` by children of the survivors, and mutates the survivors outside the "
            "elite or, if all of them are elite, the children."
        ),
    )
    kill_off = Whole(1, metadata=about("How many are replaced. Only under `steady_state`."))
    elitism = Whole(0, metadata=about("How many of the best pass on unchanged."))
    selection = Choice(SELECTIONS, metadata=about("How parents are drawn."))
    tournament_size = Whole(1, 10**6, metadata=about("Rivals in one. Only under `tournament`."))
    crossover = Choice(
        CROSSOVERS,
        metadata=about(
            "How two parents' genes are shared out. `simulated_binary` is for `custom`."
        ),
    )
    crossover_rate = Real(0, 1, metadata=about("The chance that a couple is crossed, not copied."))
    mutation = Choice(
        MUTATIONS,
        metadata=about(
            "Under `one_gene` the rate is an individual's chance of one change; under `per_gene` "
            "it is each gene's chance."
        ),
    )
    mutation_rate = Real(0, 1, metadata=about("The chance of a mutation."))
    permutation_mutation = Choice(MOVES, metadata=about("How a `custom` permutation mutates."))
    local_search = Flag(metadata=about("Whether the problem's own improvement steps apply."))
    restart_after = Whole(
        0,
        metadata=about(
            "Draw a new population after this many generations without progress; 0 is never."
        ),
    )
    initial_population = Genomes(
        metadata=about(
            "Genomes to start from, stored in generation 0 as given. The rest is drawn. Those of "
            "a `custom` problem are objects of its variables."
        ),
    )


class Stop(Request):
    """Whichever comes first. Naming one budget lifts the others to the server's limits."""

    on_solution = Flag(metadata=about("Stop at an exact solution. By default, true."))
    target_fitness = Real(
        -sys.float_info.max,
        sys.float_info.max,
        metadata=about(
            "Stop at this fitness: from 0 to 1 or, for `custom`, the first objective's value."
        ),
    )
    stagnation = Whole(1, metadata=about("Stop after this many generations without a new best."))
    max_generations = Whole(0, metadata=about("Budget: the number of the last generation."))
    max_evaluations = Whole(
        1,
        metadata=about(
            "Budget: stop with the generation that reaches it. `custom` never passes it."
        ),
    )
    max_seconds = Real(
        0.001, 10**9, metadata=about("Budget: processor time, without queueing or compiling.")
    )


class Continuation(Request):
    ga = fields.Nested(Ga, metadata=about("How the population evolves."))
    stop = fields.Nested(Stop, metadata=about("When the run ends."))
    seed = Whole(0, MAX_SEED, metadata=about("The same seed gives the same history."))
    history = Choice(
        HISTORIES,
        metadata=about(
            "Keep every individual (`full`, the default), only the best (`summary`), or every "
            "individual with its parents (`lineage`)."
        ),
    )
    name = fields.String(
        validate=validate.Length(max=1000), metadata=about("Free text, to find the run again.")
    )
    tags = Items(
        fields.String(validate=validate.Length(max=200)),
        0,
        32,
        metadata=about("Labels, to find the run again."),
    )


class ProblemChoice(Request):
    problem = Tagged(PROBLEM_SCHEMAS, required=True, metadata=about("What to solve."))
    preset = Choice(
        PRESETS,
        metadata=about("The defaults: `tuned`, our best search, or the published `classic` ones."),
    )


class RunSpec(ProblemChoice, Continuation):
    """Only `problem` is required. A run's `spec` has every setting that applies filled in."""


class EvaluationRequest(ProblemChoice):
    genome = fields.String(required=True, metadata=about("The genome to score.", "1B1C0C0B1A0A"))
