"""The 24 game and Countdown, against a complete search. Runs have their default budgets."""

import itertools
import random
from collections.abc import Iterator

from benchmarks.quality.answers import Settings, solve, solved, summary
from benchmarks.quality.complete_search import is_solvable
from benchmarks.quality.harness import Row, Run, Trial

HANDS = list(itertools.combinations_with_replacement(range(1, 14), 4))
SOLVABLE_HANDS = 1362
COUNTDOWN_TILES = [*range(1, 11), *range(1, 11), 25, 50, 75, 100]
HARD_GAMES = (
    ([25, 50, 75, 100, 3, 6], 952),
    ([25, 50, 75, 100, 4, 6], 986),
    ([1, 1, 4, 5, 6, 7], 899),
)


def _game(numbers: list[int], target: int) -> Settings:
    return {"type": "tiles", "numbers": numbers, "target": target}


def _solvable(runs: list[Run]) -> list[Run]:
    """A checked answer proves a game solvable, so only the misses need the complete search."""

    def can_be_solved(game: Settings) -> bool:
        use_all = game["use"] == "all"
        return is_solvable(game["numbers"], int(game["target"]), use_all, game["fractions"])

    return [run for run in runs if run["solved"] or can_be_solved(run["spec"]["problem"])]


def _row(trial: Trial, case: str, games: list[Settings], percent: float, classics: int) -> Row:
    tuned = _solvable(solve(trial, games, "tuned"))
    sample = [run["spec"]["problem"] for run in tuned[: trial.count(classics)]]
    classic = solve(trial, sample, "classic", stop={"max_seconds": 1})
    goal = "every solvable game" if percent == 100 else f"{percent}% of the solvable games"
    met = 100 * solved(tuned) >= percent * len(tuned)
    return Row(case, len(games), goal, summary(tuned), summary(classic), met)


def _twenty_four(trial: Trial, rng: random.Random) -> Row:
    hands = rng.sample(HANDS, min(len(HANDS), trial.count(len(HANDS))))
    games = [_game(list(hand), 24) | {"use": "all", "fractions": True} for hand in hands]
    row = _row(trial, "The 24 game", games, 100, 100)
    if len(hands) < len(HANDS):
        return row
    known = f"{SOLVABLE_HANDS:,} of {SOLVABLE_HANDS:,}"
    met = row.met and row.tuned.startswith(known)
    return row._replace(goal=f"exactly the {SOLVABLE_HANDS:,} solvable hands", met=met)


def rows(trial: Trial) -> Iterator[Row]:
    rng = random.Random(f"{trial.seed} tiles")
    yield _twenty_four(trial, rng)
    hard = [_game(*game) for game in HARD_GAMES] * trial.count(20)
    yield _row(trial, "Countdown: three hard games", hard, 100, 15)
    drawn = [
        _game(rng.sample(COUNTDOWN_TILES, 6), rng.randint(101, 999))
        for _ in range(trial.count(1000))
    ]
    yield _row(trial, "Countdown: random games", drawn, 99.5, 60)
