"""One kind of feature as a witness: whom it favours, and how like each author it finds a text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcode.plugin import Corpus, FeatureSet, Matrix, State, unit_rows
from textcode_plugins.attribution.held_out import HeldOutScores
from textcode_plugins.attribution.witnesses import discriminant, likeness
from textcode_plugins.attribution.witnesses.rows import Rows, weighted_means
from textcode_plugins.attribution.works import group_sums

# Past twice its usual count and two more, a count grows only as a logarithm.
BURST_FACTOR, BURST_COUNT = 2, 2
# Poisson's variance counts as this many rows, and this share of it is always added.
BORROWED_FREEDOM, VARIANCE_FLOOR = 20, 0.3
# With more rows than this, the discriminant learns from pairs of them.
MOST_ROWS = 640
_YARDSTICKS = ("between_authors", "between_works", "between_halves", "work_words")


@dataclass(frozen=True)
class Testimony:
    """What a witness says of some texts, and the record by which to weigh it."""

    # A row for each text and a column for each author. With one author there are none.
    scores: Matrix | None = None
    held_out: HeldOutScores | None = None
    strangers: Matrix | None = None
    # What `likeness.distances` gives, and the known texts' own distances.
    likeness: State | None = None


def fit(features: FeatureSet, rows: Rows, most: int, barred: Sequence[int] = ()) -> State:
    """Learn the `most` features, but for `barred` ones, that the works have most in common."""
    counts, authors = features.counts(rows.texts), rows.authors[rows.works]
    groups = np.arange(len(counts)) // (2 if len(counts) > MOST_ROWS else 1)
    state: State = {"features": features.state()}
    if not features.kinds[0].counted:
        # Short rows say little in so many columns, so a short text stays whole.
        if rows.words.mean() < 500 and np.bincount(rows.authors).min() > 1:
            groups = np.arange(len(counts)) // 2
        profiles = unit_rows(group_sums(counts, groups))
        state["centre"] = profiles.mean(axis=0)
        profiles -= state["centre"]
    else:
        state["columns"] = _most_shared(counts, rows, most, barred)
        counts = counts[:, state["columns"]]
        state["rates"] = rows.means(counts / rows.words[:, None], authors)
        state["usual"] = np.maximum(state["rates"].mean(axis=0), state["rates"].max(axis=0) / 2)
        rates = _damped_rates(counts, rows.words, state["usual"])
        means = rows.means(rates, authors)
        state["centre"] = means.mean(axis=0)
        state["scale"] = _scale(rates - means[authors], rows, state["usual"])
        # Each author's sampling noise in one word, which is the unit of distance.
        state["sampling"] = state["rates"] @ state["scale"] ** 2
        profiles = (rates - state["centre"]) * state["scale"]
        state["likeness"] = likeness.fit(profiles, rows)
        profiles = rows.means(profiles, groups) if len(counts) > MOST_ROWS else profiles
    if authors.max():
        state["discriminant"] = discriminant.fit(profiles, rows, groups)
    return state


def measure(state: State, features: FeatureSet, texts: Corpus, halves: Corpus) -> State:
    """The arrays of a testimony that have a row for each text."""
    found: State = {}
    if "likeness" in state:
        words = np.maximum(halves.words.lengths, 1).astype(np.float32)
        rates = _damped_rates(features.counts(halves)[:, state["columns"]], words, state["usual"])
        halved = (rates - state["centre"]) * state["scale"]
        found = likeness.distances(state["likeness"], halved)
        profiles = (halved[0::2] + halved[1::2]) / 2
    else:
        profiles = unit_rows(features.counts(texts)) - state["centre"]
    if "discriminant" in state:
        found["scores"] = discriminant.scores(state["discriminant"], profiles)
    return found


def testimony(state: State, found: State) -> Testimony:
    scores, alike = found.pop("scores", None), None
    if "likeness" in state:
        alike = found | {name: state["likeness"][name] for name in _YARDSTICKS}
        alike["sampling"] = state["sampling"]
    if scores is None:
        return Testimony(likeness=alike)
    learnt = state["discriminant"]
    return Testimony(scores, HeldOutScores(**learnt["held_out"]), learnt["strangers"], alike)


def _most_shared(counts: Matrix, rows: Rows, most: int, barred: Sequence[int]) -> Matrix:
    if most >= counts.shape[1] and not barred:
        return np.arange(counts.shape[1])
    used = group_sums(counts, rows.works) > 0
    shares = weighted_means(used, rows.authors, np.bincount(rows.works, rows.words)).mean(axis=0)
    shares[list(barred)] = -1
    return np.argsort(-shares.round(4), kind="stable")[: min(most, len(shares) - len(barred)) or 1]


def _damped_rates(counts: Matrix, words: Matrix, usual: Matrix) -> Matrix:
    limits = np.outer(BURST_FACTOR * words, usual) + BURST_COUNT
    bursts = np.nonzero(counts > limits)
    counts[bursts] = limits[bursts] * (1 + np.log(counts[bursts] / limits[bursts]))
    rates: Matrix = counts / words[:, None]
    return rates


def _scale(residuals: Matrix, rows: Rows, usual: Matrix) -> Matrix:
    """One over each feature's standard deviation in one word of one author."""
    freedom = len(residuals) - rows.authors.max() - 1
    squares = rows.words @ residuals**2
    variances = (squares + BORROWED_FREEDOM * usual) / (freedom + BORROWED_FREEDOM)
    variances += VARIANCE_FLOOR * (usual + np.median(usual) / 3) + 1e-9
    scale: Matrix = (1 / np.sqrt(variances * len(variances))).astype(np.float32)
    return scale
