"""Rows as vectors: their lengths, and the axes along which they vary."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.execution import parallel_map

Matrix = NDArray[Any]

_BLOCKS = 4
# The last axes of a randomized subspace are the least exact, so a few more are found and dropped.
_OVERSAMPLING = 10


def unit_rows(rows: Matrix, shortest: float = 1e-12) -> Matrix:
    """Each row at length 1. One under `shortest` is taken for noise, and is not blown up."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    scaled: Matrix = rows / np.maximum(lengths, shortest)
    return scaled


def principal_axes(rows: Matrix, rank: int, seed: int, iterations: int = 2) -> Matrix:
    """Orthonormal rows that span about the first `rank` right singular vectors of `rows`.

    This is randomized subspace iteration. scikit-learn's takes a second to import. The rows
    may be a SciPy CSR array.
    """
    axes = np.zeros((rank, rows.shape[1]), np.float32)
    if not rank:
        return axes
    # Sums of random rows already lean towards the main axes, and cost no product.
    order = np.random.default_rng(seed).permutation(rows.shape[0])
    for axis in range(rank):
        axes[axis] = rows[order[axis::rank]].sum(axis=0)
    edges = np.linspace(0, len(order), _BLOCKS + 1, dtype=int)
    blocks = [rows[start:stop] for start, stop in pairwise(edges)]
    for _ in range(iterations):
        axes = _multiply(blocks, _orthonormal(axes))
    return _orthonormal(axes)


def truncated_svd(rows: Matrix, rank: int, seed: int, iterations: int = 2) -> tuple[Matrix, Matrix]:
    """The first singular values in order, and their `principal_axes`. Any lacking are zeros."""
    basis = principal_axes(rows, rank + _OVERSAMPLING, seed, iterations)
    image = (rows @ basis.T).astype(np.float64)
    squares, rotation = np.linalg.eigh(image.T @ image)
    values, axes = np.zeros(rank, np.float32), np.zeros((rank, rows.shape[1]), np.float32)
    values[: len(basis)] = np.sqrt(squares[::-1][:rank].clip(0))
    axes[: len(basis)] = rotation[:, ::-1][:, :rank].T.astype(np.float32) @ basis
    return values, axes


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
