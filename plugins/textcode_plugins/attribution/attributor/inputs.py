"""A hearing as figures that mean the same in any corpus, for each text and author.

Each is an array that broadcasts to texts by authors. One that cannot be had is left out.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textcode.plugin import Matrix, State
from textcode_plugins.attribution.attributor.hearing import Hearing
from textcode_plugins.attribution.held_out import HeldOutScores
from textcode_plugins.attribution.witnesses.panel import GRAMMAR, MASKED
from textcode_plugins.attribution.witnesses.view import Testimony

Figures = dict[str, Matrix]
# These set an author against the others. Without true rivals, they lose a share of their worth.
_CONTRASTS = ("gap", "lead", "z", "score", "margin", "cosine", "nearer", "over strangers")
_DISCOUNT = 0.4
# Limits for `_remoteness`. Among novelists it is under 0.8, and a novelist's among journalists
# is over 1.4.
_REMOTE, _EVENLY_REMOTE, _SINGULAR = 1.1, 0.8, 0.6
# The usual distance between one writer's novels stands in where an author has only one work.
_BETWEEN_NOVELS = 1.7e-4
_TINY = 1e-12


class _Record(NamedTuple):
    """How the true authors of held-out passages scored."""

    # Their usual height above the other authors, and that of the best of those.
    gap: Matrix
    nearest: Matrix
    # The standard deviation among the other authors.
    deviation: Matrix
    accuracy: Matrix


def inputs(hearing: Hearing) -> Figures:
    count, works, lead = hearing.scores.shape[1], hearing.works, hearing.lead
    rivals = _rivals(hearing.scores) if count > 1 else None
    heard = {name: _testified(each, rivals) for name, each in hearing.views.items()}
    syntax = [each for name, each in heard.items() if name in (GRAMMAR, MASKED)]
    lexis = [each for name, each in heard.items() if name not in (GRAMMAR, MASKED)]
    # A view's scores are linear in the text, so its record serves for every length.
    lengths = hearing.lengths if lead.strangers is None else None
    groups = {
        "method": {} if rivals is None else _standing(lead, rivals, lengths),
        "syntax": _mean(syntax or lexis),
        "lexis": _mean(lexis or syntax),
        "views": _mean(syntax + lexis),
    }
    alone = _loneliness(hearing)
    figures = {
        f"{group} {name}": np.minimum(x, x * (1 - _DISCOUNT * alone)) if name in _CONTRASTS else x
        for group, own in groups.items()
        for name, x in own.items()
    }
    return figures | {
        "alone": alone,
        "length": np.log(hearing.lengths.clip(20, 20_000))[:, None],
        "authors": np.log(min(count, 40)),
        "pair": np.array(count == 2),
        "many works": -1 / works,
        "no second work": np.array(works.max() == 1),
        "work words": np.log((hearing.words / works).clip(200, 30_000)),
        "few views": np.array(len(heard) < 2),
        "no views": np.array(not heard),
    }


def _mean(witnesses: Sequence[Figures]) -> Figures:
    names = dict.fromkeys(name for each in witnesses for name in each)
    stacks = {name: [each[name] for each in witnesses if name in each] for name in names}
    return {name: np.mean(stack, axis=0) for name, stack in stacks.items()}


def _testified(testimony: Testimony, rivals: Matrix | None) -> Figures:
    figures = {} if testimony.likeness is None else _likeness(testimony.likeness, rivals)
    if rivals is not None and testimony.scores is not None and testimony.strangers is not None:
        count = len(testimony.strangers)
        figures |= _standing(testimony, rivals, None)
        # These scores estimate 1 for the author and 0 for the others, less their mean.
        figures["score"] = testimony.scores * count / (count - 1)
        figures["margin"] = np.arcsinh(5 * _lead(testimony.scores, rivals))
        if count > 2:
            nearest = np.where(np.eye(count), -np.inf, testimony.strangers).max(axis=0)
            figures["over strangers"] = testimony.scores - nearest
            figures["low strangers"] = -nearest.mean()
    return figures


def _standing(testimony: Testimony, rivals: Matrix, lengths: Matrix | None) -> Figures:
    """The scores beside those that the true authors of held-out passages got."""
    scores, held = testimony.scores, testimony.held_out
    if scores is None or held is None:
        return {}
    if lengths is None:
        record = _record(held)
    else:
        tested = np.unique(held.lengths)
        by_length = np.array([_record(held.where(held.lengths == n)) for n in tested])
        places = np.log(lengths)[:, None], np.log(tested.clip(1))
        record = _Record(*(np.interp(*places, column) for column in by_length.T))
    (above, variances), count = _above_others(scores), scores.shape[1]
    figures = {
        "gap": np.arcsinh(2 * above / record.gap),
        "lead": np.arcsinh(3 * _lead(scores, rivals) / record.gap),
        "own gap": _own_gaps(held),
        "accuracy": np.log(record.accuracy / (1 - record.accuracy)),
    }
    if count > 2:
        deviations = np.sqrt((variances * (count - 2) + 2 * record.deviation**2) / count)
        figures["z"] = np.arcsinh(above / (2 * deviations + record.gap / 50))
        figures["confusion"] = record.nearest / record.gap
    return figures


def _record(held: HeldOutScores) -> _Record:
    own, scores = (np.arange(len(held)), held.authors), held.scores.astype(float)
    above, variances = (each[own] for each in _above_others(scores))
    margins, works = _lead(scores, _rivals(scores))[own], len(np.unique(held.books))
    accuracy = (np.mean(margins > 0) * works + 0.5) / (works + 1)
    gap = np.sqrt(np.mean(above**2)) + _TINY
    return _Record(gap, np.mean(above - margins), np.sqrt(variances.mean()), accuracy)


def _own_gaps(held: HeldOutScores) -> Matrix:
    """How much more than the usual author each one stood out when held out."""
    count = held.scores.shape[1]
    above = _above_others(held.scores)[0][np.arange(len(held)), held.authors]
    passages = np.bincount(held.authors, minlength=count).clip(1)
    shares = (
        np.bincount(held.authors, above, count) / passages / (np.sqrt(np.mean(above**2)) + _TINY)
    )
    works = np.bincount(held.authors[np.unique(held.books, return_index=True)[1]], minlength=count)
    gaps: Matrix = (works * (shares - 1) / (works + 1)).clip(-1, 1)
    return gaps


def _rivals(scores: Matrix) -> Matrix:
    """For each text and author, the best of the other authors."""
    first, second = np.argsort(-scores, axis=1, kind="stable").T[:2, :, None]
    rivals: Matrix = np.where(np.arange(scores.shape[1]) == first, second, first)
    return rivals


def _lead(scores: Matrix, rivals: Matrix) -> Matrix:
    lead: Matrix = scores - np.take_along_axis(scores, rivals, axis=1)
    return lead


def _above_others(scores: Matrix) -> tuple[Matrix, Matrix]:
    """How far each score lies above the mean of the others in its row, and their variance."""
    centred, others = scores - scores.mean(axis=1, keepdims=True), scores.shape[1] - 1
    squares = (centred**2).sum(axis=1, keepdims=True) - centred**2
    return centred * (1 + 1 / others), (squares / others - (centred / others) ** 2).clip(0)


def _likeness(state: State, rivals: Matrix | None) -> Figures:
    """Distances, as logarithms of their ratios."""
    unit, distances = state["sampling"] + _TINY, state["distances"]
    floor = _floor(state) + state["noise"].clip(0)[:, None] / 10

    def size(squares: Matrix) -> Matrix:
        logarithms: Matrix = np.log(np.maximum(squares + floor, floor / 3))
        return logarithms

    distance, between_works = size(distances), state["between_works"] / unit
    figures = {"near": np.log(unit) - distance}
    if (is_known := np.isfinite(between_works)).any():
        # Authors whose works are about as long steady an author's own figure.
        sizes = np.log(state["work_words"])
        weights = 1 / (1 + (sizes[:, None] - sizes[is_known]) ** 2) ** 4
        pooled = weights @ between_works[is_known] / weights.sum(axis=1)
        own = np.where(is_known, between_works, pooled)
        own = size((own + np.minimum(pooled, 2 * own.clip(0) + 1e-4)) / 2 * unit)
        figures |= {"near as works": own - distance, "works": own - np.log(unit)}
        # The same, by how little of it is noise.
        figures["surely near"] = (own - distance) * (1 - floor / np.exp(own)).clip(0) ** 2
    if rivals is not None:
        count, apart = len(unit), state["between_authors"]
        nearest = np.where(np.eye(count), np.inf, apart).min(axis=1)
        figures["isolation"] = np.log(np.maximum(nearest / unit, 1e-5))
        figures["field"] = size((apart.sum(1) - apart.diagonal()) / (count - 1)) - size(nearest)
        figures["nearer"] = np.arcsinh(3 * (size(distances - _lead(distances, rivals)) - distance))
        figures["cosine"] = np.arcsinh(10 * state["cosines"])
    return figures


def _floor(state: State) -> Matrix:
    """Below this, a distance is lost in the noise of an author's works."""
    floor: Matrix = (state["sampling"] + _TINY) * (1 / 50_000 + 0.1 / state["work_words"])
    return floor


