"""Rows as vectors: their lengths, and the axes along which they vary."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.execution import parallel_map

Matrix = NDArray[Any]

_BLOCKS = 4


def unit_rows(rows: Matrix, shortest: float = 1e-12) -> Matrix:
    """Each row at length 1. One under `shortest` is taken for noise, and is not blown up."""
    scaled: Matrix = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), shortest)
    return scaled


def principal_axes(rows: Matrix, rank: int, seed: int, iterations: int = 2) -> Matrix:
    """Orthonormal rows that span about the first `rank` right singular vectors of `rows`.

    This is randomized subspace iteration. scikit-learn's takes a second to import.
    """
    axes = np.zeros((rank, rows.shape[1]), np.float32)
    if not rank:
        return axes
    # Sums of random rows already lean towards the main axes, and cost no product.
    for turn, row in enumerate(np.random.default_rng(seed).permutation(len(rows))):
        axes[turn % rank] += rows[row]
    blocks = np.array_split(rows, _BLOCKS)
    for _ in range(iterations):
        axes = _multiply(blocks, _orthonormal(axes))
    return _orthonormal(axes)


def without_axes(rows: Matrix, axes: Matrix) -> Matrix:
    """The rows less their projections on some orthonormal axes."""
    rest: Matrix = rows - rows @ axes.T @ axes
    return rest


def _multiply(blocks: list[Matrix], axes: Matrix) -> Matrix:
    product: Matrix = np.sum(parallel_map(lambda block: axes @ block.T @ block, blocks), 0)
    return product


def _orthonormal(rows: Matrix) -> Matrix:
    """Rows with the same span. Texts that repeat themselves may span fewer."""
    exact = rows.astype(np.float64)
    squares, axes = np.linalg.eigh(exact @ exact.T)
    spanned = squares > 1e-10 * squares.max(initial=0)
    return np.asarray((axes[:, spanned] / np.sqrt(squares[spanned])).T @ exact, np.float32)
