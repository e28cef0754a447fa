"""Distances from each of our rows to each of theirs."""

import numpy as np

from textcode.methods.linear_algebra import Matrix


def manhattan_distances(ours: Matrix, theirs: Matrix) -> Matrix:
    from textcode.methods.distance_kernels import add_differences

    precision = np.result_type(ours, theirs)
    distances = np.zeros((len(ours), len(theirs)), precision)
    ours, theirs = np.ascontiguousarray(ours, precision), np.ascontiguousarray(theirs, precision)
    add_differences(ours, theirs, distances)
    return distances


def euclidean_distances(ours: Matrix, theirs: Matrix) -> Matrix:
    squares = _squares(ours)[:, None] + _squares(theirs) - 2 * ours @ theirs.T
    distances: Matrix = np.sqrt(squares.clip(0))
    return distances


def cosine_distances(ours: Matrix, theirs: Matrix) -> Matrix:
    """One minus the cosine. A row of zeros is at 1 from every other row, and 0 from its like."""
    our_norms, their_norms = np.sqrt(_squares(ours)), np.sqrt(_squares(theirs))
    norms = np.outer(our_norms, their_norms)
    distances: Matrix = np.clip(1 - ours @ theirs.T / np.where(norms > 0, norms, 1), 0, 2)
    distances[np.ix_(our_norms == 0, their_norms == 0)] = 0
    return distances


def _squares(rows: Matrix) -> Matrix:
    squares: Matrix = np.einsum("ij,ij->i", rows, rows)
    return squares
