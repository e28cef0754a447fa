"""Style as the ways in which a text departs from the sequences that the reference texts share.

For each common n-gram, a text's profile has how often its last symbol came after the others, less
how often NETgram predicted it there.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from textcode.plugin import (
    Corpus,
    Features,
    FeatureSet,
    Matrix,
    NgramFeatures,
    State,
    principal_axes,
    seed,
    spaced_spans,
)

from .brief_training import shape_of, train_briefly
from .categories import Categories
from .ngrams import contexts_of

# No rate is taken as steadier between texts than chance makes it in texts of this length.
STEADY_WORDS = 200_000
# Chosen on the English novels.
SECTIONS, SECTION_WORDS, SHORTEST_SECTION, AXES = 600, 5000, 500, 64
_CELLS_AT_ONCE = 1 << 22


def predictions(kind: Features, fitted: State, texts: Corpus, updates: int | None) -> State | None:
    """NETgram's probability for the last symbol of each n-gram, if the features are sequences."""
    if not isinstance(kind, NgramFeatures) or kind.order == 1 or not kind.width(fitted):
        return None
    symbols, grams = len(fitted["alphabet"]), fitted["grams"] + 1
    stream = Categories(kind.ngrams(fitted, texts), np.arange(symbols)).sample()
    examples = contexts_of(np.roll(stream, 1), kind.order)
    network = train_briefly(shape_of(symbols, kind.order), *examples, updates)
    predicted = [
        network.predict(some[:, -2::-1])[np.arange(len(some)), some[:, -1]]
        for some in np.array_split(grams, len(grams) * symbols // _CELLS_AT_ONCE + 1)
    ]
    contexts, rows = np.unique(grams[:, :-1], axis=0, return_inverse=True)
    return {"contexts": contexts, "rows": rows, "predicted": np.concatenate(predicted)}


def departures(
    features: FeatureSet, expected: list[State | None], texts: Corpus
) -> tuple[Matrix, Matrix]:
    """Each text's rates less those predicted, and each feature's rate in all the texts."""
    blocks, usual = [], []
    for kind, fitted, table, own in zip(
        features.kinds, features.states, features.tables(texts), expected, strict=True
    ):
        counts = table.dense().astype(np.float32, copy=False)
        usual.append(abs(counts).sum(axis=0) / max(table.lengths.sum(), 1))
        if own and isinstance(kind, NgramFeatures):
            ngrams = kind.ngrams(fitted, texts)
            chances = replace(ngrams, order=ngrams.order - 1).count(own["contexts"]).dense()
            counts -= chances.take(own["rows"], axis=1) * own["predicted"]
        counts /= np.maximum(table.lengths, 1)[:, None]
        blocks.append(counts)
    return np.hstack(blocks), np.concatenate(usual)


def standards(rows: Matrix, rates: Matrix) -> State:
    """Midway between Pearson's residual and a z-score: a few texts give only a rough deviation."""
    deviations = (rates * (rows.var(axis=0) + rates / STEADY_WORDS)) ** 0.25
    scale = 1 / np.where(deviations > 0, deviations, np.inf)
    return {"mean": rows.mean(axis=0), "scale": scale.astype(np.float32)}


def within_text_axes(features: FeatureSet, state: State, texts: Corpus, rows: Matrix) -> Matrix:
    """The main ways in which sections differ from their own texts, as dialogue does from story."""
    counts = np.minimum(texts.sizes // SHORTEST_SECTION, max(2, SECTIONS // len(texts)))
    spans = spaced_spans(texts.sizes, counts * (counts > 1), SECTION_WORDS)
    spans = spans[:: max(1, len(spans) // SECTIONS)]
    sections, _ = departures(features, state["expected"], texts.parts(spans))
    sections -= rows[spans[:, 0]]
    sections *= state["scale"]
    return principal_axes(sections, min(AXES, len(spans) // 8, features.width // 20), seed())
