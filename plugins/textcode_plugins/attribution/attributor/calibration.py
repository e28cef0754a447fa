"""From a hearing to probabilities and likelihood ratios, by one small network that is fitted once.

`python -m benchmarks.attribution.calibration` fits it on simulated cases and writes its weights.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.attribution.attributor.hearing import Hearing
from textcode_plugins.attribution.attributor.inputs import inputs

# The share of the simulated texts that were by none of the candidates.
FITTED_ABSENT = 0.33
# Some thousands of trials cannot show that errors are much rarer than this, as a power of ten.
MOST_LOG10_RATIO = 3.5
# No input counts for more than this many standard deviations.
_FURTHEST = 3.5
# Evidence fades in a text shorter than any that was simulated.
_FEWEST_WORDS = 30
# With nobody to compare, a short text cannot reach a verdict, and a long one is not held back.
_WORDS_ALONE, _NO_EVIDENCE = (1500, 10_000), 0.25
# One work, or only short ones, cannot tell a subject from a style, so favourable log odds are
# scaled down. That gives up attributions for fewer wrong ones; it was set on novels and news.
_LEAST_CREDIT, _SHORT_WORKS = 0.66, (600, 1200)
_PAIRS_AT_ONCE = 100_000


class Odds(NamedTuple):
    """A row for each text, and a column for each candidate."""

    # The chance of each if it is one of them, and the log likelihood ratio that it is.
    among: Matrix
    presence: Matrix
    # For each against another writer of such a text.
    log10_ratios: Matrix


@dataclass(frozen=True)
class Calibration:
    """Gives two log odds for an author: against a stranger, and against anyone else."""

    names: Sequence[str]
    means: Matrix
    deviations: Matrix
    # Each layer's last row is its bias. The output reads the hidden units and the inputs.
    hidden: Matrix
    output: Matrix
    # How far an author's prior odds fall with the logarithm of the number of candidates.
    crowding: float

    @staticmethod
    @cache
    def shipped() -> Calibration:
        fit = json.loads(files(__package__).joinpath("calibration.json").read_text("utf-8"))
        arrays = {
            name: np.float32(fit[name]) for name in ("means", "deviations", "hidden", "output")
        }
        return Calibration(**fit | arrays)

    def standardized(self, figures: Matrix) -> Matrix:
        """An input that is missing counts as its mean."""
        scores = ((figures - self.means) / self.deviations).clip(-_FURTHEST, _FURTHEST)
        return np.where(np.isnan(scores), np.float32(0), scores)

    def log_odds(self, figures: Matrix, candidates: Matrix | int) -> Matrix:
        scores = self.standardized(figures)
        units = np.tanh(scores @ self.hidden[:-1] + self.hidden[-1])
        odds: Matrix = np.concatenate([units, scores], axis=-1) @ self.output[:-1] + self.output[-1]
        odds[..., 0] -= self.crowding * self.crowd(figures, candidates)
        return odds

    def crowd(self, figures: Matrix, candidates: Matrix | int) -> Matrix:
        """The logarithm of the number of candidates, who count only if they are true rivals."""
        crowd: Matrix = (1 - figures[..., self.names.index("alone")]) * np.log(candidates)
        return crowd

    def odds(self, hearing: Hearing, candidates: int) -> Odds:
        both = self._both(hearing, candidates)
        if hearing.respelt.any():
            plain = self._both(hearing.of_plain_words(), candidates)
            both = np.where(hearing.respelt[:, None, None], plain, both)
        fitted = np.log((1 - FITTED_ABSENT) / FITTED_ABSENT)
        against_stranger = np.minimum(both[..., 0], both[..., 0] * _credit(hearing)[:candidates])
        presence = np.logaddexp.reduce(against_stranger, axis=1) - fitted
        trust = np.minimum(1, hearing.lengths / _FEWEST_WORDS)[:, None]
        among = _in_order(softmax(trust * against_stranger), hearing.scores[:, :candidates])
        most = np.full(len(trust), MOST_LOG10_RATIO)
        if hearing.scores.shape[1] == 1:
            most = np.interp(hearing.lengths, _WORDS_ALONE, (_NO_EVIDENCE, MOST_LOG10_RATIO))
        presence = (trust[:, 0] * presence).clip(-most * np.log(10), most * np.log(10))
        ratios = trust * both[..., 1] / np.log(10)
        return Odds(among, presence, ratios.clip(-most[:, None], most[:, None]))

    def _both(self, hearing: Hearing, candidates: int) -> Matrix:
        columns, step = input_columns(hearing, self.names), max(1, _PAIRS_AT_ONCE // candidates)
        blocks = (
            np.stack([column[first : first + step, :candidates] for column in columns], axis=-1)
            for first in range(0, len(hearing.scores), step)
        )
        return np.concatenate([self.log_odds(block, candidates) for block in blocks], dtype=float)


def _credit(hearing: Hearing) -> Matrix:
    """The share of favourable odds that each author keeps."""
    ample = np.interp(hearing.words / hearing.works, _SHORT_WORKS, (0, 1)) * (hearing.works > 1)
    credit: Matrix = _LEAST_CREDIT + (1 - _LEAST_CREDIT) * ample
    return credit


def input_columns(hearing: Hearing, names: Sequence[str]) -> list[Matrix]:
    figures, shape = inputs(hearing), hearing.scores.shape
    return [np.broadcast_to(np.float32(figures.get(name, np.nan)), shape) for name in names]


def _in_order(chances: Matrix, scores: Matrix) -> Matrix:
    """Nobody is likelier than one whom the method ranks higher. All share what is taken off."""
    ranking = np.argsort(-scores, axis=1, kind="stable")
    capped = np.minimum.accumulate(np.take_along_axis(chances, ranking, axis=1), axis=1)
    capped += (1 - capped.sum(axis=1, keepdims=True)).clip(0) / chances.shape[1]
    return np.take_along_axis(capped, np.argsort(ranking, axis=1), axis=1)


def softmax(log_odds: Matrix) -> Matrix:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    shares: Matrix = odds / odds.sum(axis=1, keepdims=True)
    return shares


def sigmoid(log_odds: Matrix) -> Matrix:
    chances: Matrix = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances
