"""The symbols that a flib knows, in the order that its genome numbers them."""

from collections.abc import Sequence

from genepool.engine.errors import quote, refuse
from genepool.engine.limits import Limits
from genepool.engine.reading.symbols import normal


def alphabet_of(symbols: Sequence[str], given: list[str] | None, limits: Limits) -> list[str]:
    seen = set(symbols)
    if given is None:
        alphabet = sorted(seen | {"0", "1"} if seen <= {"0", "1"} else seen)
    else:
        alphabet = [normal(symbol) for symbol in given]
        if len(set(alphabet)) < len(alphabet):
            raise refuse("/problem/alphabet", "Must not hold a symbol twice.")
        if missing := seen.difference(alphabet):
            raise refuse(
                "/problem/alphabet", f"Lacks {quote(min(missing))}, which the sequence has."
            )
    if len(alphabet) > limits.alphabet_size:
        raise refuse(
            "/problem/sequence" if given is None else "/problem/alphabet",
            f"Has {len(alphabet):,} different symbols, over the alphabet_size limit of "
            f"{limits.alphabet_size}.",
        )
    return alphabet
