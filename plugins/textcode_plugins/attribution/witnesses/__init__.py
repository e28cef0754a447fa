"""The default classifier: several witnesses that fail in different ways."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from textcode.plugin import ChoosesFeatures, Classifier, Clue, Corpus, Matrix, State
from textcode_plugins.attribution.ridge import Ridge


@dataclass(frozen=True)
class Witnesses(ChoosesFeatures, Classifier):
    """Ridge regression on n-grams, joined by grammar, masked words, plain words and characters.

    If you choose the features, the ranking rests on those alone.
    """

    name = "witnesses"

    @property
    def ridge(self) -> Ridge:
        return Ridge(**{field.name: getattr(self, field.name) for field in fields(Ridge)})

    @property
    def is_joint(self) -> bool:
        """Whether all the witnesses vote. Leaving words or marks out is no choice of features."""
        return replace(self, skip_words=None, punctuation=None) == Witnesses()

    def fit(self, known: Corpus) -> State:
        from textcode_plugins.attribution.witnesses import panel
        from textcode_plugins.attribution.works import Works

        views = panel.fit(self, Works.as_labelled(known), True) if self.is_joint else {}
        return {"ridge": self.ridge.fit(known), "views": views}

    def scores(self, state: State, texts: Corpus) -> Matrix:
        from textcode_plugins.attribution.witnesses import panel

        scores = self.ridge.scores(state["ridge"], texts) / state["ridge"]["unit"]
        return panel.joint_scores(scores, panel.testify(state["views"], texts), state["views"])[0]

    def clues(
        self, state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
    ) -> list[list[Clue]]:
        return self.ridge.clues(state["ridge"], texts, pairs, most)
