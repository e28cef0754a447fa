"""The table that every method reads: a row for each text and a column for each feature."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from textcode.methods.linear_algebra import Matrix


class SparseRows(NamedTuple):
    """Compressed sparse rows. SciPy's would add a fifth of a second to every quick command."""

    values: Matrix
    columns: Matrix
    starts: Matrix
    width: int

    @classmethod
    def stacked(cls, parts: Sequence[SparseRows], width: int) -> SparseRows:
        if len(parts) == 1:
            return parts[0]
        sizes = np.concatenate([[0], *(np.diff(part.starts) for part in parts)])
        values = np.concatenate([np.empty(0, np.float32), *(part.values for part in parts)])
        columns = np.concatenate([np.empty(0, np.int32), *(part.columns for part in parts)])
        starts = np.cumsum(sizes, dtype=np.int32 if len(values) < 1 << 31 else np.int64)
        return cls(values, columns, starts, width)


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """`counts` is how much of each feature each text has, and `lengths` out of how many."""

    counts: Matrix | SparseRows
    lengths: Matrix

    @property
    def width(self) -> int:
        return self.counts.width if isinstance(self.counts, SparseRows) else self.counts.shape[1]

    def dense(self, out: Matrix | None = None) -> Matrix:
        """The counts as an array, written into `out` if that is given as zeros."""
        if not isinstance(self.counts, SparseRows):
            if out is None:
                return self.counts
            out[:] = self.counts
            return out
        from textcode.methods.ngram_kernels import scatter

        rows = np.zeros((len(self.lengths), self.width), np.float32) if out is None else out
        scatter(*self.counts[:3], rows)
        return rows

    def sparse(self) -> Any:
        """The counts as a SciPy `csr_array` of float32, which may share their memory."""
        from scipy.sparse import csr_array

        if isinstance(self.counts, SparseRows):
            return csr_array(self.counts[:3], shape=(len(self.lengths), self.width))
        return csr_array(self.counts, dtype=np.float32)

    def totals(self, rows: Matrix | None = None) -> Matrix:
        """Each feature's count in all the texts, or in those that `rows` marks as true."""
        rows = np.ones(len(self.lengths), bool) if rows is None else rows
        if not isinstance(self.counts, SparseRows):
            return np.asarray(self.counts[rows].sum(axis=0, dtype=float))
        values, columns, starts, width = self.counts
        return np.bincount(columns, values * np.repeat(rows, np.diff(starts)), width)

    def document_frequencies(self) -> Matrix:
        """How many of the texts have each feature."""
        if not isinstance(self.counts, SparseRows):
            return np.asarray(np.count_nonzero(self.counts, axis=0))
        return np.bincount(self.counts.columns, minlength=self.width)

    def frequencies(self) -> Matrix:
        """The counts as shares of each text's length."""
        shares: Matrix = self.dense() / np.maximum(self.lengths, 1, dtype=float)[:, None]
        return shares
