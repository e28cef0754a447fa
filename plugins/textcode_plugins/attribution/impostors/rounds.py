"""The rounds of the impostors test. They are drawn once, so that all texts meet the same."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import (
    Corpus,
    Features,
    FeatureSet,
    Matrix,
    State,
    manhattan_distances,
    parallel_map,
    seed,
)
from textcode_plugins.attribution.works import author_numbers

# Features are drawn in blocks, so that each block's distances serve every round.
BLOCKS = 50
_SAMPLED_PIECES, _PAIRS_AT_ONCE = 2_000_000, 5_000_000


def fit(kinds: Sequence[Features], known: Corpus, rounds: int) -> State:
    features = FeatureSet.fit(kinds, known if known.is_table else known.thinned(_SAMPLED_PIECES))
    authors = author_numbers(known)
    order = np.argsort(authors, kind="stable")
    frequencies = features.frequencies(known)[order]
    # As in Kestemont and colleagues' version, frequencies are in standard deviations.
    scale = 1 / (frequencies.std(axis=0) + frequencies.mean() / 10 + 1e-12)
    chance, blocks = np.random.default_rng(seed()), min(BLOCKS, features.width)
    return {
        "features": features.state(),
        "scale": scale,
        "profiles": (frequencies * scale).astype(np.float32),
        "authors": authors[order],
        "blocks": chance.permutation(features.width) % blocks,
        "drawn_blocks": _halves(chance, rounds, blocks),
        "drawn_texts": _halves(chance, rounds, len(known)),
    }


def _halves(chance: np.random.Generator, rounds: int, size: int) -> Matrix:
    drawn: Matrix = chance.permuted(np.tile(np.arange(size) % 2 == 0, (rounds, 1)), axis=1)
    return drawn


def scores(features: FeatureSet, state: State, texts: Corpus) -> Matrix:
    """The share of rounds that each author wins. Mean similarity breaks ties, by under 0.001."""
    drawn = state["drawn_blocks"].astype(np.float32)
    columns = [np.flatnonzero(state["blocks"] == block) for block in range(drawn.shape[1])]
    theirs = [np.ascontiguousarray(state["profiles"][:, each]) for each in columns]
    starts = np.unique(state["authors"], return_index=True)[1]
    step = max(1, _PAIRS_AT_ONCE // (len(state["authors"]) * max(drawn.shape)))

    def play(first: int) -> Matrix:
        some = texts.select(range(first, min(first + step, len(texts))))
        profiles = (features.frequencies(some) * state["scale"]).astype(np.float32)
        pairs = [(profiles[:, each], known) for each, known in zip(columns, theirs, strict=True)]
        gaps = np.tensordot(drawn, np.array([manhattan_distances(*pair) for pair in pairs]), 1)
        sums = np.tensordot(drawn, np.array([a.sum(1)[:, None] + b.sum(1) for a, b in pairs]), 1)
        # The sum of the minima over that of the maxima, for each round, text and known text.
        similarity = (sums - gaps) / np.maximum(sums + gaps, 1e-30)
        own = np.maximum.reduceat(similarity, starts, axis=2)
        present = np.maximum.reduceat(similarity * state["drawn_texts"][:, None], starts, axis=2)
        second, best = np.moveaxis(np.partition(present, -2, axis=2)[..., -2:, None], 2, 0)
        wins = own > np.where(present == best, second, best)
        shares: Matrix = 0.999 * wins.mean(axis=0) + 0.001 * own.mean(axis=0, dtype=float)
        return shares

    return np.vstack(parallel_map(play, range(0, len(texts), step)))
