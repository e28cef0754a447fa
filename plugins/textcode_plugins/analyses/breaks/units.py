"""Cuts a work into the units that are compared, and counts its common words in each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby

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
    kind: str  # "chapter", "passage", or with --join "text" or "part"
    numbers: Matrix
    lengths: Matrix
    ids: Matrix
    # Built only where there is a break to place, since most texts have none.
    parts: Callable[[], Corpus]

    @cached_property
    def counted(self) -> tuple[Matrix, Matrix]:
        return count_common_words(self.ids, self.lengths)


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
    ids = work.words[0]
    return _chapters(work, ids) or _passages(work, ids)


def _as_given(parts: Corpus) -> Units:
    ids = list(parts.words)
    lengths = np.array([len(part) for part in ids])
    if parts[0].whole_name != parts[-1].whole_name:
        kind, numbers = "part" if parts[0].number else "text", np.arange(len(parts)) + 1
    else:
        # Passages are of one length, give or take the words of a piece such as "don't".
        kind = "passage" if len(parts) == 1 or np.ptp(lengths[:-1]) <= 4 else "chapter"
        numbers = np.array([part.number for part in parts])
    return Units(kind, numbers, lengths, np.concatenate(ids), lambda: parts)


def _chapters(work: Corpus, ids: Matrix) -> Units | None:
    """The work's chapters, if they are many and even enough."""
    chapters = work[0].chapters() if len(ids) >= ENOUGH_CHAPTERS * SHORTEST_CHAPTER else ()
    if len(chapters) < ENOUGH_CHAPTERS:
        return None
    pieces = work[0].offsets().searchsorted([chapter.offset for chapter in chapters])
    starts = np.append(0, np.cumsum(work.words.widths(0)))[pieces]
    lengths = np.diff(starts, append=len(ids))
    usual = np.median(lengths)
    if usual < SHORTEST_CHAPTER or max(lengths.max(), starts[0]) > OUTSIZE * usual:
        return None
    kept = np.flatnonzero(lengths)
    parts = partial(work.split, "chapters")
    return Units("chapter", kept + 1, lengths[kept], ids[starts[0] :], parts)


def _passages(work: Corpus, ids: Matrix) -> Units:
    size = next(size for least, size in PASSAGE_SIZES.items() if len(ids) >= least)
    numbers = np.arange(max(1, (len(ids) + size // 2) // size)) + 1
    lengths = np.diff((numbers - 1) * size, append=len(ids))
    return Units("passage", numbers, lengths, ids, partial(work.passages, size))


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
