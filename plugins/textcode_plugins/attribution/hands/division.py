"""Works divided among authors: the hands are found first, and then each is judged as one text."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textcode.plugin import Corpus, Matrix, TextcodeError, Unit, caution, listed
from textcode_plugins.attribution.attributor.trained import TrainedAttributor
from textcode_plugins.attribution.hands.identity import EVEN, identify
from textcode_plugins.attribution.hands.mode import without_mode
from textcode_plugins.attribution.hands.segmentation import Segmentation, segment
from textcode_plugins.attribution.hands.windows import Windows

# The weight that the model with every hand keeps, in case a hand was wrongly ruled out or in.
UNPRUNED_WEIGHT = 0.1


@dataclass(frozen=True)
class Division:
    """One work. Authors are numbered as the attributor's are, and someone else comes last."""

    windows: Windows
    # For each window: its author, and the probability of each.
    authors: Matrix
    probabilities: Matrix

    @property
    def name(self) -> str:
        return self.windows.work.names[0]

    @cached_property
    def firsts(self) -> Matrix:
        """The first window of each stretch."""
        return _firsts(self.authors)

    @property
    def stops(self) -> Matrix:
        return np.append(self.firsts[1:], len(self.windows))

    @cached_property
    def means(self) -> Matrix:
        """The mean probabilities of the words in each stretch."""
        words = self.windows.words[:, None]
        sums = np.add.reduceat(self.probabilities * words, self.firsts)
        means: Matrix = sums / np.add.reduceat(words, self.firsts)
        return means

    @property
    def chances(self) -> Matrix:
        """For each stretch, the chance that a word in it is by its author."""
        chances: Matrix = self.means[range(len(self.firsts)), self.authors[self.firsts]]
        return chances


def divide(
    attributor: TrainedAttributor, texts: Corpus, absent: float, unit: Unit | None
) -> list[Division]:
    texts = texts.read_with(attributor.tokenizer)
    if not (worded := np.flatnonzero(texts.words.lengths).tolist()):
        raise TextcodeError("The texts to divide hold no words", "Give a text with words in it.")
    works = [Windows.of(texts.select([index]), unit) for index in worded]
    whole = [each.work.names[0] for each in works if not each.divisions.names]
    if whole and isinstance(unit, str):
        caution(f"No {unit} were found in {listed(whole)}, so hands may change anywhere.")
    found = [_segmented(attributor, windows, absent) for windows in works]
    hands = [each.posterior.argmax(axis=1) for each in found]
    judgement = attributor.judge(_gathered(works, hands), EVEN if absent else 0)
    divisions, first = [], 0
    for windows, segmentation, own in zip(works, found, hands, strict=True):
        words = np.bincount(own, windows.words)
        named = identify(judgement, slice(first, first + len(words)), words, absent)
        first += len(words)
        divisions.append(_divided(windows, segmentation, *named))
    return divisions


def _segmented(attributor: TrainedAttributor, windows: Windows, absent: float) -> Segmentation:
    numbers = np.arange(len(windows))
    parts = windows.parts(numbers, numbers + 1)
    scores = attributor.scores(parts)[:, : None if absent else len(attributor.authors)]
    if scores.shape[1] < 2:
        raise TextcodeError(
            f"{attributor.authors[0]} is the only known author, so no other hand can be told",
            "Add authors, or give other writers' texts as --background and an --absent above 0. "
            "`textcode breaks` needs no authors.",
        )
    found = segment(windows, without_mode(scores, parts), strangers=absent > 0)
    return found._replace(posterior=found.posterior[:, np.unique(found.posterior.argmax(axis=1))])


def _gathered(works: list[Windows], hands: list[Matrix]) -> Corpus:
    """A text for each hand of each work, of all its stretches."""
    names, strings = [], []
    for windows, own in zip(works, hands, strict=True):
        firsts = _firsts(own)
        stretches = windows.parts(firsts, np.append(firsts[1:], len(own)))
        for hand in range(own.max() + 1):
            parts = stretches.select(np.flatnonzero(own[firsts] == hand).tolist())
            names.append(windows.work.names[0] + f" (hand {hand + 1})" * (len(firsts) > 1))
            strings.append("\n\n".join(part.string() for part in parts))
    texts = Corpus.of(strings, works[0].work.tokenizer)
    return texts.with_texts(replace(t, name=name) for t, name in zip(texts, names, strict=True))


def _divided(windows: Windows, found: Segmentation, authors: Matrix, chances: Matrix) -> Division:
    posterior = found.posterior / found.posterior.sum(axis=1, keepdims=True)
    candidates, others = np.hsplit(found.unpruned, [chances.shape[1] - 1])
    unpruned = np.column_stack([candidates, others.sum(axis=1)])
    probabilities = (1 - UNPRUNED_WEIGHT) * posterior @ chances + UNPRUNED_WEIGHT * unpruned
    return Division(windows, authors[posterior.argmax(axis=1)], probabilities)


def _firsts(values: Matrix) -> Matrix:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.diff(values, prepend=-1))
