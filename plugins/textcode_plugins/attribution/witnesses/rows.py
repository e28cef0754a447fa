"""The known texts cut into rows, from which every view learns."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textcode.plugin import Corpus, Matrix, spaced_spans
from textcode_plugins.attribution.works import Works, evenly, group_sums

# These bound the cost. Each is shared out among the authors.
MOST_TEXTS, WANTED_ROWS, MOST_PIECES = 600, 400, 3_000_000
LEAST_TEXTS, ROW_PIECES, MOST_ROWS_OF_TEXT = 3, 1200, 40
# Features are chosen on passages of equal length, about this many of them.
SAMPLED_PASSAGES, PASSAGE_PIECES = 400, 600


@dataclass(frozen=True)
class Rows:
    """An even number of rows of each text, in the order of their authors and works."""

    texts: Corpus
    # For each row: its words, its work, and which half of a work it is in. Both count from 0.
    words: Matrix
    works: Matrix
    halves: Matrix
    # For each work.
    authors: Matrix

    @classmethod
    def of(cls, works: Works) -> Rows:
        count, sizes = len(works.known.authors), works.known.sizes
        chosen, wanted = [], []
        for author in range(count):
            own = np.flatnonzero(works.authors == author)
            own = own if works.copies[own].all() else own[~works.copies[own]]
            own = evenly(own, max(LEAST_TEXTS, MOST_TEXTS // count))
            chosen.append(own[np.argsort(works.books[own], kind="stable")])
            wanted += [WANTED_ROWS // (count * len(own))] * len(own)
        texts = np.concatenate(chosen)
        counts = np.minimum(sizes[texts] // ROW_PIECES, wanted).clip(2, MOST_ROWS_OF_TEXT) // 2 * 2
        spans = spaced_spans(sizes[texts], counts, _longest_row(sizes[texts], counts))
        sources = spans[:, 0] = texts[spans[:, 0]]
        authors, books = works.authors[sources], works.books[sources]
        starts = np.append(True, (np.diff(authors) != 0) | (np.diff(books) != 0))
        numbers, firsts = np.cumsum(starts) - 1, np.flatnonzero(starts)
        is_late = 2 * (np.arange(len(numbers)) - firsts[numbers]) >= np.bincount(numbers)[numbers]
        parts = works.known.parts(spans)
        words = np.maximum(parts.words.lengths, 1).astype(np.float32)
        return cls(parts, words, numbers, 2 * numbers + is_late, authors[firsts])

    def means(self, rows: Matrix, groups: Matrix) -> Matrix:
        """The mean of each group of rows, in which a row counts by its words."""
        return weighted_means(rows, groups, self.words)

    def sample(self) -> Corpus:
        """Passages on which to choose features, so that no author's many short texts rule."""
        authors = self.authors[self.works]
        shares = np.sqrt(np.bincount(authors, self.words))
        sizes, spans = self.texts.sizes, []
        for author, share in enumerate(shares / shares.sum()):
            wanted, own = max(2, round(share * SAMPLED_PASSAGES)), np.flatnonzero(authors == author)
            own = evenly(own, wanted)
            counts = np.clip(sizes[own] // PASSAGE_PIECES, 1, -(-wanted // len(own)))
            spans.append(spaced_spans(sizes[own], counts, PASSAGE_PIECES))
            spans[-1][:, 0] = own[spans[-1][:, 0]]
        return self.texts.parts(np.vstack(spans))


def weighted_means(rows: Matrix, groups: Matrix, weights: Matrix) -> Matrix:
    shares = (weights / np.bincount(groups, weights)[groups]).astype(np.float32)
    return group_sums(rows * shares[:, None], groups)


def _longest_row(sizes: Matrix, counts: Matrix) -> int:
    longest = int(sizes.max())
    while np.minimum(sizes, counts * longest).sum() > MOST_PIECES:
        longest = longest * 9 // 10
    return longest
