"""The known texts grouped into works, which are what a test holds out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from textcode.plugin import Corpus, Matrix, TextcodeError, caution, listed, overlaps, spaced_spans

FOLDS = 5
# A text with this share of a length's words is tested whole at that length.
NEARLY = 0.7
# Title pages name the author, so a long text's passages keep clear of its ends.
MARGIN = 300
# A text with this much of itself in another is a copy, and is not tested a second time.
COPIED = 0.8
# Background authors are labelled with this, which sorts them after every candidate.
BACKGROUND = "\U0010ffff"
MOST_BACKGROUND_AUTHORS = 200


def labelled(corpus: Corpus) -> Corpus:
    """The texts that have an author and words, which alone can be learnt from."""
    usable = np.array([bool(text.author) for text in corpus]) & (corpus.words.lengths > 0)
    if not usable.any():
        raise TextcodeError(
            f"No text in {listed(corpus.paths) or 'the known corpus'} has an author",
            "Put each author's texts in a folder, name files Author_Title, or give --metadata.",
        )
    if usable.all():
        return corpus
    names = [corpus.names[index] for index in np.flatnonzero(~usable)]
    caution(f"Left out of the known texts, having no author or no words: {listed(names)}.")
    return corpus.select(np.flatnonzero(usable).tolist())


def with_background(known: Corpus, background: Corpus) -> Corpus:
    """Both as one corpus. A background text without an author counts as a writer of its own."""
    candidates, both = set(known.authors), known.joined(background)
    others = [text for text in both.texts[len(known) :] if text.author not in candidates]
    if shared := sorted(candidates.intersection(background.authors)):
        caution(f"The background's texts by {listed(shared)} were left out, as by a candidate.")
    writers = sorted({text.author or text.book for text in others})
    if len(writers) > MOST_BACKGROUND_AUTHORS:
        caution(f"{MOST_BACKGROUND_AUTHORS} of the {len(writers):,} background writers were used.")
    kept = set(evenly(writers, MOST_BACKGROUND_AUTHORS))
    relabelled = [
        replace(text, author=BACKGROUND + writer, book=BACKGROUND + text.book)
        for text in others
        if (writer := text.author or text.book) in kept
    ]
    return labelled(both.with_texts([*both.texts[: len(known)], *relabelled]))


def evenly(items: ArrayLike, most: int) -> Matrix:
    """All the items, or `most` of them at even intervals."""
    every = np.asarray(items)
    some: Matrix = every[np.linspace(0, len(every) - 1, min(len(every), most)).round().astype(int)]
    return some


def author_numbers(known: Corpus) -> Matrix:
    """Each text's place in `known.authors`."""
    numbers = {author: number for number, author in enumerate(known.authors)}
    return np.array([numbers[text.author or ""] for text in known], np.int64)


def group_sums(rows: Matrix, groups: Matrix) -> Matrix:
    """A row for each group, numbered from 0, that adds up its members' rows."""
    order = np.argsort(groups, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    return np.array([rows[each].sum(axis=0) for each in members])


@dataclass(frozen=True)
class Works:
    """For each known text: its author, its work, and whether it only copies another text."""

    known: Corpus
    authors: Matrix
    books: Matrix
    copies: Matrix

    @classmethod
    def as_labelled(cls, known: Corpus) -> Works:
        numbers = {book: number for number, book in enumerate(dict.fromkeys(t.book for t in known))}
        books = np.array([numbers[text.book] for text in known], np.int64)
        return cls(known, author_numbers(known), books, np.zeros(len(known), bool))

    @classmethod
    def of(cls, known: Corpus) -> Works:
        """Parts of one book, and texts that share their wording, count as one work."""
        works, pairs = cls.as_labelled(known), []
        for a, b, of_a, of_b, _ in () if known.is_table else overlaps(known):
            if known[a].book != known[b].book:
                works.books[works.books == works.books[b]] = works.books[a]
                works.copies[b if of_b >= of_a else a] |= max(of_a, of_b) >= COPIED
                pairs.append(f"{known.names[a]} = {known.names[b]}")
        if pairs:
            caution(f"Texts that share their wording count as one book: {listed(pairs, 3)}.")
        return works

    @property
    def written(self) -> list[list[int]]:
        """Each author's works."""
        by_author: dict[int, dict[int, None]] = defaultdict(dict)
        for author, book in zip(self.authors.tolist(), self.books.tolist(), strict=True):
            by_author[author][book] = None
        return [list(by_author[author]) for author in range(len(by_author))]

    def folds(self) -> list[list[int]]:
        """The works that each fold goes without: once each, where the author has several."""
        written = self.written
        count = min(FOLDS, max(map(len, written)))
        folds: list[list[int]] = [[] for _ in range(count)]
        for author, books in enumerate(written):
            # Neighbouring texts tend to share a subject, so they go together.
            for step, share in enumerate(np.array_split(books, count) if len(books) > 1 else []):
                folds[(author + step) % count] += share.tolist()
        return [fold for fold in folds if fold]

    def lengths(self, wanted: Sequence[int]) -> list[int]:
        """Those of these passage lengths that half of the texts, or of the authors, can supply."""
        sizes = self.known.words.lengths
        second = [np.sort(sizes[self.authors == author])[-2:][0] for author in set(self.authors)]
        longest = max(np.median(sizes), np.median(second))
        return [length for length in wanted if NEARLY * length <= longest]

    def spans(self, length: int, most: int, each: int, books: Sequence[int]) -> Matrix:
        """About `most` evenly spaced passages of some works, up to `each` of a text.

        Length 0 is whole texts.
        """
        sizes = self.known.words.lengths
        able = (sizes >= max(1, NEARLY * length)) & ~self.copies & np.isin(self.books, books)
        texts = np.flatnonzero(able)[:: max(1, able.sum() // most)]
        margins = MARGIN * ((sizes[texts] > length + 20 * MARGIN) & (length > 0))
        room = sizes[texts] - 2 * margins
        words = np.minimum(length, room) if length else room
        counts = np.minimum(room // words, min(each, -(-most // max(1, len(texts)))))
        places, starts, stops = spaced_spans(room, counts, words).T
        return np.column_stack([texts[places], starts + margins[places], stops + margins[places]])
