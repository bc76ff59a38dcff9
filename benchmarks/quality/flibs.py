"""Flibs on periods, noisy periods and hidden Markov sources."""

import random
import re
import string
from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple

from benchmarks.quality.harness import Row, Run, Trial

HOLDOUT = 0.25
PERIOD_SECONDS = 1
NOISY_SECONDS = 0.5  # a tenth of what the goals allow, so that many more instances fit
CLASSIC_SHARE = 8  # classic runs on one instance in this many

ALPHABETS = {2: "01", 3: "abc", 4: "acgt", 6: "abcdef", 26: string.ascii_lowercase}


class Accuracy(NamedTuple):
    training: float
    holdout: float


def accuracy_of(predictions: str, sequence: str, holdout: float) -> Accuracy:
    hits = [guess == symbol for guess, symbol in zip(predictions, sequence[1:], strict=True)]
    seen = len(hits) - round(len(sequence) * holdout)
    return Accuracy(sum(hits[:seen]) / seen, sum(hits[seen:]) / max(1, len(hits) - seen))


def predictions_of(run: Run, sequence: str) -> str:
    """Simulate the best genome, with none of the service's code."""
    alphabet = run["spec"]["problem"]["alphabet"]
    cells = re.findall(r"(\d+)([A-Z]+)", run["best"]["genome"])
    state, outputs = 0, []
    for symbol in sequence[:-1]:
        output, name = cells[state * len(alphabet) + alphabet.index(symbol)]
        outputs.append(alphabet[int(output)])
        state = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(name[::-1])) - 1
    return "".join(outputs)


def evolve(
    trial: Trial, preset: str, sequence: str, states: int, holdout: float, seconds: float
) -> tuple[Run, Accuracy]:
    problem = {"type": "flib", "sequence": sequence, "states": states, "holdout": holdout}
    seed = random.Random(sequence).getrandbits(32)
    run = trial.submit(
        {"problem": problem, "preset": preset, "stop": {"max_seconds": seconds}, "seed": seed}
    )
    accuracy = accuracy_of(predictions_of(run, sequence), sequence, holdout)
    if accuracy != (run["best"]["fitness"], run["best"].get("holdout_accuracy") or 0):
        raise AssertionError(f"{run['best']['genome']} does not score what its run says.")
    return run, accuracy


def lead(accuracy: Accuracy, rival: Accuracy) -> Accuracy:
    """In percentage points."""
    return Accuracy(*(100 * (ours - theirs) for ours, theirs in zip(accuracy, rival, strict=True)))


def min_states(sequence: str) -> int:
    """Each position before the longest suffix that recurs needs a cell of its own."""
    start = next(at for at in range(1, len(sequence)) if sequence.find(sequence[at:]) < at)
    return max(sequence[:start].count(symbol) for symbol in set(sequence))


def solve_periods(trial: Trial, preset: str, sequences: list[str]) -> tuple[str, bool]:
    results = [evolve(trial, preset, one, min_states(one), 0, PERIOD_SECONDS) for one in sequences]
    times = [run["seconds"] for run, accuracy in results if accuracy.training == 1]
    slowest = f", slowest {1000 * max(times):.1f} ms" if times else ""
    return f"{len(times)} of {len(results)}{slowest}", len(times) == len(results)


def period_row(trial: Trial, rng: random.Random, symbols: int, longest: int) -> Row:
    lengths = [longest, 16, *(rng.randint(16, longest) for _ in range(trial.count(200)))]
    sequences = ["".join(rng.choices(ALPHABETS[symbols], k=length)) * 5 for length in lengths]
    tuned, met = solve_periods(trial, "tuned", sequences)
    classic, _ = solve_periods(trial, "classic", sequences[: trial.count(5)])
    case = f"Periods of 16 to {longest} over {symbols} symbols, at min_states"
    return Row(case, len(sequences), "all solved", tuned, classic, met)


