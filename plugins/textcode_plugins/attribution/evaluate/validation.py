"""Cross-validation by whole books."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from textcode.plugin import (
    Classifier,
    Corpus,
    Matrix,
    Measure,
    State,
    TextcodeError,
    UsageError,
    cached,
    caution,
    like_with_like,
    listed,
)
from textcode_plugins.attribution.attributor.calibration import softmax
from textcode_plugins.attribution.held_out import HeldOutScores, score_folds
from textcode_plugins.attribution.nearest import as_classifier
from textcode_plugins.attribution.works import Works, labelled

LENGTHS = (250, 500, 1000, 5000)
MOST_PASSAGES, MOST_OF_TEXT = 2000, 10
WHOLE = 0
FEW_BOOKS = 10
# Passages of one book resemble each other, so together they count as at most this many trials.
TRIALS_PER_BOOK = 3
_Z = 1.96


@dataclass(frozen=True)
class Outcome:
    """How one method did on passages of one length."""

    method: str
    words: int
    whole: bool
    trials: HeldOutScores

    @property
    def right(self) -> Matrix:
        right: Matrix = self.trials.guesses == self.trials.authors
        return right

    @property
    def books(self) -> int:
        return len(np.unique(self.trials.books))

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, for as many independent trials as the books amount to."""
        share, count = float(self.right.mean()), len(self.trials)
        variance = np.sum(np.bincount(self.trials.books, self.right - share) ** 2) / count**2
        size = share * (1 - share) / variance if variance > 1e-12 else 0
        pull = _Z**2 / np.clip(size, self.books, count)
        reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
        low, high = np.clip((share + pull / 2 + np.array([-reach, reach])) / (1 + pull), 0, 1)
        return min(float(low), share), max(float(high), share)

    def confidence(self) -> Matrix:
        """The probability of each guess, calibrated on the other folds; NaN if there are none."""
        stated = np.full(len(self.trials), np.nan)
        for fold in np.unique(self.trials.folds):
            own = self.trials.folds == fold
            if len(others := self.trials.where(~own)):
                odds = _inverse_temperature(others) * self.trials.scores[own]
                stated[own] = softmax(odds).max(axis=1)
        return stated


def _inverse_temperature(trials: HeldOutScores) -> float:
    """The factor that makes scores the best log odds among candidates, one of whom is right."""
    centred = trials.scores - trials.scores.mean(axis=1, keepdims=True, dtype=float)
    if not (deviation := centred.std()) > 0:
        return 0.0
    weights = np.minimum(1, TRIALS_PER_BOOK / np.bincount(trials.books)[trials.books])
    # Laplace's rule: a faultless record on few books is no proof of certainty.
    wanted = centred[np.arange(len(trials)), trials.authors] * (1 - 1 / (weights.sum() + 2))
    top, factors = centred.max(axis=1), np.geomspace(0.02, 20, 60) / deviation
    losses = [
        weights @ (np.log(np.exp(f * (centred - top[:, None])).sum(axis=1)) + f * (top - wanted))
        for f in factors
    ]
    return float(factors[np.argmin(losses)])


def cross_validate(
    corpus: Corpus, methods: Sequence[Classifier | Measure], lengths: Sequence[int]
) -> tuple[list[str], list[Outcome]]:
    if not methods:
        raise UsageError("There is no method to test", "Give --method.")

    def build() -> State:
        authors, outcomes = _validate(corpus, methods, lengths)
        return {"authors": authors, "outcomes": list(map(asdict, outcomes))}

    kept = cached(("evaluation", corpus, methods, lengths), build)
    outcomes = [
        Outcome(**{**each, "trials": HeldOutScores(**each["trials"])}) for each in kept["outcomes"]
    ]
    return kept["authors"], outcomes


def _validate(
    corpus: Corpus, methods: Sequence[Classifier | Measure], lengths: Sequence[int]
) -> tuple[list[str], list[Outcome]]:
    works = Works.of(labelled(corpus))
    authors = works.known.authors
    single = [name for name, books in zip(authors, works.written, strict=True) if len(books) < 2]
    if len(authors) < 2:
        raise TextcodeError(
            f"Every text is by {authors[0]}, so there is nobody to tell apart",
            "Add texts by other authors.",
        )
    if len(single) == len(authors):
        raise TextcodeError(
            "No author has a second book to hold out, and parts of one book would test its "
            "subject rather than its style",
            "Add a second work for each author.",
        )
    if single:
        caution(f"Candidates that were not tested, having one book only: {listed(single)}.")

    median = int(np.median(works.known.words.lengths))
    wanted = sorted(set(lengths))
    if not wanted:
        wanted = [length for length in LENGTHS if length < median]
        wanted += [WHOLE] if median <= LENGTHS[-1] else []
    wanted = [WHOLE] if corpus.is_table else wanted
    folds, outcomes = works.folds(), []
    held = [book for fold in folds for book in fold]
    spans = {length: works.spans(length, MOST_PASSAGES, MOST_OF_TEXT, held) for length in wanted}
    # As in `attribute`, an edition must not stand in for an author.
    alike = replace(works, known=like_with_like(works.known))
    for method in dict.fromkeys(methods):
        trials = score_folds(as_classifier(method), alike, spans, folds)[0]
        for length in wanted:
            if len(tested := trials.where(trials.lengths == length)):
                outcomes.append(Outcome(method.name, length or median, length == WHOLE, tested))

    longest = f"The longest text has {works.known.words.lengths.max():,} words."
    if not outcomes:
        raise TextcodeError(
            "No book that can be held out is long enough", f"Give a smaller --length. {longest}"
        )
    if missed := [f"{n:,}" for n in lengths if n not in {each.words for each in outcomes}]:
        caution(f"No held-out book has passages of {listed(missed)} words. {longest}")
    if (books := max(each.books for each in outcomes)) < FEW_BOOKS:
        caution(f"Only {books} books could be tested, so go by the intervals.")
    return authors, outcomes
