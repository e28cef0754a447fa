"""Word vectors from counts: positive pointwise mutual information, reduced by SVD."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.float32]
Indices = NDArray[np.integer]

_CHUNK = 500_000


@dataclass(frozen=True)
class Stream:
    """Running words, each with the number of its paragraph and text. Word 0 is any rare word."""

    words: Indices
    paragraphs: Indices
    texts: Indices


def unit(vectors: NDArray[np.floating]) -> Matrix:
    """Scale each row to length one. Rows of zeros stay as they are."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


def weighted_rows(columns: Indices, weights: NDArray[np.floating], width: int) -> sparse.csr_array:
    """The sparse matrix whose row i holds weights[i] at columns[i]."""
    rows, each = columns.shape
    starts = np.arange(rows + 1, dtype=np.int32) * each
    values = weights.astype(np.float32, copy=False).ravel()
    return sparse.csr_array((values, columns.ravel(), starts), shape=(rows, width))


def count_followers(
    words: Indices, sections: Indices, size: int, distances: Sequence[int], weights: Sequence[float]
) -> sparse.csr_array:
    """Weighted counts of the words that follow each word within a section."""
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for start in range(0, len(words), _CHUNK):
        here = np.arange(start, min(start + _CHUNK, len(words)), dtype=np.int32)[:, None]
        there = here + np.array(distances, dtype=np.int32)
        inside = (there < len(words)) & (sections.take(there, mode="clip") == sections[here])
        followers = weighted_rows(
            words.take(there, mode="clip"), inside * np.array(weights, dtype=np.float32), size
        )
        counts += weighted_rows(words[here], np.ones(here.shape), size).T.tocsr() @ followers
    return counts


def positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, log P(column | row) / P(column)), with rare columns damped by the power 3/4."""
    rows = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    columns = counts.sum(axis=0) ** 0.75
    ratio = counts.data * columns.sum() / (rows * columns[counts.indices])
    information = counts.copy()
    information.data = np.log(np.maximum(ratio, 1)).astype(np.float32)
    information.eliminate_zeros()
    return information


def principal_axes(
    matrix: sparse.csr_array, rank: int, rng: np.random.Generator
) -> tuple[Matrix, Matrix]:
    """Leading left singular vectors and values, by randomized subspace iteration.

    scikit-learn has the same method, but importing it takes longer than this does on a novel.
    """
    basis = rng.standard_normal((matrix.shape[0], rank + 10), dtype=np.float32)
    for _ in range(3):
        basis = _orthogonalize(matrix @ (matrix.T @ basis))
    image = (matrix.T @ basis).astype(np.float64)
    squares, rotation = np.linalg.eigh(image.T @ image)
    axes = basis @ rotation[:, ::-1][:, :rank].astype(np.float32)
    return axes, np.sqrt(squares[::-1][:rank].clip(0)).astype(np.float32)


def _orthogonalize(vectors: Matrix) -> Matrix:
    """An orthonormal basis from the small Gram matrix, several times quicker than QR."""
    exact = vectors.astype(np.float64)
    squares, rotation = np.linalg.eigh(exact.T @ exact)
    scale = np.where(squares > 1e-12 * squares[-1], np.maximum(squares, 1e-30) ** -0.5, 0)
    return (exact @ (rotation * scale)).astype(np.float32)


def embed(
    counts: sparse.csr_array, frequencies: Indices, rank: int, rng: np.random.Generator
) -> Matrix:
    """A unit vector for each row of counts, with what all words have in common removed."""
    information = positive_pmi(counts)
    axes, strengths = principal_axes(information, rank, rng)
    seen = (np.diff(information.indptr) > 0)[:, None]
    vectors = unit(axes * np.sqrt(strengths)) * seen
    weights = np.sqrt(frequencies)
    return unit((vectors - weights @ vectors / weights.sum()) * seen)
