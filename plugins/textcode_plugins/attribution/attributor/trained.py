"""A trained attributor, and its judgement of questioned texts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from textcode.plugin import (
    Classifier,
    Clue,
    Corpus,
    Matrix,
    Measure,
    Result,
    State,
    Table,
    TextcodeError,
    Trained,
    caution,
    listed,
    parallel_map,
)
from textcode_plugins.attribution.attributor import ABSENT, deltas, likeness, screening
from textcode_plugins.attribution.attributor.calibration import Calibration, sigmoid, softmax
from textcode_plugins.attribution.attributor.nearest import as_classifier
from textcode_plugins.attribution.attributor.trials import checked_scores

SHORTEST = 100
FEW_AUTHORS = 4
# Each batch pays for a pass over the vocabulary, so batches are large.
BATCH_WORDS = 2_000_000
# The notes that withhold a verdict, and the caution for each.
NOTES = {
    "known": "Also among the known texts, where it would only be matched with itself: {}. "
    "Take it out of KNOWN, or use `textcode evaluate`.",
    "foreign": "In another language than the known texts, or garbled, so its style cannot be "
    "judged: {}.",
    "short": f"Too short for a verdict, which needs {SHORTEST} words: {{}}.",
    "unpunctuated": "Without the punctuation that the known texts have, which skews the ranking: "
    "{}. Restore it, or strip it from the known texts too.",
    "unlike": "Less like the first author than the known books are like their own, as happens "
    "with another genre or period: {}.",
    "untested": "Nearest to an author with one known text, whose subject cannot be told from "
    "their style: {}. Add a second work.",
}


@dataclass(frozen=True)
class Judgement:
    """A row for each questioned text, and a column for each author."""

    texts: Corpus
    scores: Matrix
    # The chance of each author if it is one of them, and the chance that it is.
    among: Matrix
    present: Matrix
    # Whether the trials speak for a text. If not, no verdict but `uncertain` is allowed.
    sound: Matrix
    notes: list[str | None]

    @property
    def probabilities(self) -> Matrix:
        probabilities: Matrix = self.among * self.present[:, None]
        return probabilities


class TrainedAttributor(Trained):
    def __init__(self, method: Classifier | Measure, state: State) -> None:
        self.method, self.state = method, state
        self.authors: list[str] = state["authors"]
        self.calibrations = [Calibration(**each) for each in state["calibrations"]]
        self.tested = any(each.books for each in self.calibrations)

    def judge(self, questioned: Corpus, absent: float) -> Judgement:
        """`absent` is the prior chance that a text's author is none of the known."""
        texts = _with_words(questioned.read_with(self.tokenizer))
        self._caution_of_corpus(absent)
        (notes, originals), scores = self._screen(texts), self._scores(texts)
        among, presence = self._log_odds(scores, texts.words.lengths)
        if self.tested:
            favoured = (presence > 0) | (absent < ABSENT)
            self._doubt_favourites(texts, scores.argmax(axis=1), favoured, notes)
        _caution_of_texts(texts.names, notes, originals)
        sound = np.array([self.tested and note is None for note in notes])
        among[[note in ("known", "foreign") for note in notes]] = 0
        prior = np.where(sound, absent, max(absent, ABSENT, 1 / (len(self.authors) + 1)))
        with np.errstate(divide="ignore"):
            present = sigmoid(presence * sound + np.log((1 - prior) / prior))
        among = self._among(among, texts.words.lengths)
        return Judgement(texts, scores, among, present, sound, notes)

    def probabilities(self, texts: Corpus) -> Matrix:
        """The chance of each of `authors` for each text, given that it is one of them."""
        texts = texts.read_with(self.tokenizer)
        chances = np.full((len(texts), len(self.authors)), 1 / len(self.authors))
        if len(worded := np.flatnonzero(texts.words.lengths)):
            texts = texts.select(worded.tolist())
            lengths = texts.words.lengths
            chances[worded] = self._among(self._log_odds(self._scores(texts), lengths)[0], lengths)
        return chances

    def _among(self, log_odds: Matrix, lengths: Matrix) -> Matrix:
        """Chances among the candidates. On few books, a good record may have been luck."""
        if not self.tested:
            return softmax(log_odds)
        grid = np.log([each.length for each in self.calibrations])
        luck = [each.luck(len(self.authors)) for each in self.calibrations]
        chances = self._hedged(softmax(log_odds), np.interp(np.log(lengths), grid, luck)[:, None])
        # Some chance is always left that this text is like none of the trials.
        return self._hedged(chances, 1 / (2 + max(each.trials for each in self.calibrations)))

    def _hedged(self, chances: Matrix, doubt: Matrix | float) -> Matrix:
        hedged: Matrix = (1 - doubt) * chances + doubt / len(self.authors)
        return hedged

    def _log_odds(self, scores: Matrix, lengths: Matrix) -> tuple[Matrix, Matrix]:
        """Blends the calibrations on either side of each length. Below them, evidence dwindles."""
        among, presence = np.zeros(scores.shape), np.zeros(len(scores))
        grid = [each.length for each in self.calibrations]
        for calibration, own in zip(self.calibrations, np.eye(len(grid)), strict=True):
            shares = np.interp(np.log(lengths), np.log(grid), own) * np.minimum(
                1, lengths / grid[0]
            )
            odds, ratio = calibration.log_odds(scores)
            among += shares[:, None] * odds
            presence += shares * ratio
        return among, presence

    def at_length(self, length: float) -> Calibration | None:
        """The trials on passages nearest in length."""
        tested = (each for each in self.calibrations if each.books)
        return min(tested, key=lambda each: abs(np.log(each.length / length)), default=None)

    def _scores(self, texts: Corpus) -> Matrix:
        """A text far longer than any that was tested gets the mean over passages of that length."""
        if not self.calibrations:
            return np.zeros((len(texts), 1))
        lengths = texts.words.lengths
        counts = np.maximum(1, lengths // max(SHORTEST, self.calibrations[-1].length))
        parts = texts
        if counts.max() > 1:
            parts = texts.excerpts(
                (index, *span)
                for index, (length, count) in enumerate(zip(lengths, counts, strict=True))
                for span in pairwise(np.arange(count + 1) * length // count)
            )
        numbers = np.cumsum(np.repeat(lengths // counts, counts)) // BATCH_WORDS
        batches = np.split(np.arange(len(parts)), np.flatnonzero(np.diff(numbers)) + 1)
        classifier, state = as_classifier(self.method), self.state["classifier"]
        work = partial(_score_batch, classifier, state, parts, len(self.authors))
        scores = np.vstack(parallel_map(work, batches, "Scoring", portable=True))
        means: Matrix = np.add.reduceat(scores, np.cumsum(counts) - counts) / counts[:, None]
        return means

    def _screen(self, texts: Corpus) -> tuple[list[str | None], list[str | None]]:
        """What is wrong with each text, if anything, and the known text that it copies."""
        screen = self.state["screen"]
        originals = screening.originals(screen, texts)
        found = {
            "known": np.array([original is not None for original in originals]),
            "foreign": screening.foreign(screen, texts),
            "short": texts.words.lengths < SHORTEST,
            "unpunctuated": screening.unpunctuated(screen, texts),
        }
        notes = [next((key for key in found if found[key][n]), None) for n in range(len(texts))]
        return notes, originals

    def _doubt_favourites(
        self, texts: Corpus, best: Matrix, favoured: Matrix, notes: list[str | None]
    ) -> None:
        """Note the texts that the scores would give to an author on too little ground."""
        found = {
            "unlike": likeness.unlike(self.state["likeness"], texts, best),
            "untested": np.array(self.state["books"])[best] < 2,
        }
        for note, doubtful in found.items():
            for row in np.flatnonzero(doubtful & favoured):
                notes[row] = notes[row] or note

    def _caution_of_corpus(self, absent: float) -> None:
        count = len(self.authors)
        single = [
            a for a, books in zip(self.authors, self.state["books"], strict=True) if books < 2
        ]
        if count == 1:
            caution(
                f"{self.authors[0]} is the only known author, so there is nobody to compare with "
                "and no evidence either way. Add texts by other authors of the same time and genre."
            )
        elif not self.tested:
            caution(
                "Too few authors have a second text to test the method on, so the ranking is a "
                "guess and no verdict is given. Add a second work for each author."
            )
        else:
            if count < FEW_AUTHORS and absent:
                caution(
                    f"With only {count} known authors there is little to show how a stranger would "
                    "score. Add authors, or give --absent 0 if it must be one of these."
                )
            if single:
                caution(
                    f"Known from one text only, so never tested or attributed: {listed(single)}."
                )

    def clues(self, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int) -> list[list[Clue]]:
        own = as_classifier(self.method).clues(self.state["classifier"], texts, pairs, most)
        return deltas.clues(self.state["deltas"], texts, pairs, most) if own is None else own

    def reliability(self) -> Table:
        rows = [(c.length, c.accuracy, c.books, c.strangers) for c in self.calibrations if c.books]
        return Table.of_rows(
            ("words", "accuracy", "books", "strangers"),
            rows,
            title="Passages of held-out known books given to the right author",
            formats={"accuracy": ".1%"},
        )

    def describe(self) -> Result:
        authors = {"author": self.authors, **{key: self.state[key] for key in ("books", "words")}}
        return Result(
            f"This {self.method.name} attributor knows {listed(self.authors, 3)}.",
            {"authors": len(self.authors), "method": self.method.name},
            {"authors": Table(authors, title="Known authors"), "reliability": self.reliability()},
            show=["authors", "reliability"] if self.tested else None,
        )


def _caution_of_texts(
    names: list[str], notes: list[str | None], originals: list[str | None]
) -> None:
    for kind, message in NOTES.items():
        if concerned := [
            name if original in (None, name) else f"{name} (in {original})"
            for name, note, original in zip(names, notes, originals, strict=True)
            if note == kind
        ]:
            caution(message.format(listed(concerned, 3)))


def _score_batch(
    classifier: Classifier, state: State, texts: Corpus, authors: int, batch: Matrix
) -> Matrix:
    scores = classifier.scores(state, texts.select(batch.tolist()))
    return checked_scores(scores, len(batch), authors)


def _with_words(texts: Corpus) -> Corpus:
    lengths = texts.words.lengths
    if not lengths.any():
        raise TextcodeError("The questioned texts hold no words", "Give a text with words in it.")
    if lengths.all():
        return texts
    caution(
        f"No words, so no answer: {listed([texts.names[i] for i in np.flatnonzero(lengths == 0)])}."
    )
    return texts.select(np.flatnonzero(lengths).tolist())
