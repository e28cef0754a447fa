"""Ridge regression from n-gram rates to authors, solved in closed form over the rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from textcode.plugin import Matrix, State, parallel_map
from textcode_plugins.attribution.ridge.kernels import add_products

PENALTY = 0.01
# Added to every product of two rows, which leaves the intercept all but unpenalized.
INTERCEPT = 100
# Added to each variance, in squared occurrences per 1,000 words of a 1,000-word row.
VARIANCE_FLOOR = 0.03
# A feature counts by its F ratio between authors, damped by these two.
RATIO_FLOOR = 0.1
RATIO_OFFSET = 3
# A family counts as having at least this share of all the variance, or a few features could rule.
LEAST_VARIANCE = 0.035
# The variance over all rows counts as this many degrees of freedom within authors.
BORROWED_FREEDOM = 30
# Strangers' scores spread less the more rows were learnt, about as this power of their number.
# Undoing that lets a model that was fitted on part of the texts calibrate the whole one.
DEVIATION_BY_ROWS = 0.25
# An author who stands far apart lends high scores to strangers too. When such an author comes
# first, the whole row is scaled back by this power, which leaves the ranking alone.
TRUST = 0.75
# A column that fills more of its rows than this is cheaper to multiply as a dense one.
DENSE_SHARE = 0.08
# A triangular matrix is multiplied this many rows at a time, to skip its zeros.
_PANEL = 128


@dataclass(frozen=True)
class Rows:
    """The known texts as rows of rates: common features in a dense block, the rest in a sparse."""

    dense: Matrix
    sparse: csr_array
    # The feature that each column stands for, dense columns first.
    features: Matrix
    authors: Matrix
    books: Matrix
    thousands: Matrix

    @classmethod
    def of(cls, blocks: list[csr_array], authors: Matrix, books: Matrix, thousands: Matrix) -> Rows:
        """From a block of columns for each kind of feature."""
        filled = [np.bincount(block.indices, minlength=block.shape[1]) for block in blocks]
        is_common = [each > DENSE_SHARE * len(authors) for each in filled]
        edges = np.cumsum([0, *map(np.sum, is_common)])
        dense = np.empty((len(authors), edges[-1]), np.float32)

        def divide(task: tuple[int, csr_array]) -> csr_array:
            number, block = task
            columns, common = slice(*edges[number : number + 2]), np.flatnonzero(is_common[number])
            for start in range(0, len(authors), _PANEL):
                rows = slice(start, start + _PANEL)
                dense[rows, columns] = block[rows][:, common].toarray()
            return block[:, ~is_common[number]]

        sparse = parallel_map(divide, enumerate(blocks))
        features = np.argsort(~np.concatenate(is_common), kind="stable")
        return cls(dense, hstack(sparse, "csr"), features, authors, books, thousands)


def summing(groups: Matrix) -> csr_array:
    """The matrix that adds up the rows in each group."""
    places = groups.astype(np.int32), np.arange(len(groups), dtype=np.int32)
    return csr_array((np.ones(len(groups), np.float32), places))


def fit_weights(rows: Rows, kept: Matrix, families: Matrix, shares: Matrix) -> State:
    """Learn from the rows in `kept`. Scores are (rates - centre) @ weights - offsets.

    `families` numbers each feature's family, and `shares` says how much each family counts.
    """
    authors = np.unique(rows.authors[kept], return_inverse=True)[1]
    count, split = authors.max() + 1, rows.dense.shape[1]
    dense, sparse = rows.dense[kept], rows.sparse[kept]
    centre, within, total = np.hstack([_moments(block, authors) for block in (dense, sparse)])

    freedom, noise = len(kept) - count, np.mean(1 / rows.thousands[kept])
    variance = (within + BORROWED_FREEDOM * total) / (freedom + BORROWED_FREEDOM)
    between = np.maximum(len(kept) * total - within, 0) / (count - 1)
    ratio = (between / (variance + RATIO_FLOOR * noise) + RATIO_OFFSET) / (1 + RATIO_OFFSET)
    # Among few authors the ratio is mostly one author's noise, and would flatter held-out scores.
    precision = ratio ** max(0, 1 - 4 / count) / (variance + VARIANCE_FLOOR * noise)
    family = families[rows.features]
    variances = np.bincount(family, precision * total, len(shares))
    precision *= (
        shares / shares.sum() / np.maximum(variances, LEAST_VARIANCE * variances.sum() + 1)
    )[family]
    scale, centre = np.sqrt(precision).astype(np.float32), centre.astype(np.float32)

    dense -= centre[:split]
    dense *= scale[:split]
    sparse.data *= scale[split:][sparse.indices]
    # The sparse block is centred only in the products, where it stays sparse.
    middle = (centre * scale)[split:]
    overlap = sparse @ middle
    gram = sparse_gram(sparse)
    gram += dense @ dense.T
    gram += middle @ middle - overlap - overlap[:, None]
    duals, out_of_fold = solve(gram, authors, rows.books[kept])

    weights = np.vstack([dense.T @ duals, sparse.T @ duals - np.outer(middle, duals.sum(axis=0))])
    weights *= scale[:, None]
    # In units of its own noise, no author wins merely by having scores that vary widely.
    deviation = np.sqrt((variance + VARIANCE_FLOOR * noise / 10).astype(np.float32) @ weights**2)
    unit = len(kept) ** DEVIATION_BY_ROWS / np.maximum(deviation, np.float32(1e-6))
    # Unseen texts drift towards the authors with most text. Measuring each author's score from
    # where the others' unseen books fall takes that drift away.
    means = summing(authors) @ out_of_fold / np.bincount(authors)[:, None]
    offsets = unit * (means.sum(axis=0) - np.diag(means)) / (count - 1)
    columns = np.argsort(rows.features)
    weights *= unit
    return {
        "weights": weights[columns],
        "centre": centre[columns],
        "offsets": offsets - offsets.mean(),
        "trust": (np.median(unit) / unit) ** TRUST,
        "unit": float(np.median(unit)),
    }


def solve(gram: Matrix, authors: Matrix, books: Matrix) -> tuple[Matrix, Matrix]:
    """The dual coefficients, and each row's exact prediction from a fit without its book."""
    count = authors.max() + 1
    targets = np.eye(count)[authors] - 1 / count
    factor = np.add(gram, INTERCEPT, dtype=float)
    factor[np.diag_indices_from(factor)] += PENALTY
    _to_inverse_factor(factor)
    duals = factor.T @ (factor @ targets)
    out_of_fold = targets - duals / np.einsum("ij,ij->j", factor, factor)[:, None]
    sizes = np.bincount(authors)
    for book in np.flatnonzero(np.bincount(books) > 1):
        rows = np.flatnonzero(books == book)
        # Without the only book of one of two authors nothing is left to learn, so it goes by rows.
        if count > 2 or len(rows) < sizes[authors[rows[0]]]:
            own = factor[:, rows]
            out_of_fold[rows] = targets[rows] - np.linalg.solve(own.T @ own, duals[rows])
    if count == 2 and sizes.min() == 1:
        out_of_fold = targets
    return duals.astype(np.float32), out_of_fold


