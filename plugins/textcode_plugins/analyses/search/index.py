"""The search index, which needs only NumPy once it is built."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import log

import numpy as np

from textcode.plugin import Matrix, smooth_inverse_frequency

from .running_terms import RunningTerms


@dataclass(frozen=True)
class Index:
    # Roots, commonest first. Those that have a vector come before those that have none.
    terms: list[str]
    counts: Matrix
    term_vectors: Matrix
    # As in `Passages`.
    running: RunningTerms
    starts: Matrix
    texts: Matrix
    spans: Matrix
    tallies: Matrix
    passage_vectors: Matrix
    # Passages with like vectors share a subject, wherever they stand.
    subjects: Matrix
    books: Matrix
    # The kind of model that gave the vectors, if one did.
    model: str | None

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @cached_property
    def weights(self) -> Matrix:
        return smooth_inverse_frequency(self.counts)

    @property
    def length(self) -> int:
        return len(self.running.common)

    def information(self, term: int) -> float:
        return log(self.length / self.counts[term])

    def per_passage(self, positions: Matrix) -> Matrix:
        """How many of these ascending positions each passage has."""
        if len(positions) > len(self.starts):
            return np.diff(positions.searchsorted(self.starts)).astype(np.float32)
        passages = self.starts.searchsorted(positions, side="right") - 1
        return np.bincount(passages, minlength=len(self.texts)).astype(np.float32)

    def vectors(self, terms: Matrix) -> Matrix:
        """A unit vector for each term, or zeros for one too rare to have one."""
        known = (terms < len(self.term_vectors))[:, None]
        return unpacked(self.term_vectors.take(terms, axis=0, mode="clip") * known)


def packed(unit_vectors: Matrix) -> Matrix:
    """One byte for each component, which keeps the index quick to load."""
    return np.asarray(np.rint(unit_vectors * 127), np.int8)


def unpacked(vectors: Matrix) -> Matrix:
    return np.asarray(vectors * np.float32(1 / 127))
