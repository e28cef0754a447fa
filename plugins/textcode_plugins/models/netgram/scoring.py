"""How well a model predicts a stream: perplexity, and the paper's hit rates."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np

from .ngrams import Floats, Integers, Ngrams

CANDIDATES = 5


class Predictor(Protocol):
    parameters: int
    distinct_parameters: int

    def predict(self, contexts: Integers) -> Floats: ...


class Score(NamedTuple):
    perplexity: float | None  # None when the model gives some word no chance at all
    hit_rates: list[float]  # with 1, 2, ... candidates


def score(model: Predictor, ngrams: Ngrams) -> Score:
    """A category of probability zero is no candidate, and tied candidates share their ranks."""
    surprise, hits = 0.0, np.zeros(CANDIDATES)
    for contexts, counts in ngrams.blocks():
        shares = model.predict(contexts)
        rows, successors = np.nonzero(counts)
        times, given = counts[rows, successors].astype(np.float64), shares[rows, successors]
        with np.errstate(divide="ignore"):
            surprise -= float(times @ np.log(given))
        rivals = shares[rows]
        better, tied = (rivals > given[:, None]).sum(1), (rivals == given[:, None]).sum(1)
        places = np.arange(1, CANDIDATES + 1)[:, None]
        hits += np.clip((places - better) / tied, 0, 1) @ (times * (given > 0))
    words = ngrams.counts.sum()
    perplexity = float(np.exp(surprise / words)) if np.isfinite(surprise) else None
    return Score(perplexity, (hits / words).tolist())
