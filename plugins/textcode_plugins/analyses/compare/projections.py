"""Texts on two axes: by principal components of their profiles, or by scaling their distances."""

from typing import NamedTuple

import numpy as np

from textcode.plugin import Matrix


class Projection(NamedTuple):
    points: Matrix
    # Each axis's share of the variance.
    shares: Matrix


def principal_components(reference: Matrix, others: Matrix | None) -> tuple[Projection, Matrix]:
    """The rows' places, with those of `others` first, and the columns' loadings, of length 1.

    The reference rows alone choose the axes.
    """
    mean = reference.mean(axis=0, dtype=np.float64)
    centred = reference - mean
    if len(centred) < centred.shape[1]:
        values, vectors = _leading(centred @ centred.T)
        loadings = centred.T @ vectors / np.sqrt(np.where(values > 0, values, np.inf))
    else:
        values, loadings = _leading(centred.T @ centred)
    loadings *= _signs(centred @ loadings)
    rows = centred if others is None else np.vstack([others - mean, centred])
    return Projection(rows @ loadings, values / (np.vdot(centred, centred) or 1)), loadings


def classical_scaling(among: Matrix, others: Matrix | None = None) -> Projection:
    """Places that keep the distances `among` texts as well as two axes can.

    `others` are further texts' distances to those. They come first, placed by Gower's formula.
    """
    squares = among.astype(np.float64) ** 2
    means = squares.mean(axis=0)
    products = (means + means[:, None] - squares - means.mean()) / 2
    values, vectors = _leading(products)
    vectors *= _signs(vectors)
    points = vectors * np.sqrt(values)
    if others is not None:
        added = (means - others.astype(np.float64) ** 2) / 2 @ vectors
        points = np.vstack([added / np.sqrt(np.where(values > 0, values, np.inf)), points])
    return Projection(points, values / (np.trace(products) or 1))


def _leading(symmetric: Matrix) -> tuple[Matrix, Matrix]:
    """The two largest eigenvalues and their vectors. An axis that is lacking is all zeros."""
    from scipy.linalg import eigh

    size, values, vectors = len(symmetric), np.zeros(2), np.zeros((len(symmetric), 2))
    found, axes = eigh(symmetric, subset_by_index=(max(size - 2, 0), size - 1))
    real = found[::-1] > 1e-10 * max(found[-1], 0)
    values[: real.sum()], vectors[:, : real.sum()] = found[::-1][real], axes[:, ::-1][:, real]
    return values, vectors


def _signs(points: Matrix) -> Matrix:
    """An axis's sign is arbitrary. Fixing it keeps a figure from flipping between machines."""
    signs: Matrix = np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    return signs
