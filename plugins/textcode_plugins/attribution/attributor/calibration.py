"""From a method's scores to probabilities, by what the same scores meant in held-out trials.

Two questions are kept apart: which candidate it is if it is any of them, and whether it is any.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.attribution.attributor.trials import FOLDS, Trials

# Passages of one book resemble each other, so together they count as at most this many trials.
TRIALS_PER_BOOK = 3
# In a trial the true author is short of a book. An author's lead over the others grows as the
# square root of the text that was learnt, and the trial's scores are raised to make up for it.
HANDICAP = 0.5
# Fewer held-out books than this say nothing that can be trusted.
LEAST_BOOKS = 3
_PENALTY = 1
_SHARPNESS = np.geomspace(0.02, 20, 60)


@dataclass(frozen=True)
class Calibration:
    """What scores mean for passages of one length."""

    length: int
    # Scores times this are log odds among the candidates.
    sharpness: float
    # How many books were held out and tested, as how many independent trials, and how well.
    books: int = 0
    trials: float = 0
    accuracy: float | None = None
    # How many authors were held out whole.
    strangers: int = 0
    # These, on `_standing` and a constant, give the log likelihood ratio for "one of them".
    presence: Sequence[float] = (0, 0, 0, 0)

    @classmethod
    def fit(cls, trials: Trials, length: int) -> Calibration:
        inside, outside = trials.where(trials.present), trials.where(~trials.present)
        books = len(np.unique(inside.books))
        if books < LEAST_BOOKS:
            # With no true author ever tested, assume one who leads by just a stranger's spread.
            spread = np.nanstd(_centred(outside.scores)) if len(outside) else 0
            return cls(length, float(1 / spread) if spread > 0 else 0.0)
        scores, weights = _without_handicap(inside), _weights(inside)
        strangers = len(np.unique(outside.authors))
        return cls(
            length,
            sharpness(scores, inside),
            books,
            float(weights.sum()),
            float(np.mean(inside.guesses == inside.authors)),
            strangers,
            _presence(scores, inside, outside) if strangers else cls.presence,
        )

    def luck(self, authors: int) -> float:
        """The chance that the method only guesses, from even odds and its record on these books."""
        if self.accuracy is None:
            return 0.0
        # Among three or more authors, a fold also goes without its share of them.
        guessing = 1 / (authors * (1 - 1 / FOLDS) if authors > 2 else authors)
        skills = np.linspace(guessing, 1, 200, endpoint=False)
        fits = self.books * (
            self.accuracy * np.log(skills) + (1 - self.accuracy) * np.log1p(-skills)
        )
        likelihoods = np.exp(fits - fits.max())
        return float(likelihoods[0] / (likelihoods[0] + likelihoods.mean()))

    def log_odds(self, scores: Matrix) -> tuple[Matrix, Matrix]:
        """Log odds among the candidates, and the log likelihood ratio that it is one of them."""
        presence = _standing(scores) @ self.presence[:-1] + self.presence[-1]
        # Having tested n authors, one cannot show that errors are much rarer than one in n.
        least, most = np.log(np.maximum(1, [min(self.books, 2 * self.strangers), self.strangers]))
        return self.sharpness * _centred(scores), np.clip(presence, -least, most)


def softmax(log_odds: Matrix) -> Matrix:
    """Each row as shares of one. NaN gets none."""
    odds = np.nan_to_num(np.exp(log_odds - np.nanmax(log_odds, axis=1, keepdims=True)))
    shares: Matrix = odds / odds.sum(axis=1, keepdims=True)
    return shares


def sharpness(scores: Matrix, trials: Trials) -> float:
    """The factor that makes scores the best log odds among candidates, one of whom is right."""
    centred = _centred(scores)
    spread = np.nanstd(centred)
    if not spread > 0:
        return 0.0
    centred /= spread
    weights = _weights(trials)
    # Laplace's rule: a faultless record on few books is no proof of certainty.
    wanted = centred[np.arange(len(trials)), trials.authors] * (1 - 1 / (weights.sum() + 2))
    top = np.nanmax(centred, axis=1)
    below = np.nan_to_num(centred - top[:, None], nan=-np.inf)
    losses = [
        weights @ (np.log(np.exp(factor * below).sum(axis=1)) + factor * (top - wanted))
        for factor in _SHARPNESS
    ]
    return float(_SHARPNESS[np.argmin(losses)] / spread)


def _centred(scores: Matrix) -> Matrix:
    centred: Matrix = scores - np.nanmean(scores, axis=1, keepdims=True)
    return centred


def _weights(trials: Trials) -> Matrix:
    sizes = np.bincount(trials.books)[trials.books]
    weights: Matrix = np.minimum(1, TRIALS_PER_BOOK / sizes)
    return weights


def _without_handicap(trials: Trials) -> Matrix:
    scores, rows = trials.scores.copy(), np.arange(len(trials))
    lead = max(0.0, float(np.mean(_centred(scores)[rows, trials.authors])))
    scores[rows, trials.authors] += lead * (trials.learnt**-HANDICAP - 1)
    return scores


def _standing(scores: Matrix) -> Matrix:
    """The best score, and its lead over the second and over the mean."""
    ranked = -np.sort(-scores, axis=1)
    best = ranked[:, 0]
    return np.column_stack([best, best - ranked[:, 1], best - np.nanmean(scores, axis=1)])


def _presence(scores: Matrix, inside: Trials, outside: Trials) -> list[float]:
    """Logistic regression at even odds, in which a better standing can only count in favour."""
    standing = np.vstack([_standing(scores), _standing(outside.scores)])
    sides = [_weights(inside), _weights(outside)]
    half = min(side.sum() for side in sides)
    weights = np.concatenate([side * half / side.sum() for side in sides])
    truth = np.arange(len(standing)) < len(inside)
    mean, spread = standing.mean(axis=0), np.maximum(standing.std(axis=0), 1e-12)
    design = np.column_stack([(standing - mean) / spread, np.ones(len(standing))])
    while True:
        slopes = _logistic(design, truth, weights)
        if slopes[:-1].min() >= 0:
            return [*slopes[:-1] / spread, slopes[-1] - slopes[:-1] @ (mean / spread)]
        design[:, slopes[:-1].argmin()] = 0


def _logistic(design: Matrix, truth: Matrix, weights: Matrix) -> Matrix:
    slopes = np.zeros(design.shape[1])
    for _ in range(20):
        chances = sigmoid(design @ slopes)
        gradient = design.T @ (weights * (chances - truth)) + _PENALTY * slopes
        curvature = (design.T * weights * chances * (1 - chances)) @ design
        slopes -= np.linalg.solve(curvature + _PENALTY * np.eye(len(slopes)), gradient)
    return slopes


def sigmoid(log_odds: Matrix) -> Matrix:
    chances: Matrix = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances
