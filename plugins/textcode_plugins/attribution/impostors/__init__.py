"""The `impostors` classifier."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    ChoosesFeatures,
    Classifier,
    Corpus,
    Matrix,
    Option,
    State,
    features_named,
)


@dataclass(frozen=True)
class Impostors(ChoosesFeatures, Classifier):
    """Koppel and Winter's test: how often an author stays nearer than all the other writers.

    Each round draws half of the features and half of the impostors, who are the other known and
    background texts, and compares by min-max similarity.
    """

    name = "impostors"

    rounds: Annotated[int, Option("How many times to draw features and impostors.", 1, 10_000)] = (
        100
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_counts("impostors", "--method grammar")

    def fit(self, known: Corpus) -> State:
        from textcode_plugins.attribution.impostors.rounds import fit

        return fit(self.chosen(features_named("characters"), words=5000), known, self.rounds)

    def scores(self, state: State, texts: Corpus) -> Matrix:
        from textcode_plugins.attribution.impostors.rounds import scores

        return scores(self.fitted_features(state["features"]), state, texts)
