"""What a sequence allows, known before any search."""

from typing import Annotated, Any, NamedTuple

import numba
import numpy as np

from genepool.engine.arrays import Bytes
from genepool.engine.jit import Array
from genepool.engine.units import entry


class Repetition(NamedTuple):
    min_states: int
    period: int | None
    repeats: bool  # at least half of the sequence says again what came before
    recurring: int  # how many symbols at its end do
    cycle: int  # how much earlier they came


@entry
def _prefix_function(sequence: Bytes, borders: Annotated[Array, numba.int32[::1]]) -> None:
    """For each prefix, the length of its longest proper prefix that is also its suffix."""
    border = borders[0] = 0
    for end in range(1, len(sequence)):
        while border and sequence[end] != sequence[border]:
            border = borders[border - 1]
        border += sequence[end] == sequence[border]
        borders[end] = border


def repetition(sequence: Array) -> Repetition:
    """In a perfect flib (state, symbol) fixes the next pair, so once one recurs all repeats.

    Before the longest suffix that also occurs earlier, each position therefore needs a pair of
    its own, and so the commonest symbol there needs as many states as it has positions.
    """
    length, borders = len(sequence), np.empty(len(sequence), np.int32)
    _prefix_function(sequence[::-1].copy(), borders)
    recurring, period = int(borders.max()), length - int(borders[-1])
    min_states = int(np.bincount(sequence[: length - max(recurring, 1)]).max())
    repeats, cycle = 2 * recurring >= length, int(borders.argmax()) + 1 - recurring
    return Repetition(
        min_states, period if 2 * period <= length else None, repeats, recurring, cycle
    )


def accuracies(hits: Array, training: int, original: int) -> dict[str, float | None]:
    """Split one truth value a prediction into the shares right in training and in the holdout.

    Symbols past the `original` ones are copies, which test nothing.
    """
    seen, unseen = hits[: training - 1], hits[training - 1 : original - 1]
    return {
        "training": int(np.count_nonzero(seen)) / len(seen),
        "holdout": int(np.count_nonzero(unseen)) / len(unseen) if len(unseen) else None,
    }


@entry
def _elect(pairs: Annotated[Array, numba.int32[::1]], favourite: int, table: Bytes) -> None:
    """Give each context its commonest follower, from sorted pairs. The `favourite` wins ties."""
    context = most = count = -1
    for at in range(len(pairs)):
        count = count + 1 if at and pairs[at] == pairs[at - 1] else 1
        votes = 2 * count + (pairs[at] & 255 == favourite)
        if pairs[at] >> 8 != context or votes > most:
            context, most = pairs[at] >> 8, votes
            table[context] = pairs[at] & 255


def baselines(
    sequence: Array, training: int, original: int, symbols: int, states: int
) -> dict[str, Any]:
    """Simple predictors, fitted to the first `training` symbols."""
    inputs, following = sequence[:-1], sequence[1:]
    known = following[: training - 1]
    commonest = int(np.bincount(known).argmax())
    # A table of the last `order` symbols needs a state for each value of all but the newest.
    contexts, order, tables = inputs.astype(np.int32), 1, []
    while True:
        # Sorted, since a count for every context and follower could take 128 MiB.
        table = np.full(symbols**order, commonest, np.uint8)
        _elect(np.sort(contexts[: training - 1] << 8 | known), commonest, table)
        hits = table[contexts] == following
        tables.append({"order": order} | accuracies(hits, training, original))
        if symbols == 1 or symbols**order > states:
            break
        contexts[order:] += symbols**order * inputs[:-order].astype(np.int32)
        order += 1
    return {
        "commonest": accuracies(following == commonest, training, original),
        "repeat_last": accuracies(following == inputs, training, original),
        "history_table": max(tables, key=lambda table: table["training"] or 0.0),
    }
