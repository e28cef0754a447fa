"""Trials on held-out books: the scores that a method gives to texts it has never seen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from textcode.plugin import (
    Classifier,
    Corpus,
    Fold,
    Matrix,
    State,
    TextcodeError,
    caution,
    listed,
    overlaps,
)
from textcode_plugins.attribution.attributor.nearest import author_numbers

FOLDS = 5
# A text with this share of a length's words is tested whole at that length.
NEARLY = 0.7
# Title pages name the author, so a long text's passages keep clear of its ends.
MARGIN = 300
# A text with this much of itself in another is a copy, and is not tested a second time.
COPIED = 0.8


@dataclass(frozen=True)
class Trials:
    """A row for each tested passage."""

    # A column for each author; NaN for those whom the passage's fold had not learnt.
    scores: Matrix
    authors: Matrix
    books: Matrix
    lengths: Matrix
    folds: Matrix
    # The share of the true author's books that the fold had learnt from.
    learnt: Matrix

    def __len__(self) -> int:
        return len(self.authors)

    def where(self, kept: Matrix) -> Trials:
        return Trials(*(getattr(self, field.name)[kept] for field in fields(self)))

    @property
    def present(self) -> Matrix:
        """Whether the true author was among the candidates."""
        present: Matrix = self.learnt > 0
        return present

    @property
    def guesses(self) -> Matrix:
        guesses: Matrix = np.nan_to_num(self.scores, nan=-np.inf).argmax(axis=1)
        return guesses


def labelled(corpus: Corpus) -> Corpus:
    """The texts that have an author and words, which alone can be learnt from.

    Files of one author with the same `book` label, such as chapters, become one book.
    """
    corpus = corpus.with_texts(
        replace(text, book=f"{text.author}: {book}") if (book := text.labels.get("book")) else text
        for text in corpus
    )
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


def checked_scores(scores: Matrix, texts: int, authors: int) -> Matrix:
    """A method's scores, refused if they would turn into false probabilities."""
    scores = np.asarray(scores, float)
    if scores.shape != (texts, authors) or not np.isfinite(scores).all():
        raise TextcodeError(
            "The method did not give a finite score for each text and author",
            "Choose another --method, and tell the author of its plugin.",
        )
    return scores


class Shelf:
    """The known texts as books. Parts of one book, and copies of it, count as one."""

    def __init__(self, known: Corpus) -> None:
        self.known = known
        self.authors = author_numbers(known)
        self.books = np.unique([text.book for text in known], return_inverse=True)[1]
        self.copies = np.zeros(len(known), bool)
        pairs = []
        for a, b, of_a, of_b, _ in overlaps(known):
            if known[a].book != known[b].book:
                self.books[self.books == self.books[b]] = self.books[a]
                self.copies[b if of_b >= of_a else a] |= max(of_a, of_b) >= COPIED
                pairs.append(f"{known.names[a]} = {known.names[b]}")
        if pairs:
            caution(f"Texts that share their wording count as one book: {listed(pairs, 3)}.")
        by_author: dict[int, dict[int, None]] = defaultdict(dict)
        for author, book in zip(self.authors.tolist(), self.books.tolist(), strict=True):
            by_author[author][book] = None
        self.written = [list(by_author[author]) for author in range(len(known.authors))]

    def held_out(self, strangers: bool) -> list[list[int]]:
        """The books that each fold goes without.

        Each book of an author who has several is held out once. With `strangers`, each author is
        also held out whole once, and fewer of the others lose a book in the same fold.
        """
        most = max(map(len, self.written))
        count = FOLDS if strangers else min(FOLDS, most)
        folds: list[list[int]] = [[] for _ in range(count)]
        for author, books in enumerate(self.written):
            turns = [(author + step) % count for step in range(count)]
            if strangers and len(self.written) > 2:
                folds[turns.pop()] += books
            if len(books) > 1:
                # Neighbouring texts tend to share a subject, so they go together.
                for turn, share in zip(turns, np.array_split(books, len(turns)), strict=True):
                    folds[turn] += share.tolist()
        return [fold for fold in folds if fold]

    def lengths(self, wanted: Sequence[int]) -> list[int]:
        """Those of these passage lengths that half of the texts, or of the authors, can supply."""
        sizes = self.known.words.lengths
        second = [np.sort(sizes[self.authors == author])[-2:][0] for author in set(self.authors)]
        longest = max(np.median(sizes), np.median(second))
        return [length for length in wanted if NEARLY * length <= longest]

    def spans(self, length: int, most: int, each: int) -> list[tuple[int, int, int]]:
        """About `most` evenly spaced passages, up to `each` of a text. Length 0 is whole texts."""
        sizes = self.known.words.lengths
        texts = np.flatnonzero((sizes >= max(1, NEARLY * length)) & ~self.copies)
        texts = texts[:: max(1, len(texts) // most)]
        spans = []
        for index, size in zip(texts.tolist(), sizes[texts].tolist(), strict=True):
            margin = MARGIN if length and size > length + 20 * MARGIN else 0
            room = size - 2 * margin
            words = min(length or room, room)
            count = min(room // words, each, -(-most // len(texts)))
            starts = margin + ((np.arange(count) + 0.5) * room / count - words / 2).astype(int)
            spans += [(index, start, start + words) for start in starts.tolist()]
        return spans

    def test(
        self,
        classifier: Classifier,
        spans: dict[int, list[tuple[int, int, int]]],
        held_out: Sequence[Sequence[int]],
    ) -> tuple[Trials, list[State]]:
        """Score the passages of each length in each fold that goes without their book."""
        listing = sorted((*span, length) for length, each in spans.items() for span in each)
        sources, _, _, lengths = np.array(listing, np.int64).reshape(-1, 4).T
        passages = self.known.excerpts(span[:3] for span in listing)
        folds = []
        for withheld in held_out:
            out = np.isin(self.books, withheld)
            if len(np.unique(self.authors[~out])) > 1:
                folds.append(Fold(*(np.flatnonzero(x).tolist() for x in (~out, out[sources]))))
        fitted = classifier.fit_folds(self.known, passages, folds) if folds else []

        tested = np.array([index for fold in folds for index in fold.passages], np.int64)
        numbers = np.repeat(np.arange(len(folds)), [len(fold.passages) for fold in folds])
        authors, books = self.authors[sources[tested]], self.books[sources[tested]]
        scores, learnt = np.full((len(tested), len(self.written)), np.nan), np.zeros(len(tested))
        for number, (fold, (_, scored)) in enumerate(zip(folds, fitted, strict=True)):
            rows, taught = np.flatnonzero(numbers == number), set(self.books[fold.known].tolist())
            columns = np.unique(self.authors[fold.known])
            scores[np.ix_(rows, columns)] = checked_scores(scored, len(rows), len(columns))
            shares = [len(taught.intersection(each)) / len(each) for each in self.written]
            learnt[rows] = np.array(shares)[authors[rows]]
        trials = Trials(scores, authors, books, lengths[tested], numbers, learnt)
        return trials, [state for state, _ in fitted]
