"""A hearing as figures that mean the same in any corpus, for each text and author.

Each is an array that broadcasts to texts by authors, and is NaN where it cannot be had.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import Matrix, State
from textcode_plugins.attribution.attributor.hearing import Hearing
from textcode_plugins.attribution.held_out import HeldOutScores
from textcode_plugins.attribution.witnesses.panel import GRAMMAR, MASKED
from textcode_plugins.attribution.witnesses.view import Testimony

Figures = dict[str, Matrix]
_TINY = 1e-12


def inputs(hearing: Hearing) -> Figures:
    count, works = hearing.scores.shape[1], hearing.works
    figures = {
        "length": np.log(hearing.lengths.clip(20, 20_000))[:, None],
        "authors": np.log(min(count, 40)),
        "alone": np.float64(count == 1),
        "pair": np.float64(count == 2),
        "few works": 1 / works,
        "no second work": np.float64(works.max() == 1),
        "known words": np.log(hearing.words.clip(500, 100_000)),
        "work words": np.log((hearing.words / works).clip(200, 30_000)),
        "few views": np.float64(len(hearing.views) < 2),
        "no views": np.float64(not hearing.views),
    }
    rivals = _rivals(hearing.scores) if count > 1 else None
    if rivals is not None and hearing.lead.held_out is not None:
        lengths = hearing.lengths if hearing.lead.strangers is None else None
        figures |= _named("method", _standing(hearing.lead, rivals, lengths))
        figures["joint lead"] = _joint_lead(hearing.scores, rivals)
    heard = {name: _testified(each, rivals) for name, each in hearing.views.items()}
    deaf = [each for name, each in heard.items() if name in (GRAMMAR, MASKED)]
    others = [each for name, each in heard.items() if name not in (GRAMMAR, MASKED)]
    figures |= _named("syntax", _mean(deaf or others)) | _named("lexis", _mean(others or deaf))
    for name, each in heard.items():  # TMP
        figures |= _named(name, each)  # TMP
    figures |= _named("all", _mean(list(heard.values())))  # TMP
    return figures


def _named(prefix: str, figures: Figures) -> Figures:
    return {f"{prefix} {name}": values for name, values in figures.items()}


def _mean(witnesses: Sequence[Figures]) -> Figures:
    names = dict.fromkeys(name for each in witnesses for name in each)
    stacks = {name: [each[name] for each in witnesses if name in each] for name in names}
    return {name: np.mean(stack, axis=0) for name, stack in stacks.items()}


def _rivals(scores: Matrix) -> Matrix:
    """For each text and author, the best of the other authors."""
    first, second = np.argsort(-scores, axis=1, kind="stable").T[:2, :, None]
    rivals: Matrix = np.where(np.arange(scores.shape[1]) == first, second, first)
    return rivals


def _lead(scores: Matrix, rivals: Matrix) -> Matrix:
    lead: Matrix = scores - np.take_along_axis(scores, rivals, axis=1)
    return lead


def _joint_lead(scores: Matrix, rivals: Matrix) -> Matrix:
    """The lead over the rival, as a share of the range of the scores."""
    share: Matrix = _lead(scores, rivals) / (np.ptp(scores, axis=1, keepdims=True) + _TINY)
    return share


def _testified(testimony: Testimony, rivals: Matrix | None) -> Figures:
    figures = {} if testimony.likeness is None else _likeness(testimony.likeness, rivals)
    if rivals is not None and testimony.scores is not None and testimony.strangers is not None:
        count = len(testimony.strangers)
        figures |= _standing(testimony, rivals, None)
        # These scores estimate 1 for the author and 0 for the others, less their mean.
        figures["score"] = testimony.scores * count / (count - 1)
        figures["margin"] = np.arcsinh(_lead(testimony.scores, rivals) * 5)
        if count > 2:
            nearest = np.where(np.eye(count), -np.inf, testimony.strangers).max(axis=0)
            figures["over strangers"] = testimony.scores - nearest
            figures["strangers"] = nearest.mean()
    return figures


def _standing(testimony: Testimony, rivals: Matrix, lengths: Matrix | None) -> Figures:
    """The scores beside those that the true authors of held-out passages got."""
    scores, record = testimony.scores, testimony.held_out
    assert scores is not None and record is not None
    count = scores.shape[1]
    if lengths is None:
        usual = _usual(record)
    else:
        tested = np.unique(record.lengths)
        by_length = np.array([_usual(record.where(record.lengths == n)) for n in tested])
        places = np.log(lengths)[:, None], np.log(tested.clip(1))
        usual = np.array([np.interp(*places, column) for column in by_length.T])
    gap, margin, margin_deviation, others_deviation, accuracy = usual
    above, variances = _above_others(scores)
    held_above = _above_others(record.scores)[0][np.arange(len(record)), record.authors]
    works = np.bincount(record.authors[np.unique(record.books, True)[1]], minlength=count)
    means = np.bincount(record.authors, held_above, count) / np.bincount(
        record.authors, minlength=count
    ).clip(1)
    pooled = np.sqrt(np.mean(held_above**2)) + _TINY
    figures = {
        "gap": np.arcsinh(2 * above / gap),
        "lead": np.arcsinh(3 * _lead(scores, rivals) / gap),
        "sure lead": np.arcsinh(_lead(scores, rivals) / (margin_deviation + gap / 10)),
        "own gap": (works * (means / pooled - 1) / (works + 1)).clip(-1, 1),
        "record": np.arcsinh(margin / (margin_deviation + gap / 10)),
        "accuracy": np.log(accuracy / (1 - accuracy)),
    }
    if count > 2:
        deviations = np.sqrt((variances * (count - 2) + 2 * others_deviation**2) / count)
        figures["z"] = np.arcsinh(above / (2 * deviations + gap / 50))
    return figures


def _usual(record: HeldOutScores) -> Matrix:
    rows, scores = np.arange(len(record)), record.scores.astype(float)
    above, variances = (each[rows, record.authors] for each in _above_others(scores))
    margins = _lead(scores, _rivals(scores))[rows, record.authors]
    works = len(np.unique(record.books))
    accuracy = (np.mean(margins > 0) * works + 0.5) / (works + 1)
    gap = np.sqrt(np.mean(above**2)) + _TINY
    return np.array([gap, margins.mean(), margins.std(), np.sqrt(variances.mean()), accuracy])


def _above_others(scores: Matrix) -> tuple[Matrix, Matrix]:
    """How far each score lies above the mean of the others in its row, and their variance."""
    centred, others = scores - scores.mean(axis=1, keepdims=True), scores.shape[1] - 1
    squares = (centred**2).sum(axis=1, keepdims=True) - centred**2
    return centred * (1 + 1 / others), (squares / others - (centred / others) ** 2).clip(0)


def _likeness(state: State, rivals: Matrix | None) -> Figures:
    """Distances, as logarithms of their ratios."""
    unit = state["sampling"] + _TINY
    halves = state["between_halves"] + _TINY
    # Below this a distance is lost in the noise of the text and of the author's works.
    floor = 0.1 * (state["noise"].clip(0)[:, None] + unit / state["work_words"]) + unit / 50_000

    def size(distances: Matrix) -> Matrix:
        logarithms: Matrix = np.log(np.maximum(distances + floor, floor / 3))
        return logarithms

    distance = size(state["distances"])
    figures = {
        "near": np.log(unit) - distance,
        "near as halves": np.log(halves) - distance,
        "halves": np.log(halves * state["work_words"] / unit),
    }
    between_works = state["between_works"] / unit
    if (is_known := np.isfinite(between_works)).any():
        pooled = np.median(between_works[is_known])
        own = np.where(is_known, between_works, pooled)
        # The others steady an author's own figure, unless they write another kind of text.
        own = size((own + np.minimum(pooled, 2 * own.clip(0) + 1e-4)) / 2 * unit)
        figures["near as works"] = own - distance
        figures["works"] = own - np.log(unit)
    if rivals is not None:
        count, apart = len(unit), state["between_authors"]
        nearest = np.where(np.eye(count), np.inf, apart).min(axis=1)
        figures["near as authors"] = size(nearest) - distance
        figures["field"] = size((apart.sum(axis=1) - apart.diagonal()) / (count - 1)) - size(
            nearest
        )
        figures["isolation"] = np.log(np.maximum(nearest / unit, 1e-5))
        figures["nearer"] = np.arcsinh(
            3 * (size(state["distances"] - _lead(state["distances"], rivals)) - distance)
        )
        figures["cosine"] = np.arcsinh(10 * state["cosines"])
    return figures
