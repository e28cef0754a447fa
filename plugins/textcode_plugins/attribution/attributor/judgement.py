"""What an attributor concludes about some texts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Matrix
from textcode_plugins.attribution.attributor.calibration import FITTED_ABSENT, Odds, sigmoid
from textcode_plugins.attribution.attributor.hearing import Hearing


class Reliability(NamedTuple):
    """How often the right author came first on passages of held-out books."""

    words: int
    accuracy: float
    books: int


class Finding(NamedTuple):
    """What was found for the texts that were read in one edition."""

    rows: list[int]
    hearing: Hearing
    odds: Odds
    records: list[Reliability]
    # The candidate whom each Delta, on each number of words, finds nearest.
    opinions: dict[tuple[str, int], Matrix]


@dataclass(frozen=True)
class Judgement:
    """Arrays have a row for each questioned text, and a column for each candidate."""

    texts: Corpus
    notes: list[str | None]
    absent: float
    # From the fullest edition to the barest.
    findings: Sequence[Finding]
    scores: Matrix
    # The chance of each author if it is one of them, and the chance that it is.
    among: Matrix
    present: Matrix
    log10_ratios: Matrix

    @classmethod
    def of(
        cls, texts: Corpus, notes: list[str | None], absent: float, findings: Sequence[Finding]
    ) -> Judgement:
        order = np.argsort([row for each in findings for row in each.rows])
        parts = zip(*((each.hearing.scores, *each.odds) for each in findings), strict=True)
        scores, among, presence, ratios = (np.concatenate(each)[order] for each in parts)
        unread = np.array([note in ("known", "foreign") for note in notes])
        among[unread], presence[unread], ratios[unread] = 1 / among.shape[1], 0, 0
        # A text that gets no verdict is not shown as likely to be by any of them.
        noted = np.array([note is not None for note in notes])
        presence[noted] = np.minimum(presence[noted], 0)
        prior = np.where(noted, max(absent, FITTED_ABSENT), absent)
        with np.errstate(divide="ignore"):
            present = sigmoid(presence + np.log((1 - prior) / prior))
        scores = scores[:, : among.shape[1]]
        return cls(texts, notes, absent, findings, scores, among, present, ratios)

    @property
    def probabilities(self) -> Matrix:
        probabilities: Matrix = self.among * self.present[:, None]
        return probabilities

    @property
    def sound(self) -> Matrix:
        """Whether a verdict other than `uncertain` is allowed."""
        return np.array([note is None for note in self.notes])

    def places(self) -> list[tuple[Finding, int]]:
        """For each text, its finding and its row there."""
        found = {row: (each, n) for each in self.findings for n, row in enumerate(each.rows)}
        return [found[row] for row in range(len(self.texts))]

    def reliabilities(self) -> list[Reliability | None]:
        """For each text, the trials on passages nearest in length, if they apply to it."""
        found: list[Reliability | None] = []
        for (finding, row), note in zip(self.places(), self.notes, strict=True):
            length = int(finding.hearing.lengths[row])
            records = [] if note or finding.hearing.respelt[row] else finding.records
            found.append(
                min(records, key=lambda r: max(r.words / length, length / r.words), default=None)
            )
        return found
