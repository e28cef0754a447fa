"""Where queries occur in a corpus, and the words beside them."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Line, Matrix, Text, fold_word, lines_between, parallel_map
from textcode_plugins.analyses.concordance.query import Query, is_punctuation

# How many words of a side, or of the match, decide the order of the lines.
SORTING_WORDS = 3
# One piece of the scan may be several items, as `whale's.` is three.
_ITEM = re.compile(r"[^'’‘ʼ´`‛′＇.。．]+|[.。．]")
_PADDING = re.compile(r"^[_*]+|[\s_*]+$")


class Hits(NamedTuple):
    """The occurrences in one text, in order."""

    queries: Matrix
    # From 0 to 1.
    places: Matrix
    # For the first and the last item of each: its piece, and its rank within the piece.
    first: Matrix
    last: Matrix
    # The ids of the words to sort by, nearest first, and -1 where there is none.
    left: Matrix
    match: Matrix
    right: Matrix


class Occurrences:
    def __init__(self, corpus: Corpus, typed: Sequence[str], punctuation: bool) -> None:
        self.corpus, self.punctuation = corpus, punctuation
        self.queries = [Query.parse(each, corpus, punctuation) for each in dict.fromkeys(typed)]
        found = parallel_map(self._find, range(len(corpus)), "Searching")
        # Only for the texts that have any.
        self.hits = {index: hits for index, hits in enumerate(found) if hits is not None}
        self.counts = np.zeros((len(corpus), len(self.queries)), np.int64)
        for index, hits in self.hits.items():
            self.counts[index] = np.bincount(hits.queries, minlength=len(self.queries))

    def lines(self, index: int, margin: int) -> list[Line]:
        text, hits = self.corpus[index], self.hits[index]
        starts, stops = _spans(text, hits.first)
        if not np.array_equal(hits.first, hits.last):
            stops = _spans(text, hits.last)[1]
        return lines_between(text, starts, stops, margin, ellipsis="")

    @cached_property
    def _is_word(self) -> Matrix:
        vocabulary = self.corpus.marks.vocabulary
        return np.array([item.isalpha() or not is_punctuation(item) for item in vocabulary], bool)

    def _find(self, index: int) -> Hits | None:
        stream = self.corpus.marks
        present = stream.tally(index)[0]
        queries = {n: query for n, query in enumerate(self.queries) if query.may_be_in(present)}
        if not queries:
            return None
        ids, pieces = stream.located(index)
        words = np.flatnonzero(self._is_word[ids])

        def located(places: Matrix) -> Matrix:
            return np.column_stack([pieces[places], places - pieces.searchsorted(pieces[places])])

        searched = np.arange(len(ids)) if self.punctuation else words
        found = []
        for number, query in queries.items():
            starts = query.starts(ids[searched])
            for step in query.joined:
                starts = starts[pieces[starts + step] == pieces[starts + step - 1]]
            for step, pattern in query.numbers:
                written = _written(self.corpus[index], located(searched[starts + step]))
                starts = starts[np.array([fnmatchcase(each, pattern) for each in written], bool)]
            starts = _apart(starts, len(query.fits))
            ends = starts + len(query.fits) - 1
            found.append([searched[starts], searched[ends], np.full(len(starts), number)])
        together = np.concatenate(found, axis=1)
        first, last, numbers = together[:, together[0].argsort(kind="stable")]
        if not len(first):
            return None
        padded = np.pad(ids[words], SORTING_WORDS, constant_values=-1)
        start, end = words.searchsorted(first)[:, None], words.searchsorted(last, "right")[:, None]
        steps = np.arange(SORTING_WORDS)
        return Hits(
            numbers,
            (first + 0.5) / len(ids),
            located(first),
            located(last),
            left=padded[SORTING_WORDS + start - 1 - steps],
            match=np.where(start + steps < end, padded[SORTING_WORDS + start + steps], -1),
            right=padded[SORTING_WORDS + end + steps],
        )


def _apart(starts: Matrix, length: int) -> Matrix:
    """Without those that overlap an earlier one: `no no no` holds `no no` once."""
    if (np.diff(starts) >= length).all():
        return starts
    kept: list[int] = []
    for start in starts.tolist():
        if not kept or start >= kept[-1] + length:
            kept.append(start)
    return np.array(kept)


def _written(text: Text, items: Matrix) -> list[str]:
    string = text.document().text
    return [fold_word(string[a:b]) for a, b in zip(*_spans(text, items), strict=True)]


def _spans(text: Text, items: Matrix) -> tuple[list[int], list[int]]:
    """The characters at which items start and stop, given the piece and the rank of each."""
    string, offsets = text.document().text, text.offsets()
    pieces, ranks = items.T
    starts, stops = offsets[pieces].tolist(), offsets[pieces + 1].tolist()
    for number, rank in enumerate(ranks.tolist()):
        start = starts[number]
        written = string[start : stops[number]].rstrip()
        if not (written.isalpha() and written.isascii()):
            skipped, written = _item(written, rank, text.pretokenized)
            starts[number] = start = start + skipped
        stops[number] = start + len(written)
    return starts, stops


def _item(piece: str, rank: int, pretokenized: bool) -> tuple[int, str]:
    """Where in a piece one of its items starts, and how it is written."""
    if pretokenized:
        return 0, piece
    parts = list(_ITEM.finditer(piece)) if piece[:1].isalpha() else []
    start, item = (parts[rank].start(), parts[rank][0]) if rank < len(parts) else (0, piece)
    bare = _PADDING.sub("", item) or item
    return start + item.index(bare), bare
