"""The flib problem."""

from marshmallow import Schema
from marshmallow.fields import Boolean, Float, Integer, String

from engine.problems.flib.sequence import SPLITS
from schemas.fields import (
    Choice,
    Real,
    Request,
    Symbols,
    SymbolSequence,
    Whole,
    about,
    given,
    sometimes,
    tag,
)
from schemas.problems.base import ProblemSchemas, Solution

_SEQUENCE = "A string, or an array of strings or integers with one symbol each."


class SequenceReading(Request):
    split = Choice(
        SPLITS,
        metadata=about(
            "How to cut a string into symbols: into `characters` (line breaks are dropped), into "
            "`words` (at white space, commas and semicolons) or as one `fasta` record. "
            "Needed only where the string could be read in two ways."
        ),
    )
    column = Whole(1, 10**6, metadata=about("Take this word of each line, counting from 1."))


class FlibProblem(SequenceReading):
    """Evolve a state machine that predicts the next symbol of a sequence."""

    type = tag("flib")
    sequence = SymbolSequence(required=True, metadata=about(_SEQUENCE, "010011"))
    repeat = Whole(1, metadata=about("How often the sequence is repeated. By default, once.", 5))
    states = Whole(
        1,
        metadata=about(
            "From 1 to 256. Classic: 3. Tuned: `min_states` where the sequence repeats, "
            "and otherwise at most 16."
        ),
    )
    alphabet = Symbols(metadata=about("By default, the symbols of the sequence, sorted."))
    holdout = Real(
        0, 1, metadata=about("The share at the end that neither evolution nor analysis sees.")
    )


class Transition(Schema):
    state = given(String, "The state that the flib is in. It starts in A.", "A")
    input = given(String, "The symbol that it reads.", "0")
    output = given(String, "The symbol that it expects next.", "1")
    next = given(String, "The state that it moves to.", "B")


class FlibSolution(Solution):
    type = tag("flib")
    correct = given(Integer, "Right predictions on the training part.", 29)
    total = given(Integer, "All predictions on the training part.", 29)
    holdout_accuracy = given(Float, "The share right on the holdout, if any.", nullable=True)
    transitions = sometimes([Transition], "The whole table. Lists of runs leave it out.")
    outputs = sometimes([String], "The output for each input. Only evaluations have it.")


class Accuracy(Schema):
    training = given(Float, "The share right on the training part.")
    holdout = given(Float, "The share right on the holdout, if any.", nullable=True)


class HistoryTableAccuracy(Accuracy):
    order = given(Integer, "How many of the last symbols the table looks at.")


class Baselines(Schema):
    commonest = given(Accuracy, "Always predicting the commonest symbol.")
    repeat_last = given(Accuracy, "Predicting that the last symbol comes again.")
    history_table = given(HistoryTableAccuracy, "The best history table with no more states.")


class FlibAnalysis(Schema):
    type = tag("flib")
    min_states = given(Integer, "The fewest states of a perfect flib.", 3)
    perfect_possible = given(Boolean, "Whether `states` is at least `min_states`.")
    period = given(Integer, "The length of a pattern that is seen through twice.", 6, nullable=True)
    baselines = given(Baselines, "What simple predictors achieve.")


class PredictionRequest(SequenceReading):
    sequence = SymbolSequence(metadata=about(f"{_SEQUENCE} By default, the run's own.", "0100"))
    ahead = Whole(0, load_default=1, metadata=about("How many symbols to predict past its end."))


class Prediction(Schema):
    outputs = given([String], "The output for each input, starting in state A.")
    accuracy = given(Float, "The share of outputs that equal the next input.", nullable=True)
    next = given([String], "What follows, with the flib fed its own outputs.")
    uses = given([Integer], "For each of the run's `transitions`, how many predictions it made.")
    misses = given([Integer], "For each, how many of those were wrong.")


SCHEMAS = ProblemSchemas(FlibProblem, FlibSolution, FlibAnalysis)