def _loneliness(hearing: Hearing) -> Matrix:
    """For each author, from 0 to 1, how far the others are from being rivals at all."""
    count = hearing.scores.shape[1]
    states = [each.likeness for each in hearing.views.values() if each.likeness is not None]
    if count == 1 or not states:
        return np.full(count, float(count == 1))
    remoteness, singularity = np.mean(list(map(_remoteness, states)), axis=0)
    # Where all the authors lie as far apart, so would a stranger.
    limit = _REMOTE + (count > 2) * _EVENLY_REMOTE * _step(_SINGULAR - singularity)
    return _step(remoteness - limit)


def _remoteness(state: State) -> Matrix:
    """Logarithms of the distance to the nearest author, over own works' and over the usual one."""
    unit, works = state["sampling"] + _TINY, state["between_works"].clip(0)
    within = np.nan_to_num(works)
    apart = state["between_authors"] - (within[:, None] + within) / 2
    nearest = np.where(np.eye(len(unit)), np.inf, apart).min(axis=1).clip(1e-5)
    over_own = (nearest + works) / (works + _floor(state))
    over_own = np.where(np.isnan(works), nearest / unit / _BETWEEN_NOVELS, over_own)
    ratios: Matrix = np.log([over_own, nearest / np.sort(nearest)[(len(nearest) - 1) // 2]])
    return ratios


def _step(values: Matrix) -> Matrix:
    steps: Matrix = (1 + np.tanh(2.5 * values)) / 2
    return steps
