"""From a text's counts to its profile."""

from functools import partial

import numpy as np

from textcode.plugin import (
    Corpus,
    FeatureSet,
    Matrix,
    State,
    batches,
    parallel_rounds,
    without_axes,
    z_scores,
)

# A score is capped softly at LIMIT + LIMIT_TOKENS / length. No habit of style is stronger than
# that, but a favourite subject can be. In a short text, one occurrence must still count in full.
LIMIT = 0.01
LIMIT_TOKENS = 300
_PIECES_AT_ONCE, _TEXTS_AT_ONCE = 4_000_000, 512


def as_read(texts: Corpus) -> Corpus:
    """The texts without what only reflects the edition."""
    # The Chinese classics had no punctuation. Editors agree on the pauses, and not on the marks.
    return texts.without(
        ["typography", "pauses"] if texts.tokenizer.name == "chinese" else ["typography"]
    )


def tokens_in(features: FeatureSet, texts: Corpus) -> Matrix:
    stream = texts.marks if features.kinds[0].punctuation else texts.words
    return stream.lengths.astype(np.float32)


def profiles(features: FeatureSet, state: State, texts: Corpus) -> Matrix:
    work = partial(_count_and_score, features, state, texts)
    rows = np.empty((len(texts), len(state["kept"]) + 1), np.float32)
    runs = batches(np.maximum(texts.sizes, _PIECES_AT_ONCE // _TEXTS_AT_ONCE), _PIECES_AT_ONCE)
    # In rounds, so that all the profiles are never held twice.
    done = parallel_rounds(work, runs, 16, "Profiling texts", portable=True)
    for batch, profiled in zip(runs, done, strict=True):
        rows[batch.start : batch.stop] = profiled
    return rows


def _count_and_score(features: FeatureSet, state: State, texts: Corpus, batch: range) -> Matrix:
    some = texts.select(batch)
    return score(state, features.counts(some), tokens_in(features, some))


def score(state: State, counts: Matrix, lengths: Matrix) -> Matrix:
    """Capped z-scores without the directions in which texts vary within themselves."""
    lengths = np.maximum(lengths, 1)[:, None]
    limits = LIMIT + LIMIT_TOKENS / lengths
    scores = z_scores(state, counts.take(state["kept"], axis=1) / lengths)
    scores /= limits
    np.tanh(scores, out=scores)
    scores *= limits
    scores = without_axes(scores, state["directions"])
    return np.column_stack([scores, np.full(len(scores), state["shared"], np.float32)])
