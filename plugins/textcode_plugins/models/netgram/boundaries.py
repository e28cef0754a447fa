"""Where the sentences of plain text end."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import Stream

from .ngrams import Integers

SENTENCE_MARKS = (".", "?", "!")
# Text with no punctuation still needs sentences, to be divided for training and testing.
LONGEST_SENTENCE = 200
_STOP, _QUOTE, _BRACKET, _COLON = range(4)


class Boundaries:
    def __init__(self, marks: Stream) -> None:
        self._kinds = marks.renumbering([".", '"', ")", ":"]).astype(np.int8)
        self._kinds[marks.renumbering(SENTENCE_MARKS) >= 0] = _STOP

    def endings(self, ids: Integers) -> NDArray[np.bool_]:
        """The marks that end a sentence, with the quotes and brackets that close after them."""
        kinds = self._kinds[ids]
        ends: NDArray[np.bool_] = kinds == _STOP
        closers = np.flatnonzero((_closing_quotes(kinds) | (kinds == _BRACKET))[1:]) + 1
        for _ in range(2):  # as in .") and .)"
            ends[closers] |= ends[closers - 1]
        return ends

    def starts(self, ids: Integers) -> Integers:
        ends = self.endings(ids)
        starts = np.concatenate([[0], np.flatnonzero(ends[:-1] & ~ends[1:]) + 1])[: len(ids)]
        lengths = np.diff(starts, append=len(ids))
        cuts = [
            np.arange(starts[long], starts[long] + lengths[long], LONGEST_SENTENCE)[1:]
            for long in np.flatnonzero(lengths > LONGEST_SENTENCE)
        ]
        return np.concatenate([starts, *cuts])


def _closing_quotes(kinds: Integers) -> NDArray[np.bool_]:
    """All quotation marks are read as one, so they are taken to open and close in turn.

    One after a colon or another quote opens, which puts the count right after a stray apostrophe.
    """
    quotes = np.flatnonzero(kinds == _QUOTE)
    before, turns = kinds[quotes - 1], np.arange(len(quotes))
    opened = np.maximum.accumulate(turns * ((before == _QUOTE) | (before == _COLON)))
    closing = np.zeros(len(kinds), np.bool_)
    closing[quotes] = (turns - opened) % 2 == 1
    closing[quotes[:-1][np.diff(quotes) == 1]] = True
    return closing
