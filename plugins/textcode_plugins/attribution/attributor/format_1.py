"""Attributors saved by 0.1.0. They hold no witnesses, so they keep their own calibration."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from textcode.plugin import Classifier, Corpus, Matrix, Measure, State, caution
from textcode_plugins.attribution.attributor.calibration import (
    FITTED_ABSENT,
    Odds,
    sigmoid,
    softmax,
)
from textcode_plugins.attribution.attributor.hearing import Hearing, mean_scores
from textcode_plugins.attribution.attributor.judgement import Reliability
from textcode_plugins.attribution.attributor.trained import (
    NOTES,
    Sitting,
    TrainedAttributor,
)
from textcode_plugins.attribution.nearest import as_classifier
from textcode_plugins.attribution.witnesses.view import Testimony

_FOREIGN, _RUN = 0.55, 5


def migrated(method: Classifier | Measure, state: State) -> State:
    classifier, screen = state["classifier"], state["screen"]
    classifier = classifier and as_classifier(method).migrated(classifier, 1)
    edition = {"classifier": classifier, "held_out": None, "views": {}, "deltas": state["deltas"]}
    language = {"common": screen["common"], "usual_share": screen["least_share"] / _FOREIGN}
    return {key: state[key] for key in ("authors", "books", "words")} | {
        "background": [],
        "traits": None,
        "screen": screen | {"left_out": [], "language": language, "run": _RUN},
        "editions": {"": edition},
        "format_1": {key: state[key] for key in ("calibrations", "likeness")},
    }


class Format1Attributor(TrainedAttributor):
    notes = NOTES | {
        "unpunctuated": "Without the punctuation that the known texts have: {}.",
        "unlike": "Less like the first author than the known books are like their own: {}.",
        "untested": "Nearest to an author whose books could not be held out and tested: {}.",
    }

    @property
    def _fits(self) -> list[dict[str, Any]]:
        """What the scores meant for passages of each length."""
        fits: list[dict[str, Any]] = self.state["format_1"]["calibrations"]
        return fits

    def records(self, learnt: State) -> list[Reliability]:
        return [
            Reliability(f["length"], f["accuracy"], f["books"]) for f in self._fits if f["books"]
        ]

    def hear(self, sitting: Sitting) -> Hearing:
        caution("This attributor was saved by 0.1.0 and has no witnesses. Train it again for them.")
        hearing = super().hear(replace(sitting, learnt={"classifier": None, "views": {}}))
        if not self._fits:
            return hearing
        learnt = as_classifier(self.method), sitting.learnt["classifier"]
        scores = mean_scores(*learnt, sitting.texts, len(self.authors), self._fits[-1]["length"])
        return replace(hearing, scores=scores, lead=Testimony(scores))

    def weigh(self, sitting: Sitting, hearing: Hearing, notes: list[str | None]) -> Odds:
        scores, count = hearing.scores, len(self.authors)
        among, presence, luck = np.zeros(scores.shape), *np.zeros((2, len(scores)))
        grid = np.log([fit["length"] for fit in self._fits])
        for fit, own in zip(self._fits, np.eye(len(grid)), strict=True):
            shares = np.interp(np.log(hearing.lengths), grid, own)
            luck += shares * _luck(fit, count)
            shares *= np.minimum(1, hearing.lengths / self._fits[0]["length"])
            among += shares[:, None] * fit["sharpness"] * scores
            presence += shares * _presence(fit, scores)
        # On few books a good record may have been luck, and some doubt is always left.
        trials = max((fit["trials"] for fit in self._fits), default=0)
        trust = (1 - luck[:, None]) * (1 - 1 / (2 + trials))
        among = trust * softmax(among) + (1 - trust) / count
        self._note(sitting.texts, scores.argmax(axis=1), presence > 0, notes)

        fitted = np.log((1 - FITTED_ABSENT) / FITTED_ABSENT)
        chances = (among * sigmoid(presence + fitted)[:, None]).clip(1e-9, 1 - 1e-9)
        ratios = (np.log(chances / (1 - chances)) - fitted) / np.log(10)
        most = np.log10(1 + trials)
        highest = np.array([0 if note else most for note in notes])[:, None]
        return Odds(among, presence, ratios.clip(-most, highest))

    def _note(self, texts: Corpus, best: Matrix, favoured: Matrix, notes: list[str | None]) -> None:
        marks = 1 - texts.words.lengths / texts.marks.lengths
        is_single = np.array(self.state["books"])[best] < 2
        found = {
            "unpunctuated": marks < self.state["screen"]["least_marks"],
            "unlike": favoured & _is_unlike(self.state["format_1"]["likeness"], texts, best),
            "untested": (favoured & is_single) | (not self.records({})),
        }
        for note, doubtful in found.items():
            for row in np.flatnonzero(doubtful):
                notes[row] = notes[row] or note


def _presence(fit: dict[str, Any], scores: Matrix) -> Matrix:
    """The log likelihood ratio that it is one of them, bounded by the number of trials."""
    second, best = np.sort(scores, axis=1)[:, -2:].T
    standing = [best, best - second, best - scores.mean(axis=1), np.ones(len(best))]
    bounds = np.log(np.maximum(1, [min(fit["books"], 2 * fit["strangers"]), fit["strangers"]]))
    ratios: Matrix = np.clip(np.dot(fit["presence"], standing), -bounds[0], bounds[1])
    return ratios


def _luck(fit: dict[str, Any], authors: int) -> float:
    """The chance that the method only guesses, from even odds and its record."""
    if (accuracy := fit["accuracy"]) is None:
        return 0.0
    skills = np.linspace(1 / (0.8 * authors if authors > 2 else authors), 1, 200, endpoint=False)
    fits = fit["books"] * (accuracy * np.log(skills) + (1 - accuracy) * np.log1p(-skills))
    likelihoods = np.exp(fits - fits.max())
    return float(likelihoods[0] / (likelihoods[0] + likelihoods.mean()))


def _is_unlike(state: State, texts: Corpus, authors: Matrix) -> Matrix:
    """Whether each text's words diverge from its author's by more than held-out books' did."""
    if not state["limits"]:
        return np.zeros(len(texts), bool)
    lengths, shares = texts.words.lengths, texts.words.frequencies(state["words"])
    ours = np.column_stack([shares, 1 - shares.sum(axis=1)]).clip(1e-12)
    theirs = (state["counts"] / state["counts"].sum(axis=1, keepdims=True))[authors]
    limits = np.log(state["lengths"]), np.log(np.maximum(state["limits"], 1e-9))
    unlike: Matrix = np.sum(ours * np.log(ours / theirs), 1) > np.exp(
        np.interp(np.log(lengths), *limits)
    )
    return unlike
