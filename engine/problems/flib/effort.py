"""How much local search one flib gets, so that a generation stays short at any size."""

from typing import NamedTuple

REDIRECTIONS = 8  # tried in one climb
STEADYINGS = 3  # each can change which cells are rare

_STAGE = 2**22  # about the most look-ups that one stage of the search may take
_STEPS_A_LOOK_UP = 2
_OVERHEAD = 32  # of a pass, in look-ups


class Effort(NamedTuple):
    exact: bool  # a perfect flib exists
    stretch: int  # the predictions on which a change is tried
    trials: int  # the most changes that one stage tries
    stride: int  # the most symbols that the walks of one repair read
    passes: int  # the most that one flib takes, its scoring included
    steps: int  # the most work that those passes take

    @classmethod
    def of(cls, predictions: int, symbols: int, states: int, exact: bool) -> "Effort":
        table = states * symbols * symbols + _OVERHEAD
        if exact:
            trials = states + symbols
            stride = min(trials * predictions, predictions + _STAGE)
            look_ups = stride + trials * states + 2 * (predictions + table)
            return cls(True, predictions, trials, stride, trials + 2, _STEPS_A_LOOK_UP * look_ups)
        stretch = min(predictions, _STAGE // states)
        trials = max(1, min(states, _STAGE // table))
        tried = min(REDIRECTIONS, 2 * trials) + trials + 3
        estimating, whole = 2 * (states + 1), STEADYINGS + 2
        look_ups = (
            tried * (stretch + table + states * states * symbols // 8)
            + estimating * (stretch + states * symbols)
            + whole * (predictions + table)
        )
        passes = tried + estimating + whole
        return cls(False, stretch, trials, 0, passes, _STEPS_A_LOOK_UP * look_ups)
