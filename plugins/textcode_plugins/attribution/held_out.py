"""The scores that a method gives to passages of works that it has not learnt."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np

from textcode.plugin import Classifier, Fold, Matrix, State, TextcodeError
from textcode_plugins.attribution.works import Works


@dataclass(frozen=True)
class HeldOutScores:
    """A row for each tested passage."""

    # A column for each author.
    scores: Matrix
    authors: Matrix
    books: Matrix
    lengths: Matrix
    folds: Matrix

    def __len__(self) -> int:
        return len(self.authors)

    def where(self, kept: Matrix) -> HeldOutScores:
        return HeldOutScores(*(getattr(self, field.name)[kept] for field in fields(self)))

    @property
    def guesses(self) -> Matrix:
        guesses: Matrix = self.scores.argmax(axis=1)
        return guesses


def checked_scores(scores: Matrix, texts: int, authors: int) -> Matrix:
    """A method's scores, refused if they would turn into false probabilities."""
    scores = np.asarray(scores, float)
    if scores.shape != (texts, authors) or not np.isfinite(scores).all():
        raise TextcodeError(
            "The method did not give a finite score for each text and author",
            "Choose another --method, and tell the author of its plugin.",
        )
    return scores


def score_folds(
    classifier: Classifier,
    works: Works,
    spans: Mapping[int, Matrix],
    withheld: Sequence[Sequence[int]],
) -> tuple[HeldOutScores, list[State]]:
    """Score the passages of each length in the fold that goes without their work.

    Gives each fold's state too. A fold keeps a work of every author.
    """
    listing = np.vstack([np.empty((0, 3), np.int64), *spans.values()])
    lengths = np.repeat(np.array(list(spans), np.int64), list(map(len, spans.values())))
    order = np.argsort(listing[:, 0], kind="stable")
    sources, lengths, known = listing[order, 0], lengths[order], works.known
    passages = known.select(sources.tolist()) if known.is_table else known.excerpts(listing[order])
    folds = []
    for books in withheld:
        out = np.isin(works.books, books)
        # A work that two authors share may be all that one of them has.
        out &= np.isin(works.authors, works.authors[~out])
        folds.append(Fold(*(np.flatnonzero(each).tolist() for each in (~out, out[sources]))))
    fitted = classifier.fit_folds(known, passages, folds)
    scores = [
        checked_scores(scored, len(fold.passages), len(known.authors))
        for fold, (_, scored) in zip(folds, fitted, strict=True)
    ]
    tested = np.array([index for fold in folds for index in fold.passages], np.int64)
    numbers = np.repeat(np.arange(len(folds)), [len(fold.passages) for fold in folds])
    held_out = HeldOutScores(
        np.vstack(scores).astype(np.float32),
        *(works.authors[sources[tested]], works.books[sources[tested]], lengths[tested], numbers),
    )
    return held_out, [state for state, _ in fitted]
