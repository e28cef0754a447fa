"""The search index, which needs only NumPy once it is built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import log

import numpy as np

from textcode.plugin import Corpus, Matrix, State, cached


@dataclass(frozen=True)
class Index:
    # Roots, commonest first. Those that have a vector come before those that have none.
    terms: list[str]
    # Term t is the corpus's words `positions[term_starts[t]:term_starts[t + 1]]`.
    term_starts: Matrix
    positions: Matrix
    term_vectors: Matrix
    # Near 1 for most terms, and near 0 for the commonest.
    rarity: Matrix
    # Passage p is the corpus's words from `starts[p]` up to `starts[p + 1]`.
    starts: Matrix
    passage_vectors: Matrix
    # Passages with like vectors share a number, wherever they stand.
    subjects: Matrix
    # For each passage: its text, its book, and its characters in the text's document.
    texts: Matrix
    books: Matrix
    spans: Matrix

    @classmethod
    def of(cls, corpus: Corpus, words: int) -> "Index":
        def build() -> State:
            from .indexing import build_index

            return vars(build_index(corpus, words))

        return cls(**cached(("search", corpus, words), build))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @cached_property
    def counts(self) -> Matrix:
        return np.diff(self.term_starts)

    def occurrences(self, term: int) -> Matrix:
        return self.positions[self.term_starts[term] : self.term_starts[term + 1]]

    def information(self, term: int) -> float:
        return log(len(self.positions) / self.counts[term])

    def phrase(self, terms: Sequence[int]) -> Matrix:
        """The positions from which these terms follow one another."""
        rarest, *others = sorted(range(len(terms)), key=lambda place: -terms[place])
        starts = self.occurrences(terms[rarest]) - rarest
        for place in others:
            positions, wanted = self.occurrences(terms[place]), starts + place
            starts = starts[positions.take(positions.searchsorted(wanted), mode="clip") == wanted]
            if not len(starts):
                break
        return starts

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