def sparse_gram(block: csr_array) -> Matrix:
    """block @ block.T, dense."""
    by_column, upper = block.tocsc(), np.zeros((block.shape[0],) * 2, np.float32)
    starts, rows, values = by_column.indptr, by_column.indices, by_column.data
    add_products(block.indptr, block.indices, starts, rows, values, starts.copy(), upper)
    gram: Matrix = upper + upper.T
    np.fill_diagonal(gram, upper.diagonal())
    return gram


def _to_inverse_factor(matrix: Matrix) -> None:
    """Overwrite a matrix with the inverse of its Cholesky factor, by halves.

    That is under half the work of `linalg.inv`, and unlike SciPy's LAPACK it frees other threads.
    """
    half = len(matrix) // 2
    if half < 48:
        matrix[:] = np.linalg.inv(np.linalg.cholesky(matrix))
        return
    first, above, second = matrix[:half, :half], matrix[:half, half:], matrix[half:, half:]
    _to_inverse_factor(first)
    _multiply_by_lower(first, above)
    second -= above.T @ above
    _to_inverse_factor(second)
    below = matrix[half:, :half]
    for start in range(0, half, _PANEL):
        panel = slice(start, start + _PANEL)
        below[:, panel] = above[start:].T @ -first[start:, panel]
    _multiply_by_lower(second, below)
    above[:] = 0


def _multiply_by_lower(lower: Matrix, block: Matrix) -> None:
    """Overwrite `block` with lower @ block, from the bottom up."""
    for start in reversed(range(0, len(lower), _PANEL)):
        stop = start + _PANEL
        block[start:stop] = lower[start:stop, :stop] @ block[:stop]


def _moments(block: Any, authors: Matrix) -> Matrix:
    """Each column's mean with authors counting alike, squares within authors, and variance."""
    sizes = np.bincount(authors).astype(np.float32)
    sums = summing(authors) @ block
    if isinstance(block, np.ndarray):
        squares = np.einsum("rf,rf->f", block, block)
    else:
        sums = sums.toarray()
        squares = np.bincount(block.indices, block.data**2, block.shape[1])
    within = squares - (1 / sizes) @ sums**2
    total = squares / len(authors) - (sums.sum(axis=0) / len(authors)) ** 2
    moments: Matrix = np.maximum([(1 / sizes) @ sums / len(sizes), within, total], 0)
    return moments
