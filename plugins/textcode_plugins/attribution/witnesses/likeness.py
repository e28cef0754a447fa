"""How far a text lies from an author's works, beside how far those lie from each other.

A classifier only sets authors against each other, so a text can lead for one and resemble nobody.
The distances here are squared. Each is a product of a text's two halves, in which sampling noise
cancels, so that it means the same at any length.
"""

from __future__ import annotations

import numpy as np

from textcode.plugin import Matrix, State, principal_axes, without_axes
from textcode_plugins.attribution.witnesses.rows import Rows, weighted_means

# The main ways in which a work varies within itself, such as dialogue, are left out.
MOST_AXES, ROWS_PER_AXIS = 16, 8
# A work of this many words counts in full.
AMPLE_WORDS = 5000


def fit(profiles: Matrix, rows: Rows) -> State:
    residuals = profiles - rows.means(profiles, rows.works)[rows.works]
    rank = min(MOST_AXES, (len(profiles) - len(rows.authors)) // ROWS_PER_AXIS)
    axes = principal_axes(residuals * np.sqrt(rows.words)[:, None], rank, seed=0)
    halves = without_axes(rows.means(profiles, rows.halves), axes)
    first, second, authors = halves[0::2], halves[1::2], rows.authors
    works, words = (first + second) / 2, np.bincount(rows.works, rows.words)
    weights = np.minimum(words, AMPLE_WORDS)
    shares = weights / np.bincount(authors, weights)[authors]
    centres = weighted_means(works, authors, weights)

    squares = np.bincount(authors, shares * _products(first, second))
    # The mean product of two different works of an author.
    pairs = 1 - np.bincount(authors, shares**2)
    with_itself = np.bincount(authors, shares**2 * _products(works, works))
    crossed = (_products(centres, centres) - with_itself) / np.where(pairs > 1e-9, pairs, np.nan)
    return {
        "axes": axes,
        "centres": centres,
        "squares": squares,
        "between_authors": squares[:, None] + squares - 2 * centres @ centres.T,
        "between_works": 2 * (squares - crossed),
        # Halves have no halves here, so this one keeps its noise.
        "between_halves": np.bincount(authors, shares * _products(first - second, first - second)),
        "work_words": 1 / np.bincount(authors, shares / words),
    }


def distances(state: State, halves: Matrix) -> State:
    """For texts given as two rows each: the mean distance to each author's works, and more."""
    first, second = (without_axes(halves[side::2], state["axes"]) for side in (0, 1))
    texts, squares = (first + second) / 2, _products(first, second)
    products, sizes = texts @ state["centres"].T, _products(texts, texts)
    lengths = np.sqrt(np.outer(sizes, _products(state["centres"], state["centres"])))
    return {
        "distances": squares[:, None] - 2 * products + state["squares"],
        "noise": sizes - squares,
        "cosines": products / np.maximum(lengths, 1e-30),
    }


def _products(ours: Matrix, theirs: Matrix) -> Matrix:
    products: Matrix = np.einsum("ij,ij->i", ours, theirs)
    return products
