"""The `netgram` measure. The work is in `departures`, imported on first use."""

from collections.abc import Sequence
from dataclasses import dataclass

from textcode.plugin import (
    ChoosesFeatures,
    Corpus,
    FeatureSet,
    Matrix,
    ProfileMeasure,
    State,
    TextcodeError,
    caution,
    cosine_distances,
    without_axes,
    z_scores,
)

from .classes import Classes, suited_classes
from .settings import ClassCount, Updates

# Of each length; chosen on the English novels.
SEQUENCES, LEAST_COUNT = 8000, 3


@dataclass(frozen=True)
class Departures(ChoosesFeatures, ProfileMeasure):
    """Cosine distance on how each text's sequences of word classes depart from NETgram's
    predictions."""

    name = "netgram"
    edition_traits = ("accents", "capitals", "punctuation")

    classes: ClassCount = None
    updates: Updates = None

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        from .departures import departures, predictions, standards, within_text_axes

        _require_several(reference)
        count = self.classes or suited_classes(reference)
        usual = [Classes(count, ngram=order, min_count=LEAST_COUNT) for order in (2, 3)]
        kinds = self.chosen(*usual, words=SEQUENCES, punctuation=True, classes=self.classes)
        if self.keeps_own_features:
            usual[0].learn(reference)  # once, so that each length finds the classes in the cache
        features = FeatureSet.fit(kinds, reference)
        expected = [
            predictions(kind, fitted, reference, self.updates)
            for kind, fitted in zip(features.kinds, features.states, strict=True)
        ]
        rows, rates = departures(features, expected, reference)
        state = {"features": features.state(), "expected": expected, **standards(rows, rates)}
        state["axes"] = within_text_axes(features, state, reference, rows)
        return state, without_axes(z_scores(state, rows), state["axes"])

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        from .departures import departures
        from .format_1 import departures as former

        if "sequences" in state:
            return z_scores(state, former(state, texts))
        features = self.fitted_features(state["features"])
        rows, _ = departures(features, state["expected"], texts)
        return without_axes(z_scores(state, rows), state["axes"])

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)

    def feature_names(self, state: State) -> Sequence[str] | None:
        return None if "sequences" in state else self.fitted_features(state["features"]).names

    def migrated(self, state: State, version: int) -> State:
        return state | {"scale": 1 / state["scale"]}


def _require_several(reference: Corpus) -> None:
    if len(reference) < 2:
        raise TextcodeError(
            "The netgram measure needs at least 2 reference texts to see how they differ",
            "Add texts, or cut this one with --split.",
        )
    if len(reference) == 2:
        caution(
            "Two reference texts depart from their mean in opposite ways, so netgram says little "
            "about their distance. Add texts, or cut them with --split."
        )