def noisy_period(rng: random.Random, period: int) -> tuple[str, str]:
    """A period repeated to 2,000 bits, and the same with 5% of them flipped."""
    clean = ("".join(rng.choices("01", k=period)) * 2000)[:2000]
    flipped = set(rng.sample(range(2000), 100))
    return clean, "".join(str(int(bit) ^ (at in flipped)) for at, bit in enumerate(clean))


def race_counter(
    trial: Trial, preset: str, period: int, instances: list[tuple[str, str]]
) -> tuple[str, bool]:
    leads = []
    for clean, noisy in instances:
        _, accuracy = evolve(trial, preset, noisy, period, HOLDOUT, NOISY_SECONDS)
        leads.append(lead(accuracy, accuracy_of(clean[1:], noisy, HOLDOUT)))
    training, holdout = zip(*leads, strict=True)
    text = (
        f"training {median(training):+.1f}, holdout {median(holdout):+.1f} "
        f"(worst {min(holdout):+.1f})"
    )
    return text, median(training) >= 0 and median(holdout) >= -2


def noisy_period_row(trial: Trial, rng: random.Random, period: int) -> Row:
    instances = [noisy_period(rng, period) for _ in range(trial.count(21))]
    tuned, met = race_counter(trial, "tuned", period, instances)
    classic, _ = race_counter(trial, "classic", period, instances[::CLASSIC_SHARE])
    case = f"Period {period} with 5% flipped: median points over a phase counter"
    return Row(case, len(instances), "training 0 or more, holdout -2 or more", tuned, classic, met)


def distribution(rng: random.Random, size: int) -> list[float]:
    weights = [rng.gammavariate(0.5, 1) for _ in range(size)]
    return [weight / sum(weights) for weight in weights]


def hidden_markov(rng: random.Random) -> str:
    """10,000 symbols from a source of random size, which may tend to stay in its hidden state."""
    alphabet, hidden = ALPHABETS[rng.choice((2, 3, 4, 6))], rng.randint(3, 6)
    stickiness = rng.choice((0, 0, 0.8, 0.95))
    moves = [distribution(rng, hidden) for _ in range(hidden)]
    emissions = [distribution(rng, len(alphabet)) for _ in range(hidden)]
    state, symbols = 0, []
    for _ in range(10_000):
        symbols += rng.choices(alphabet, emissions[state])
        if rng.random() >= stickiness:
            [state] = rng.choices(range(hidden), moves[state])
    return "".join(symbols)


def race_history_table(
    trial: Trial, preset: str, states: int, sequences: list[str]
) -> tuple[str, bool]:
    leads = []
    for sequence in sequences:
        run, accuracy = evolve(trial, preset, sequence, states, HOLDOUT, NOISY_SECONDS)
        table = run["analysis"]["baselines"]["history_table"]
        leads.append(lead(accuracy, Accuracy(table["training"], table["holdout"])))
    training, holdout = zip(*leads, strict=True)
    text = (
        f"worst training {min(training):+.2f}, mean holdout {mean(holdout):+.2f} "
        f"(worst {min(holdout):+.2f})"
    )
    return text, min(training) >= 0 and mean(holdout) > 0


def hidden_markov_row(trial: Trial, rng: random.Random, states: int) -> Row:
    sequences = [hidden_markov(rng) for _ in range(trial.count(56))]
    tuned, met = race_history_table(trial, "tuned", states, sequences)
    classic, _ = race_history_table(trial, "classic", states, sequences[::CLASSIC_SHARE])
    case = f"Hidden Markov source, {states} states: points over the history table"
    goal = "training never below 0, mean holdout above 0"
    return Row(case, len(sequences), goal, tuned, classic, met)


def rows(trial: Trial) -> Iterator[Row]:
    rng = random.Random(f"flibs {trial.seed}")
    for symbols, longest in ((2, 256), (4, 200), (26, 200)):
        yield period_row(trial, rng, symbols, longest)
    for period in (8, 16, 32):
        yield noisy_period_row(trial, rng, period)
    for states in (4, 8, 16):
        yield hidden_markov_row(trial, rng, states)
