"""The classic measures on the frequencies of common words, as stylo computes them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcode.plugin import (
    ChoosesFeatures,
    Corpus,
    FeatureSet,
    Matrix,
    NgramFeatures,
    ProfileMeasure,
    State,
    TextcodeError,
    Trait,
    caution,
    cosine_distances,
    euclidean_distances,
    features_named,
    fit_z_scores,
    manhattan_distances,
    z_scores,
)

# A table lists the commonest words of all its texts, so one may have a z-score past this.
_OWN_WORD = 100


@dataclass(frozen=True)
class Percentages(ChoosesFeatures, ProfileMeasure):
    """Profiles are the percentages of the reference texts' commonest features."""

    @property
    def edition_traits(self) -> tuple[Trait, ...]:
        return self.traits_read

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        features = FeatureSet.fit(self.chosen(words=1000), reference)
        state = {"features": features.state(), "width": features.width}
        return state, 100 * features.frequencies(reference)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        return 100 * self.fitted_features(state["features"]).frequencies(texts)

    def feature_names(self, state: State) -> Sequence[str]:
        return self.fitted_features(state["features"]).names

    def shortened(self, state: State, profiles: Matrix, words: int) -> tuple[State, Matrix] | None:
        features = self.fitted_features(state["features"])
        kept = features.commonest(words)
        if kept is None or not all(isinstance(kind, NgramFeatures) for kind in features.kinds):
            return None
        return state | {"width": int(kept.sum())}, profiles.compress(kept, axis=1)

    def migrated(self, state: State, version: int) -> State:
        words = state.pop("words")
        listed = NgramFeatures.state_of(words, np.arange(len(words))[:, None])
        features = FeatureSet([features_named("words")], [listed])
        return state | {"features": features.state(), "width": len(words)}


class Counts(Percentages):
    """For distances that mean nothing on values below zero."""

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        self.require_counts(f"The {self.name} measure", "cosine-delta")
        return super().fit(reference)


class Delta(Percentages):
    """Profiles are z-scores: each frequency against its variation in the reference texts."""

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        if len(reference) < 2:
            raise TextcodeError(
                f"The {self.name} measure needs at least 2 reference texts for its z-scores",
                "Add texts, cut this one with --split, or use --measure minmax.",
            )
        if len(reference) == 2:
            caution(
                f"From 2 reference texts every z-score is ±0.71, so {self.name} says little. "
                "Add texts, cut them with --split, or use --measure minmax."
            )
        state, percentages = super().fit(reference)
        state |= fit_z_scores(percentages)
        return state, z_scores(state, percentages)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        scores = z_scores(state, super().profiles(state, texts))
        if texts.is_table and scores.max(initial=0) > _OWN_WORD:
            caution(
                "Some texts have words that the rest all but lack, such as a book's own names, "
                "and these outweigh their style. Give --culling 80."
            )
        return scores


class Burrows(Delta):
    """Burrows's Delta: the mean absolute difference between z-scored word frequencies."""

    name = "burrows"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return manhattan_distances(ours, theirs) / int(state["width"])


class CosineDelta(Delta):
    """Cosine Delta: the cosine distance between z-scored word frequencies."""

    name = "cosine-delta"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)


class Eder(Delta):
    """Eder's Delta: absolute differences between z-scores, weighted towards commoner words."""

    name = "eder"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        count = int(state["width"])
        weights = (count - np.arange(1, count + 1, dtype=theirs.dtype) + 2) / count
        return manhattan_distances(ours * weights, theirs * weights)


class Argamon(Delta):
    """Argamon's Delta: the Euclidean distance between z-scores, over the number of words."""

    name = "argamon"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return euclidean_distances(ours, theirs) / int(state["width"])


class MinMax(Counts):
    """Ružička's distance: one minus the sum of the smaller frequencies over that of the larger."""

    name = "minmax"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        # The larger values sum to half of (total + difference), the smaller to half of the gap.
        difference = manhattan_distances(ours, theirs)
        larger = (ours.sum(axis=1)[:, None] + theirs.sum(axis=1) + difference) / 2
        distances: Matrix = difference / np.where(larger > 0, larger, 1)
        return distances


class Simple(Counts):
    """Eder's Simple distance: absolute differences between square roots of frequencies."""

    name = "simple"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        # Resampling can take a rare word's frequency just below zero.
        return manhattan_distances(np.sqrt(ours.clip(0)), np.sqrt(theirs.clip(0)))
