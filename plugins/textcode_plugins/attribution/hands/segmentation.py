"""How many hands a work shows, and where each writes: a hidden Markov model of windows' scores.

A hand's scores scatter round a centre. An author's centre leans towards that author, and a
stranger's towards nobody. Constants were chosen on works joined from the English novels.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.attribution.hands.chain import forward_backward
from textcode_plugins.attribution.hands.windows import Windows

# Style drifts with the subject, so scores stray over this many words further than noise would.
DRIFT_WORDS = 300
# Evidence is discounted by that drift, and is never taken at more than this share of its face.
MOST_TRUST = 0.6
# Standard deviations. A window further from its neighbours is drawn in.
OUTLYING = 3
# The least distance between two authors' centres, in standard deviations of one word.
LEAST_DISTANCE = 0.2
# A centre is the typical one, moved by the hand's own text. The two count alike at so many words.
TYPICAL_WORDS, TYPICAL_WORDS_ONCE_FOUND = 8000, 2000
# The log likelihood that a hand must add to be believed in. Drift can pass for a stranger, above
# all between only two authors, so a stranger must add more for each word of the work.
HAND_COST, STRANGER_COST_PER_WORD = 3, 6e-4
# Before the work is read, as if one change had been seen in so many words, and one at so many
# starts of scenes or chapters.
WORDS_PER_CHANGE, DIVISIONS_PER_CHANGE = 2500, 4
MOST_HANDS, FEWEST_WINDOWS, ROUNDS = 8, 6, 4
# The hands' own vocabularies: their weight beside the scores, and a prior count for each word.
# They give two points on the English turns. Twice the weight gives no more, and in a play, where
# the hands share a subject, it moves changes off the scenes.
VOCABULARY_WEIGHT, PRIOR_COUNT = 0.15, 2
_LOG_FLOOR = -200


class Segmentation(NamedTuple):
    # A row for each window and a column for each hand that was found.
    posterior: Matrix
    # The same before any hand was ruled out: a column for each author, and one for a stranger.
    unpruned: Matrix


class Fit(NamedTuple):
    hands: list[int]
    posterior: Matrix
    log_likelihood: float
    # For each window, the chance that the hand changed at its start.
    changes: Matrix
    trust: float

    def without(self, hand: int) -> Fit:
        kept = [column for column, each in enumerate(self.hands) if each != hand]
        return self._replace(hands=[self.hands[k] for k in kept], posterior=self.posterior[:, kept])


def segment(windows: Windows, scores: Matrix, strangers: bool) -> Segmentation:
    count, authors = scores.shape
    unpruned = np.zeros((count, authors + 1))
    if count < FEWEST_WINDOWS or not np.ptp(scores - scores[:, :1], axis=0).any():
        unpruned[:, (windows.words @ scores).argmax()] = 1
        return Segmentation(np.ones((count, 1)), unpruned)
    model = Model.of(windows, scores)
    fit = model.fit(model.first_guess(authors + strangers))
    unpruned[:, fit.hands] = fit.posterior
    fit = model.pruned(fit)
    if len(fit.hands) > 1:
        fit = model.fit(fit._replace(trust=0), found=True)
        fit = model.fit(fit, found=True, vocabulary=Vocabulary.of(windows))
    return Segmentation(fit.posterior, unpruned)


@dataclass(frozen=True)
class Model:
    # Centred on each window's mean, in standard deviations of one word.
    scores: Matrix
    words: Matrix
    openings: Matrix
    divides: Matrix

    @classmethod
    def of(cls, windows: Windows, scores: Matrix) -> Model:
        words, centred = windows.words.astype(float), scores - scores.mean(axis=1, keepdims=True)
        # Neighbouring windows nearly always share a hand, so their differences are noise.
        noise = np.mean(_squares(np.diff(centred, axis=0)) / (1 / words[1:] + 1 / words[:-1]))
        centred /= np.sqrt(noise)
        local = _running_means(centred, words)[0]
        strayed = np.sqrt(_squares(centred - local) * words)
        kept = OUTLYING / np.maximum(strayed, OUTLYING)
        return cls(
            local + (centred - local) * kept[:, None], words, windows.openings, windows.divides
        )

    @property
    def stranger(self) -> int:
        return int(self.scores.shape[1])

    def first_guess(self, hands: int) -> Fit:
        leaders = _running_means(self.scores, self.words)[0].argmax(axis=1)
        usual = np.where(self.divides, 1 / DIVISIONS_PER_CHANGE, self.words / WORDS_PER_CHANGE)
        return Fit(list(range(hands)), np.eye(hands)[leaders], 0, usual, 0)

    def fit(self, fit: Fit, found: bool = False, vocabulary: Vocabulary | None = None) -> Fit:
        """Expectation-maximization. A fit that has its `trust` keeps it, to stay comparable."""
        hands, posterior, total, changes, given = fit
        typical_words = TYPICAL_WORDS_ONCE_FOUND if found else TYPICAL_WORDS
        for _ in range(ROUNDS):
            weights = posterior * self.words[:, None]
            sums, sizes = weights.T @ self.scores, weights.sum(axis=0)[:, None]
            typical = self._typical_centres(hands, sums, sizes)
            centres = (sums + typical_words * typical) / (sizes + typical_words)
            trust = given or self._trust(posterior @ (sums / np.maximum(sizes, 1e-9)))
            evidence = self.scores @ centres.T - np.sum(centres**2, axis=1) / 2
            evidence *= trust * self.words[:, None]
            if vocabulary:
                evidence += VOCABULARY_WEIGHT * vocabulary.evidence(weights, posterior)
            peaks, posterior = evidence.max(axis=1, keepdims=True), np.empty(evidence.shape)
            likelihoods = np.exp(np.maximum(evidence - peaks, _LOG_FLOOR))
            changes = self._chances_of_change(changes)
            total = forward_backward(likelihoods, changes, posterior) + peaks.sum()
        return Fit(hands, posterior, total, changes, trust)

    def pruned(self, fit: Fit) -> Fit:
        """Without the hands that explain too little, weakest first."""
        shares = (self.words @ fit.posterior) * (fit.posterior.max(axis=0) > 0.5)
        for rank, hand in enumerate(np.array(fit.hands)[ranking := np.argsort(-shares)].tolist()):
            if rank >= MOST_HANDS or (rank and not shares[ranking[rank]]):
                fit = fit.without(hand)
        fit = self.fit(fit)
        while len(fit.hands) > 1:
            fewer = [self.fit(fit.without(hand)) for hand in fit.hands]
            margins = [
                fit.log_likelihood - each.log_likelihood - self._cost(hand)
                for hand, each in zip(fit.hands, fewer, strict=True)
            ]
            if min(margins) > 0:
                break
            fit = fewer[np.argmin(margins)]
        return fit

    def _chances_of_change(self, seen: Matrix) -> Matrix:
        """One rate at divisions and one elsewhere, each from the changes seen at such places."""
        divides, openings = self.divides, self.openings * ~self.divides
        at_division = (seen[divides].sum() + 1) / (divides.sum() + DIVISIONS_PER_CHANGE)
        room = max(openings.sum(), 1) * (1 + WORDS_PER_CHANGE / self.words.sum())
        elsewhere = openings * (seen[~divides].sum() + 1) / room
        chances: Matrix = np.minimum(np.where(divides, at_division, elsewhere), 0.5)
        return chances

    def _cost(self, hand: int) -> float:
        drift = STRANGER_COST_PER_WORD * float(self.words.sum()) / (self.stranger - 1)
        return HAND_COST + drift * (hand == self.stranger)

    def _typical_centres(self, hands: list[int], sums: Matrix, sizes: Matrix) -> Matrix:
        """The corners of a regular simplex whose size fits the work, and its middle."""
        authors = self.stranger
        corners = np.vstack([np.eye(authors) - 1 / authors, np.zeros(authors)])[hands] / np.sqrt(2)
        distance = np.sum(sums * corners) / max(np.sum(sizes * corners**2), 1e-9)
        centres: Matrix = max(distance, LEAST_DISTANCE) * corners
        return centres

    def _trust(self, fitted: Matrix) -> float:
        residuals, words = _running_means(self.scores - fitted, self.words)
        return 1 / max(float(np.mean(_squares(residuals) * words)), 1 / MOST_TRUST)


class Vocabulary(NamedTuple):
    """How often each window has each of its words. Hands are told apart by those, once found."""

    windows: Matrix
    words: Matrix
    counts: Matrix

    @classmethod
    def of(cls, windows: Windows) -> Vocabulary:
        ids, count = windows.work.words[0].astype(np.int64), len(windows)
        keys, counts = np.unique(
            ids * count + np.repeat(range(count), windows.words), return_counts=True
        )
        return cls(keys % count, np.unique(keys // count, return_inverse=True)[1], counts)

    def evidence(self, weights: Matrix, posterior: Matrix) -> Matrix:
        """Each window's log likelihood for each hand, by naive Bayes on all the other windows."""
        columns = []
        for share, chances in zip(weights.sum(axis=0) / weights.sum(), posterior.T, strict=True):
            own = self.counts * chances[self.windows]
            elsewhere = np.bincount(self.words, own)[self.words] - own
            logs = np.log(np.maximum(elsewhere, 0) / max(share, 1e-9) + PRIOR_COUNT)
            columns.append(np.bincount(self.windows, self.counts * logs, len(posterior)))
        return np.column_stack(columns)


def _squares(rows: Matrix) -> Matrix:
    """The mean square of each centred row, which has one degree of freedom fewer than entries."""
    squares: Matrix = np.sum(rows**2, axis=1) / (rows.shape[1] - 1)
    return squares


def _running_means(rows: Matrix, words: Matrix) -> tuple[Matrix, Matrix]:
    """The mean of the windows within about DRIFT_WORDS round each, and the words in them."""
    places = np.append(0, np.cumsum(words))
    sums = np.vstack([0 * rows[0], np.cumsum(rows * words[:, None], axis=0)])
    first = places.searchsorted(places[:-1] - DRIFT_WORDS / 2)
    stop = places.searchsorted(places[1:] + DRIFT_WORDS / 2, "right") - 1
    spanned = places[stop] - places[first]
    return (sums[stop] - sums[first]) / spanned[:, None], spanned
