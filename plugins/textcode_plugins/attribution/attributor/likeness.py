"""Whether a text is as like its likeliest author as the known books are like theirs.

A classifier only sets authors against each other. A text from far outside the corpus, such as a
play among novels, can score high for whoever leans furthest its way and yet resemble nobody.
"""

from __future__ import annotations

from itertools import groupby

import numpy as np

from textcode.plugin import Corpus, Matrix, State
from textcode_plugins.attribution.attributor.nearest import sums_by_author
from textcode_plugins.attribution.attributor.trials import Shelf

MOST_WORDS, LEAST_COUNT = 2000, 10
# Each author's counts are smoothed with this many words at the rates of the whole corpus.
SMOOTHING = 30_000
PASSAGES, PASSAGES_OF_TEXT = 300, 6
# The limit lies just past nearly all passages of held-out books. It is drawn in where a book
# is much of its author's text, since the held-out passages then stray further than new ones will.
QUANTILE, BY_SHARE_HELD_OUT, SLACK = 0.98, 0.4, 1.03
_TEXTS_AT_ONCE = 64


def learn(shelf: Shelf, lengths: list[int]) -> State:
    stream = shelf.known.words
    words = stream.most_frequent(int(np.clip(np.sum(stream.totals >= LEAST_COUNT), 1, MOST_WORDS)))
    counts = _with_rest(stream.counts(words), stream.lengths)
    written = sums_by_author(counts, shelf.authors)
    background = SMOOTHING * (written.sum(axis=0) + 1) / (written.sum() + counts.shape[1])

    columns = stream.renumbering(words, missing=len(words))
    spans = [(*span, n) for n in lengths for span in shelf.spans(n, PASSAGES, PASSAGES_OF_TEXT)]
    found: dict[int, list[Matrix]] = {}
    for index, own in groupby(sorted(spans), lambda span: span[0]):
        author = shelf.authors[index]
        book = (shelf.books == shelf.books[index]) & (shelf.authors == author)
        others = written[author] - counts[book].sum(axis=0)
        if others.any():
            ids = columns[stream[index]]
            for _, start, stop, length in own:
                passage = np.bincount(ids[start:stop], minlength=len(others))
                found.setdefault(length, []).append(_divergence(passage, others + background))
    held_out = np.mean([1 / len(books) for books in shelf.written if len(books) > 1] or [0])
    quantile = QUANTILE - BY_SHARE_HELD_OUT * held_out
    limits = [SLACK * float(np.quantile(found[length], quantile)) for length in sorted(found)]
    counted = (written + background).astype(np.float32)
    return {"words": words, "counts": counted, "lengths": sorted(found), "limits": limits}


def unlike(state: State, texts: Corpus, authors: Matrix) -> Matrix:
    """Whether each text's words diverge from its author's by more than the limit."""
    if not state["limits"]:
        return np.zeros(len(texts), bool)
    lengths = texts.words.lengths
    counts = _with_rest(texts.words.counts(state["words"]), lengths)
    limits = np.exp(
        np.interp(
            np.log(lengths), np.log(state["lengths"]), np.log(np.maximum(state["limits"], 1e-9))
        )
    )
    blocks = (slice(n, n + _TEXTS_AT_ONCE) for n in range(0, len(texts), _TEXTS_AT_ONCE))
    divergences = [_divergence(counts[rows], state["counts"][authors[rows]]) for rows in blocks]
    found: Matrix = np.concatenate(divergences) > limits
    return found


def _with_rest(counts: Matrix, lengths: Matrix) -> Matrix:
    return np.column_stack([counts, (lengths - counts.sum(axis=1)).astype(counts.dtype)])


def _divergence(text: Matrix, author: Matrix) -> Matrix:
    """Kullback and Leibler's, between two rows of counts or two matrices of them."""
    ours, theirs = (counts / counts.sum(axis=-1, keepdims=True) for counts in (text, author))
    divergence: Matrix = np.sum(ours * np.log(np.maximum(ours, 1e-12) / theirs), axis=-1)
    return divergence
