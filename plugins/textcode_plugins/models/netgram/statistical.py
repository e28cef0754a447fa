"""The statistical models that the networks are compared with."""

from __future__ import annotations

import numpy as np

from .ngrams import BLANK, Floats, Integers, Ngrams


class Counts:
    """The paper's statistical model: relative frequencies, with no smoothing."""

    def __init__(self, ngrams: Ngrams) -> None:
        self.ngrams = ngrams
        self.parameters = ngrams.categories**ngrams.order
        self.distinct_parameters = len(ngrams.counts)

    def predict(self, contexts: Integers) -> Floats:
        counts = self.ngrams.after(contexts)
        shares: Floats = counts / np.maximum(counts.sum(1, keepdims=True), 1)
        return shares


class KneserNey:
    """Interpolated Kneser-Ney smoothing, with one discount for each order."""

    def __init__(self, ngrams: Ngrams) -> None:
        self.levels = [ngrams]
        while self.levels[0].order > 1:
            self.levels.insert(0, _continuations(self.levels[0]))
        self.discounts = [_discount(level) for level in self.levels]
        self.parameters = ngrams.categories**ngrams.order
        self.distinct_parameters = sum(len(level.counts) for level in self.levels)

    def predict(self, contexts: Integers) -> Floats:
        categories = self.levels[0].categories
        shares: Floats = np.full((len(contexts), categories), 1 / (categories - 1), np.float32)
        shares[:, BLANK] = 0
        for level, discount in zip(self.levels, self.discounts, strict=True):
            counts = level.after(contexts)
            totals = counts.sum(1, keepdims=True)
            kept = np.maximum(counts - discount, 0)
            spread = kept + (totals - kept.sum(1, keepdims=True)) * shares
            shares = np.where(totals > 0, spread / np.maximum(totals, 1), shares)
        return shares


def _continuations(ngrams: Ngrams) -> Ngrams:
    """The next order down, counting each n-gram by the categories seen before it."""
    return Ngrams.tally(ngrams.contexts[ngrams.rows, :-1], ngrams.successors, ngrams.categories)


def _discount(ngrams: Ngrams) -> float:
    once, twice = (max(1, int((ngrams.counts == count).sum())) for count in (1, 2))
    return once / (once + 2 * twice)
