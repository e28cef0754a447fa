"""Kernel ridge regression from one view's profiles to authors, with its out-of-fold scores."""

from __future__ import annotations

import numpy as np

from textcode.plugin import Matrix, State
from textcode_plugins.attribution.held_out import HeldOutScores
from textcode_plugins.attribution.witnesses.rows import Rows
from textcode_plugins.attribution.works import group_sums

# As a share of a row's mean square; chosen on PAN 2018 and the English novels.
PENALTY = 0.2


def fit(profiles: Matrix, rows: Rows, groups: Matrix) -> State:
    """`profiles` has a centred row for each of the `groups` into which the rows fall."""
    firsts = np.unique(groups, return_index=True)[1]
    works, words = rows.works[firsts], np.bincount(groups, rows.words)
    authors, count = rows.authors[works], rows.authors.max() + 1
    gram = (profiles @ profiles.T).astype(float)
    unit = max(gram.trace() / len(gram), 1e-30)
    sizes = np.bincount(authors)
    penalties = PENALTY * (sizes / sizes.mean())[authors]
    inverse = np.linalg.inv(gram / unit + 1 + np.diag(penalties))
    targets = np.eye(count)[authors] - 1 / count
    duals = inverse @ targets

    # An only work is held out a half at a time.
    has_several = np.bincount(rows.authors)[authors] > 1
    held = np.where(has_several, 2 * works, rows.halves[firsts])
    scores = _out_of_fold(inverse, duals, targets, held)
    # Unseen texts drift towards some authors, as the others' unseen works show.
    means = group_sums(scores, authors) / sizes[:, None]
    offsets = (means.sum(axis=0) - means.diagonal()) / (count - 1)
    offsets -= offsets.mean()
    record = HeldOutScores((scores - offsets).astype(np.float32), authors, works, words, held)
    as_strangers = group_sums(_out_of_fold(inverse, duals, targets, authors), authors)
    return {
        "weights": profiles.T @ (duals / unit).astype(np.float32),
        "offsets": offsets - duals.sum(axis=0),
        "held_out": vars(record),
        # How each author (row) would score with the others, if unknown.
        "strangers": (as_strangers / sizes[:, None] - offsets).astype(np.float32),
    }


def scores(state: State, profiles: Matrix) -> Matrix:
    scored: Matrix = profiles @ state["weights"] - state["offsets"]
    return scored


def _out_of_fold(inverse: Matrix, duals: Matrix, targets: Matrix, groups: Matrix) -> Matrix:
    """Each row's exact prediction from a fit without its group."""
    predictions: Matrix = targets - duals / inverse.diagonal()[:, None]
    for group in np.flatnonzero(np.bincount(groups) > 1):
        own = np.flatnonzero(groups == group)
        predictions[own] = targets[own] - np.linalg.solve(inverse[np.ix_(own, own)], duals[own])
    return predictions
