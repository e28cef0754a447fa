"""The classic measures on the frequencies of common words, as stylo computes them."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    Option,
    ProfileMeasure,
    State,
    TextcodeError,
    UsageError,
    caution,
)

Words = Annotated[int, Option("How many of the most frequent words to use.", min=1)]
Culling = Annotated[
    float,
    Option("Use only words found in this percentage of the texts.", 0, 100, metavar="PERCENT"),
]


def culled_share(culling: float) -> float:
    """`--culling` as a share. It is a percentage, as in stylo, so 0.4 is surely a slip."""
    if 0 < culling < 1:
        raise UsageError(
            f"--culling is a percentage, and {culling:g} would cull nothing",
            f"Give {100 * culling:g} for {culling:.0%} of the texts.",
        )
    return culling / 100


@dataclass(frozen=True)
class WordFrequencies(ProfileMeasure):
    """Profiles are the percentages of the reference texts' commonest words."""

    words: Words = 1000
    culling: Culling = 0

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        words = reference.words.most_frequent(self.words, culled_share(self.culling))
        if not words:
            raise TextcodeError(
                f"No word occurs in {self.culling:g}% of the texts", "Lower --culling."
            )
        state = {"words": words}
        return state, WordFrequencies.profiles(self, state, reference)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        return 100 * texts.words.frequencies(state["words"])


@dataclass(frozen=True)
class Delta(WordFrequencies):
    """Profiles are z-scores: each word's frequency against its spread in the reference texts."""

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
        state, frequencies = super().fit(reference)
        deviations = frequencies.std(axis=0, ddof=1)
        # A word that never varies tells nothing apart.
        state["scale"] = 1 / np.where(deviations > 1e-12, deviations, np.inf)
        state["mean"] = frequencies.mean(axis=0)
        return state, (frequencies - state["mean"]) * state["scale"]

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        scores: Matrix = (super().profiles(state, texts) - state["mean"]) * state["scale"]
        return scores


def _manhattan(ours: Matrix, theirs: Matrix) -> Matrix:
    from textcode_plugins.measures.classic.kernels import manhattan

    precision = np.result_type(ours, theirs)
    distances = np.zeros((len(ours), len(theirs)), precision)
    ours, theirs = np.ascontiguousarray(ours, precision), np.ascontiguousarray(theirs, precision)
    manhattan(ours, theirs, distances)
    return distances


def _squares(rows: Matrix) -> Matrix:
    squares: Matrix = np.einsum("ij,ij->i", rows, rows)
    return squares


def cosine_distances(ours: Matrix, theirs: Matrix) -> Matrix:
    """One minus the cosine. A row of zeros is at 1 from every other row, and 0 from its like."""
    our_norms, their_norms = np.sqrt(_squares(ours)), np.sqrt(_squares(theirs))
    norms = np.outer(our_norms, their_norms)
    distances: Matrix = np.clip(1 - ours @ theirs.T / np.where(norms > 0, norms, 1), 0, 2)
    distances[np.ix_(our_norms == 0, their_norms == 0)] = 0
    return distances


@dataclass(frozen=True)
class Burrows(Delta):
    """Burrows's Delta: the mean absolute difference between z-scored word frequencies."""

    name = "burrows"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return _manhattan(ours, theirs) / len(state["words"])


@dataclass(frozen=True)
class CosineDelta(Delta):
    """Cosine Delta: the cosine distance between z-scored word frequencies."""

    name = "cosine-delta"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)


@dataclass(frozen=True)
class Eder(Delta):
    """Eder's Delta: absolute differences between z-scores, weighted towards commoner words."""

    name = "eder"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        count = len(state["words"])
        weights = (count - np.arange(1, count + 1, dtype=theirs.dtype) + 2) / count
        return _manhattan(ours * weights, theirs * weights)


@dataclass(frozen=True)
class Argamon(Delta):
    """Argamon's Delta: the Euclidean distance between z-scores, over the number of words."""

    name = "argamon"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        squares = _squares(ours)[:, None] + _squares(theirs) - 2 * ours @ theirs.T
        distances: Matrix = np.sqrt(squares.clip(0)) / len(state["words"])
        return distances


@dataclass(frozen=True)
class MinMax(WordFrequencies):
    """Ružička's distance: one minus the sum of the smaller frequencies over that of the larger."""

    name = "minmax"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        # The larger values sum to half of (total + difference), the smaller to half of the gap.
        difference = _manhattan(ours, theirs)
        larger = (ours.sum(axis=1)[:, None] + theirs.sum(axis=1) + difference) / 2
        distances: Matrix = difference / np.where(larger > 0, larger, 1)
        return distances


@dataclass(frozen=True)
class Simple(WordFrequencies):
    """Eder's Simple distance: absolute differences between square roots of frequencies."""

    name = "simple"

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        # Resampling can take a rare word's frequency just below zero.
        return _manhattan(np.sqrt(ours.clip(0)), np.sqrt(theirs.clip(0)))
