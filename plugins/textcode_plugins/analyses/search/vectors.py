"""Vectors for terms, by latent semantic analysis or from a model, and their means for passages."""

from functools import cached_property

import numpy as np
from scipy import sparse

from textcode.plugin import (
    Categorizes,
    Matrix,
    TextcodeError,
    Trained,
    seed,
    truncated_svd,
    unit_rows,
    vectors_of,
)

from .cutting import Passages

# On ten English and nine French novels, more of either ranked no better.
_VOCABULARY, _DIMENSIONS = 30_000, 64
_SAMPLED_WORDS = 3_000_000
# With nearly as many dimensions as passages, vectors would only say which passages have a word.
_PASSAGES_PER_DIMENSION, _LEAST_DIMENSIONS = 8, 4


class Bags:
    """Passages as counts of their topical terms: those that are neither commonest nor rare."""

    def __init__(self, passages: Passages, counts: Matrix) -> None:
        self._running, self._starts = passages.running.common, passages.starts
        self.size = int(np.clip(np.count_nonzero(counts >= 2), 1, _VOCABULARY))
        commonest = np.count_nonzero(counts > max(len(self._running) // 1000, 200))
        self._first = min(int(commonest), self.size // 2)

    @cached_property
    def sample(self) -> sparse.csr_array:
        """Evenly spaced passages, enough to learn from."""
        step = -(-len(self._running) // _SAMPLED_WORDS)
        starts, stops = self._starts[:-1:step], self._starts[1::step]
        spans = map(slice, starts.tolist(), stops.tolist())
        terms = np.concatenate([self._running[span] for span in spans])
        return self._count(terms, np.append(0, np.cumsum(stops - starts)))

    def between(self, first: int, stop: int) -> sparse.csr_array:
        bounds = self._starts[first : stop + 1]
        return self._count(self._running[bounds[0] : bounds[-1]], bounds - bounds[0])

    def _count(self, terms: Matrix, bounds: Matrix) -> sparse.csr_array:
        kept = np.flatnonzero((terms >= self._first) & (terms < self.size))
        columns, starts = terms.take(kept).astype(np.int32), kept.searchsorted(bounds)
        ones = np.ones(len(kept), np.float32)
        return sparse.csr_array(
            (ones, columns, starts.astype(np.int32)), (len(bounds) - 1, self.size)
        )


def latent_semantic_vectors(bags: sparse.csr_array, counts: Matrix) -> Matrix:
    """Alike for terms that are found in passages on the same topics. Zeros for those in none."""
    weighted = bags.tocsc()
    weighted.sum_duplicates()
    passages, frequencies = bags.shape[0], np.diff(weighted.indptr)
    inverse = np.log((passages + 1) / frequencies.clip(1), dtype=np.float32)
    weighted.data = np.log1p(weighted.data) * np.repeat(inverse, frequencies)
    rank = int(np.clip(passages // _PASSAGES_PER_DIMENSION, _LEAST_DIMENSIONS, _DIMENSIONS))
    values, axes = truncated_svd(weighted.tocsr(), rank, seed())
    seen = (frequencies > 0)[:, None]
    vectors, weights = unit_rows(axes.T * values) * seen, np.sqrt(counts[: len(seen)])
    # What all terms have in common says nothing of a topic.
    centred = (vectors - weights @ vectors / weights.sum()) * seen
    return np.ascontiguousarray(unit_rows(centred), np.float32)


def model_vectors(trained: Trained, terms: list[str]) -> Matrix:
    """Each term's code, the mean of its senses' codes, or its category's. Zeros if it has none."""
    vectors = vectors_of(trained)
    roots = vectors.roots or vectors.items
    rows = {root: row for row, root in enumerate(dict.fromkeys(roots))}
    sums = np.zeros((len(rows) + 1, vectors.matrix.shape[1]), np.float32)
    weighted = unit_rows(vectors.matrix) * np.maximum(vectors.counts, 1)[:, None]
    np.add.at(sums, [rows[root] for root in roots], weighted.astype(np.float32))
    items = map(trained.item_of, terms) if isinstance(trained, Categorizes) else terms
    found = sums[[rows.get(item or "", -1) for item in items]]
    if not found.any():
        raise TextcodeError(
            f"The {trained.model.name} model knows none of the recurring words of these texts",
            "Train it on texts in their language, or drop --model.",
        )
    return unit_rows(found)
