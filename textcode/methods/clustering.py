"""k-means on the cosine. Labels are `[vector, run]`, so that independent runs share each step."""

from __future__ import annotations

import numpy as np

from textcode.methods.linear_algebra import Matrix, unit_rows


def spherical_k_means(
    vectors: Matrix,
    k: int,
    runs: int,
    random: np.random.Generator,
    weights: Matrix | None = None,
    rounds: int = 10,
) -> Matrix:
    """Label unit vectors, starting from a random partition. No cluster is empty if k allows."""
    weighted = vectors if weights is None else vectors * weights[:, None].astype(vectors.dtype)
    labels: Matrix = random.integers(k, size=(len(vectors), runs))
    for _ in range(rounds):
        centres = unit_rows(cluster_sums(weighted, labels, k))
        before, labels = labels, nearest_centres(vectors, centres)
        for run in range(runs):
            _fill_empty(labels[:, run], vectors, centres[run])
        if np.array_equal(labels, before):
            break
    return labels


def cluster_sums(rows: Matrix, labels: Matrix, k: int) -> Matrix:
    """`[run, label, column]`: the sum of the rows that have each of k labels."""
    from scipy import sparse

    runs = labels.shape[1]
    places, starts = (labels + k * np.arange(runs)).ravel(), np.arange(len(rows) + 1) * runs
    ones = np.ones(labels.size, rows.dtype)
    members = sparse.csc_array((ones, places, starts), (runs * k, len(rows)))
    return np.asarray(members @ rows).reshape(runs, k, rows.shape[1])


def nearest_centres(vectors: Matrix, centres: Matrix) -> Matrix:
    """Label vectors by their highest cosine with the centres `[run, label, column]`."""
    runs, k, columns = centres.shape
    cosines = vectors @ unit_rows(centres).reshape(runs * k, columns).T
    return np.asarray(cosines.reshape(-1, runs, k).argmax(axis=2))


def _fill_empty(labels: Matrix, vectors: Matrix, centres: Matrix) -> None:
    """Give each empty cluster the vector that fits its own worst, of those that can be spared."""
    sizes = np.bincount(labels, minlength=len(centres))
    if not (empty := np.flatnonzero(sizes == 0).tolist()):
        return
    for place in np.argsort(np.einsum("ij,ij->i", vectors, centres[labels]), kind="stable"):
        if sizes[labels[place]] > 1:
            sizes[labels[place]] -= 1
            labels[place] = empty.pop()
            if not empty:
                return
