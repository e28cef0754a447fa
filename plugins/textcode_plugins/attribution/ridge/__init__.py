"""The `ridge` classifier."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from textcode.plugin import ChoosesFeatures, Classifier, Clue, Corpus, Fold, Matrix, State
from textcode_plugins.attribution.ridge.families import families
from textcode_plugins.attribution.ridge.migration import from_format_1


@dataclass(frozen=True)
class Ridge(ChoosesFeatures, Classifier):
    """Ridge regression on n-grams of words, punctuation, capitals and letters.

    Features that vary between one author's own books, as topics and names do, count for little.
    """

    name = "ridge"

    def fit(self, known: Corpus) -> State:
        return self.fit_folds(known, known.select([]), [Fold(range(len(known)), [])])[0][0]

    def scores(self, state: State, texts: Corpus) -> Matrix:
        from textcode_plugins.attribution.ridge import training

        return training.scores(
            state, training.rates(self.fitted_features(state["features"]), state, texts)
        )

    def fit_folds(
        self, known: Corpus, passages: Corpus, folds: Sequence[Fold]
    ) -> list[tuple[State, Matrix]]:
        from textcode_plugins.attribution.ridge import training

        return training.fit_folds(families(self, known), known, passages, folds)

    def clues(
        self, state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
    ) -> list[list[Clue]]:
        from textcode_plugins.attribution.ridge.evidence import clues

        return clues(self.fitted_features(state["features"]), state, texts, pairs, most)

    def migrated(self, state: State, version: int) -> State:
        return state | {"features": from_format_1(state["features"]).state()}
