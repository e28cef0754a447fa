"""The `grammar` method. The work is in `discriminant` and `evidence`, imported on first use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from textcode.plugin import (
    ChoosesFeatures,
    Classifier,
    Clue,
    Corpus,
    Fold,
    Matrix,
    State,
    UsageError,
)

from ..settings import Updates
from .features import WORDS, Residuals, WithElman

# Twice the words gained two points on the English novels, and nothing on PAN 2014.
MUCH_TEXT = 1_000_000


@dataclass(frozen=True)
class Preferences(ChoosesFeatures, Classifier):
    """Which common words an author prefers where NETgram expects others.

    Rarer words are masked, so it hears little of the subject. It suits short texts.
    """

    name = "grammar"

    updates: Updates = None
    elman: WithElman = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if others := [kind.name for kind in self.features if not isinstance(kind, Residuals)]:
            raise UsageError(
                f"The grammar method has features of its own, and cannot count {others[0]}",
                f"Leave out --features, or use --method ridge --features {others[0]}.",
            )

    def _kind(self, words: int = WORDS) -> Residuals:
        (kind,) = self.chosen(Residuals(), words=words, updates=self.updates)
        return replace(cast(Residuals, kind), elman=self.elman)

    def fit(self, known: Corpus) -> State:
        return self.fit_folds(known, known.select([]), [Fold(range(len(known)), [])])[0][0]

    def fit_folds(
        self, known: Corpus, passages: Corpus, folds: Sequence[Fold]
    ) -> list[tuple[State, Matrix]]:
        from .discriminant import fit_folds

        words = 2 * WORDS if known.sizes.sum() > MUCH_TEXT else WORDS
        return fit_folds(self._kind(words), known, passages, folds)

    def scores(self, state: State, texts: Corpus) -> Matrix:
        from .discriminant import scores

        return scores(self._kind(), state, texts)

    def clues(
        self, state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
    ) -> list[list[Clue]]:
        from .evidence import clues

        return clues(self._kind(), state, texts, pairs, most)
