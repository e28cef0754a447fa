"""Cuts a work into the units that are compared, and counts its common words in each."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from textcode.plugin import Corpus, Matrix

WORDS = 1000
LEAST_OCCURRENCES = 3
ENOUGH_CHAPTERS = 40
# A chapter this many times the usual length hides headings that were not found.
OUTSIZE = 5
# The least length of a text for each size of passage, which keeps most to 40-250 passages.
PASSAGE_SIZES = {500_000: 5000, 250_000: 2000, 40_000: 1000, 20_000: 500, 0: 250}
SHORTEST_CHAPTER = 250
SHORTEST_UNIT = 100


@dataclass(frozen=True)
class Units:
    kind: str  # "chapter", "passage" or "text"
    parts: Corpus
    lengths: Matrix
    words: Matrix  # ids, one for each column of `counts`
    counts: Matrix

    @classmethod
    def of(cls, kind: str, parts: Corpus) -> Self:
        ids = list(parts.words)
        lengths = np.array([len(part) for part in ids])
        words, counts = count_common_words(np.concatenate(ids), lengths)
        return cls(kind, parts, lengths, words, counts)


def works(corpus: Corpus) -> list[Corpus]:
    """Each document, whole or in the parts that `--split` made of it."""
    documents = groupby(corpus, lambda text: (text.origin, text.position))
    return [corpus.with_texts(texts) for _, texts in documents]


def joined(corpus: Corpus) -> Units:
    """All the texts as the units of one work, with `letter9` before `letter10`."""
    parts = sorted(corpus, key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(20), text.book))
    return Units.of("text" if corpus[0].number is None else "part", corpus.with_texts(parts))


def cut(work: Corpus) -> Units:
    if work[0].number is not None:
        units = Units.of("chapter", work)
        # Passages are of one length, give or take the two words of a piece such as "don't".
        if len(work) == 1 or np.ptp(units.lengths[:-1]) <= 4:
            return Units("passage", work, units.lengths, units.words, units.counts)
        return units
    length = int(work.words.lengths[0])
    if length >= ENOUGH_CHAPTERS * SHORTEST_CHAPTER and len(work[0].chapters()) >= ENOUGH_CHAPTERS:
        chapters = Units.of("chapter", work.split("chapters"))
        usual = np.median(chapters.lengths)
        longest = max(chapters.lengths.max(), length - chapters.lengths.sum())
        if usual >= SHORTEST_CHAPTER and longest <= OUTSIZE * usual:
            return chapters
    size = next(size for least, size in PASSAGE_SIZES.items() if length >= least)
    return Units.of("passage", work.passages(size))


def count_common_words(ids: Matrix, lengths: Matrix) -> tuple[Matrix, Matrix]:
    """The commonest words of a text, and their counts in consecutive units of these lengths."""
    totals = np.bincount(ids)
    ranked = np.sort(totals[totals > 0])
    # Every word tied for the last place is kept, so that nothing depends on the order of the ids.
    least = max(LEAST_OCCURRENCES, ranked[-WORDS] if len(ranked) > WORDS else 0)
    words = np.flatnonzero(totals >= least)
    width = len(words) + 1
    columns = np.full(len(totals), len(words))
    columns[words] = np.arange(len(words))
    cells = np.repeat(np.arange(len(lengths)) * width, lengths) + columns[ids]
    return words, np.bincount(cells, minlength=len(lengths) * width).reshape(-1, width)[:, :-1]
