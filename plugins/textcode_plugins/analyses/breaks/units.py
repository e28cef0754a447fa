"""Cuts a work into the units that are compared, and counts the features in each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from textcode.plugin import Corpus, Features, FeatureSet, Matrix

ENOUGH_CHAPTERS = 40
# A chapter this many times the usual length hides headings that were not found.
OUTSIZE = 5
# The least length of a text for each size of passage, which keeps most to 40-250 passages.
PASSAGE_SIZES = {500_000: 5000, 250_000: 2000, 40_000: 1000, 20_000: 500, 0: 250}
SHORTEST_CHAPTER = 250
SHORTEST_UNIT = 100


@dataclass(frozen=True)
class Units:
    kind: str  # "chapter", "passage", or with --join "text" or "part"
    numbers: Matrix
    parts: Corpus

    @property
    def lengths(self) -> Matrix:
        return self.parts.words.lengths


@dataclass(frozen=True)
class Counted:
    """A work's commonest features, and how much of each its units have."""

    features: FeatureSet
    counts: Matrix
    # Which columns are counts of occurrences, and not signed values.
    is_count: Matrix

    @classmethod
    def of(cls, kinds: Sequence[Features], units: Units) -> "Counted":
        features = FeatureSet(kinds, [kind.fit(units.parts) for kind in kinds])
        is_count = np.array([kind.counted for kind in kinds])[features.families]
        return cls(features, features.counts(units.parts), is_count)


def works(corpus: Corpus, join: bool) -> list[tuple[str, Corpus]]:
    """Each work's name, and the work whole or in the parts that `--split` or `--join` gives it."""
    documents = groupby(corpus, lambda text: (text.origin, text.position))
    apart = [corpus.with_texts(texts) for _, texts in documents]
    if join and len(apart) > 1:
        # Numbers are padded so that letter9 comes before letter10.
        parts = sorted(
            corpus, key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(20), text.whole_name)
        )
        return [(" + ".join(corpus.paths), corpus.with_texts(parts))]
    return [(work[0].whole_name, work) for work in apart]


def cut(work: Corpus) -> Units:
    if len(work) > 1 or work[0].number is not None:
        return _as_given(work)
    words = int(work.words.lengths[0])
    if chapters := _chapters(work, words):
        return chapters
    parts = work.passages(next(size for least, size in PASSAGE_SIZES.items() if words >= least))
    return Units("passage", np.arange(len(parts)) + 1, parts)


def _as_given(parts: Corpus) -> Units:
    lengths = parts.words.lengths
    if parts[0].whole_name != parts[-1].whole_name:
        kind, numbers = "part" if parts[0].number else "text", np.arange(len(parts)) + 1
    else:
        # Passages are of one length, give or take the words of a piece such as "don't".
        kind = "passage" if len(parts) == 1 or np.ptp(lengths[:-1]) <= 4 else "chapter"
        numbers = np.array([part.number for part in parts])
    return Units(kind, numbers, parts)


def _chapters(work: Corpus, words: int) -> Units | None:
    """The work's chapters, if they are many and even enough."""
    if words < ENOUGH_CHAPTERS * SHORTEST_CHAPTER or len(work[0].chapters()) < ENOUGH_CHAPTERS:
        return None
    parts = work.chapters()
    lengths = parts.words.lengths
    usual = np.median(lengths)
    if usual < SHORTEST_CHAPTER or max(lengths.max(), words - lengths.sum()) > OUTSIZE * usual:
        return None
    kept = np.flatnonzero(lengths)
    return Units("chapter", kept + 1, parts if lengths.all() else parts.select(kept.tolist()))
