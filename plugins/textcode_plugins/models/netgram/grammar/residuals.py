"""Profiles a text by how it departs from what the networks expect.

Let y be the word that came, p NETgram's guess, and g a constant followed by the whitened context.
A passage's residuals are r = Σ (y − p) gᵀ, the gradient that it would give an output layer of its
own. Each is divided by its standard error and passed through tanh, so that no burst of one word
can rule.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textcode.plugin import FeatureTable, State, batches, parallel_map

from ..categories import Categories
from ..ngrams import BLANK, Floats, Integers
from .contexts import Networks
from .kernels import add_rows

# Chosen on the English novels and PAN 2014.
PASSAGE = 1500
SATURATION = 1.5  # in standard errors
LEAST_VARIANCE = 0.3
WORD_WEIGHT = 1.5  # of a word's residual in all contexts together, against that along one axis
_WORDS_IN_TASK = 50_000


class Passage(NamedTuple):
    words: Integers
    contexts: Floats  # g for each word
    # These have a row for each category but the blank, and a column for each entry of g.
    residuals: Floats
    profile: Floats


class Profiler:
    def __init__(self, state: State) -> None:
        self._state = state
        self.words, self.axes = state["guesses"].shape
        self._networks = Networks(state)

    def table(self, texts: Categories) -> FeatureTable:
        """The sum of each text's passages, so that it grows with the text as a count does."""
        rows = np.zeros((len(texts), self.words * self.axes), np.float32)

        def fill(batch: range) -> None:
            for index in batch:
                for passage in self.passages(texts[index]):
                    rows[index] += passage.profile.ravel()

        parallel_map(fill, batches(texts.lengths + PASSAGE // 4, _WORDS_IN_TASK))
        return FeatureTable(rows, texts.lengths)

    def passages(self, stream: Integers) -> Iterator[Passage]:
        state, count = self._state, max(1, round(len(stream) / PASSAGE))
        size = len(stream) / count
        scale = 1 / (SATURATION * np.sqrt(size * state["information"] + LEAST_VARIANCE))
        weights = size**0.5 * np.array([WORD_WEIGHT] + [1] * (self.axes - 1), np.float32)
        for number in range(count):
            span = slice(number * len(stream) // count, (number + 1) * len(stream) // count)
            words = stream[span]
            g = np.hstack(self._networks.units(words)) @ state["projection"]
            g += state["offset"]
            g[words == BLANK] = 0
            residuals = state["guesses"] @ -(g.T @ g)
            add_rows(residuals, words, g)
            yield Passage(words, g, residuals, np.tanh(residuals * scale) * weights)
