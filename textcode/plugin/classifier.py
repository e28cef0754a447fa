"""Classifiers learn from known authors and score each of them for a text."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.execution import parallel_map
from textcode.plugin.component import Component
from textcode.plugin.measure import Matrix
from textcode.storage.state import State


class Fold(NamedTuple):
    """The known texts to learn from and the passages to score, by their indices."""

    known: Sequence[int]
    passages: Sequence[int]


class Clue(NamedTuple):
    """A feature that weighs in the choice between two authors. Rates are per 1,000 words."""

    feature: str
    kind: str
    # Positive for the first of the two authors.
    weight: float
    rate: float
    author_rates: Matrix
    # Where the text first has the feature, as `Text.offsets` counts.
    piece: int | None
    # Every such place, if they are known.
    pieces: Matrix | None = None


class Classifier(Component):
    """Scores the candidates for a text's author. `attribute` and `verify` calibrate the scores."""

    kind = "classifier"

    @abstractmethod
    def fit(self, known: Corpus) -> State:
        """Learn the authors of `known`, of whom there are at least two."""

    @abstractmethod
    def scores(self, state: State, texts: Corpus) -> Matrix:
        """A row for each text and a column for each of `known.authors`; higher is likelier.

        A text's row must not depend on the other texts.
        """

    def clues(
        self, state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
    ) -> list[list[Clue]] | None:
        """For each text and its pair of authors, at most `most` clues for each of the two.

        Without this, the evidence shown is the words whose rates best tell the two apart.
        """
        return None

    def fit_folds(
        self, known: Corpus, passages: Corpus, folds: Sequence[Fold]
    ) -> list[tuple[State, Matrix]]:
        """`fit` and `scores` for each fold. Override it to share work between the folds."""
        work = partial(self._fit_fold, known, passages)
        return parallel_map(work, folds, "Testing on held-out books", portable=True)

    def _fit_fold(self, known: Corpus, passages: Corpus, fold: Fold) -> tuple[State, Matrix]:
        taught = known.select(fold.known)
        state = self.fit(taught)
        if not len(fold.passages):
            return state, np.empty((0, len(taught.authors)))
        return state, self.scores(state, passages.select(fold.passages))
