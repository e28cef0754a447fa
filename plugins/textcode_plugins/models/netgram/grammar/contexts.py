"""What the networks make of the words around each place in a text."""

from __future__ import annotations

from typing import cast

import numpy as np

from textcode.plugin import Model, ReadsContexts, State, find

from ..brief_training import shape_of
from ..network import Network
from ..ngrams import BLANK, Floats, Integers


def elman() -> ReadsContexts:
    return cast(ReadsContexts, find((Model,), "elman")())


class Networks:
    def __init__(self, state: State) -> None:
        self.netgram = Network(shape_of(len(state["names"]), state["window"]), state["weights"])
        self._elman = state["elman"] and (elman(), state["elman"])

    def units(self, stream: Integers) -> list[Floats]:
        """A row for each place: of NETgram's MF1 units, and of what the Elman networks expect."""
        units = [self.netgram.micro_features(neighbors(stream, self.netgram.shape.order))]
        if self._elman:
            model, state = self._elman
            units.append(model.contexts_in(state, stream))
        return units


def neighbors(stream: Integers, window: int) -> Integers:
    """The categories around each place, from the last to the first. Those before come first."""
    before, after = window // 2, (window - 1) // 2
    padded = np.concatenate([[BLANK] * before, stream, [BLANK] * (after + 1)])
    starts = [start for start in reversed(range(window)) if start != before]
    return np.stack([padded[start : start + len(stream)] for start in starts], axis=1)
