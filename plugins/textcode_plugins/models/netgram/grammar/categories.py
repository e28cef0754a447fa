"""Texts as the network reads them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from textcode.plugin import Corpus, Matrix, NgramFeatures, State

from ..ngrams import Integers


class Categories:
    """Each text's words as columns of some single-symbol features, counted from 1.

    A word that is in no column is 0, the blank.
    """

    def __init__(self, kind: NgramFeatures, state: State, texts: Corpus) -> None:
        ngrams = kind.ngrams(state, texts)
        columns = np.zeros(len(state["alphabet"]) + 1, np.int32)
        columns[state["grams"][:, 0] + 1] = np.arange(1, len(state["grams"]) + 1)
        self._stream, self.sizes = ngrams.stream, texts.sizes
        self._of_item = np.zeros(len(ngrams.starts) - 1, np.int32)
        self._of_item[np.diff(ngrams.starts) > 0] = columns[ngrams.symbols]

    def __len__(self) -> int:
        return len(self._stream)

    def __getitem__(self, index: int) -> Integers:
        categories: Matrix = self._of_item.take(self._stream[index])
        return categories

    def __iter__(self) -> Iterator[Integers]:
        return map(self.__getitem__, range(len(self)))

    def pieces(self, index: int) -> Integers:
        """Where in its text each word stands."""
        return self._stream.located(index)[1]
