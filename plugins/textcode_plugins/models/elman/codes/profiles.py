"""From a text's counts to its profile."""

from functools import partial
from pathlib import Path

import numpy as np

from textcode.plugin import Corpus, Matrix, State, TextcodeError, parallel_rounds

from .features import Features
from .reading import Reader, SavedCodes

# A score is capped softly at LIMIT + LIMIT_TOKENS / length. No habit of style is stronger than
# that, but a favourite subject can be. In a short text, one occurrence must still count in full.
LIMIT = 0.01
LIMIT_TOKENS = 300
_PIECES_AT_ONCE = 1_000_000
_TEXTS_AT_ONCE = 256


def profiles(state: State, texts: Corpus, model: Path | None) -> Matrix:
    saved = SavedCodes.load(model) if model else None
    if saved and not np.array_equal(saved.codes, state["features"]["codes"]):
        raise TextcodeError(f"{model} has changed since it was used for training", "Train again.")
    reader = Reader(texts, state["words"], state["punctuation"], saved)
    work = partial(_count_and_score, state, Features(**state["features"]), reader)
    rows, batches = np.empty((len(texts), len(state["kept"]) + 1), np.float32), batched(texts)
    # In rounds, so that all the profiles are never held twice.
    done = parallel_rounds(work, batches, 32, "Profiling texts", portable=True)
    for batch, profiled in zip(batches, done, strict=True):
        rows[batch.start : batch.stop] = profiled
    return rows


def batched(texts: Corpus) -> list[range]:
    """Runs of texts that are each worth one task."""
    batches, first, pieces = [], 0, 0
    for after, text in enumerate(texts, 1):
        pieces += text.stop - text.start
        if pieces >= _PIECES_AT_ONCE or after - first == _TEXTS_AT_ONCE or after == len(texts):
            batches.append(range(first, after))
            first, pieces = after, 0
    return batches


def _count_and_score(state: State, features: Features, reader: Reader, batch: range) -> Matrix:
    counts, lengths = np.empty((len(batch), features.width), np.float32), np.empty(len(batch))
    for row, reading in enumerate(reader.read(batch)):
        features.count(reading, counts[row : row + 1])
        lengths[row] = len(reading.words)
    return score(state, counts, lengths)


def score(state: State, counts: Matrix, lengths: Matrix) -> Matrix:
    """Capped z-scores without the directions in which texts vary within themselves."""
    lengths = np.maximum(lengths, 1).astype(np.float32)[:, None]
    limits = LIMIT + LIMIT_TOKENS / lengths
    scores = counts.take(state["kept"], axis=1) / lengths
    scores -= state["mean"]
    scores *= state["scale"] / limits
    np.tanh(scores, out=scores)
    scores *= limits
    scores -= scores @ state["directions"].T @ state["directions"]
    return np.column_stack([scores, np.full(len(scores), state["shared"], np.float32)])
