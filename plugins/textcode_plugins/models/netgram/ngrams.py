"""Counts of what follows each context in a stream of categories.

A stream is an array of category numbers in which BLANK stands before every sentence.
Every model here learns from these counts, so a context met a thousand times is computed once.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

BLANK = 0  # the paper's DUM
CELLS_AT_ONCE = 1 << 19


def contexts_of(stream: Integers, order: int) -> tuple[Integers, Integers]:
    """The order - 1 categories before each word, nearest first, and the word's own."""
    positions = np.flatnonzero(stream != BLANK)
    successors = stream[positions]
    contexts = np.empty((len(positions), order - 1), np.int16)
    inside = np.ones(len(positions), np.bool_)
    for lag in range(order - 1):
        positions -= inside  # a context stops at the head of its sentence
        contexts[:, lag] = stream[positions]
        inside = contexts[:, lag] != BLANK
    return contexts, successors


def sentence_numbers(stream: Integers) -> Integers:
    return np.cumsum(stream == BLANK, dtype=np.int32) - 1


def hold_out(stream: Integers, share: float, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Mark the positions of a random share of the sentences, and of one at least."""
    sentences = sentence_numbers(stream)
    total = int(sentences[-1]) + 1
    return (rng.permutation(total) < max(1, round(share * total)))[sentences]


def _extended(
    rows: Integers, distinct: int, column: Integers, categories: int
) -> tuple[Integers, int]:
    """The rank of each (row, category) among the distinct ones, and how many those are."""
    limit = distinct * categories
    keys = np.multiply(rows, categories, dtype=np.int32 if limit < 2**31 else np.int64)
    keys += column
    if limit > 4 * len(keys):
        found, ranks = np.unique(keys, return_inverse=True)
        return ranks, len(found)
    present = np.zeros(limit, np.bool_)
    present[keys] = True
    return (np.cumsum(present, dtype=np.int32) - 1)[keys], int(present.sum())


@dataclass(frozen=True)
class Ngrams:
    """A sparse table with one row per distinct context, in sorted order."""

    categories: int
    contexts: Integers
    rows: Integers  # these three have one entry per distinct n-gram
    successors: Integers
    counts: Floats

    @classmethod
    def of(cls, stream: Integers, order: int, categories: int) -> Ngrams:
        return cls.tally(*contexts_of(stream, order), categories)

    @classmethod
    def tally(cls, contexts: Integers, successors: Integers, categories: int) -> Ngrams:
        rows: Integers = np.zeros(len(successors), np.int32)
        distinct = 1
        for column in contexts.T:
            rows, distinct = _extended(rows, distinct, column, categories)
        cells, filled = _extended(rows, distinct, successors, categories)
        example = np.empty(filled, np.int32)
        example[cells] = np.arange(len(cells), dtype=np.int32)
        firsts = example[np.searchsorted(rows[example], np.arange(distinct))]
        counts = np.bincount(cells).astype(np.float64)
        return cls(categories, contexts[firsts], rows[example], successors[example], counts)

    @property
    def order(self) -> int:
        return int(self.contexts.shape[1]) + 1

    @cached_property
    def totals(self) -> Floats:
        """How often each context occurs."""
        return np.bincount(self.rows, self.counts).astype(np.float64)

    @cached_property
    def _starts(self) -> Integers:
        return np.searchsorted(self.rows, np.arange(len(self.contexts) + 1))

    @cached_property
    def _keys(self) -> NDArray[np.bytes_]:
        return _sort_keys(self.contexts)

    def dense(self, rows: Integers) -> Floats:
        """The count of every category after each of these contexts."""
        first = self._starts[rows]
        lengths = self._starts[rows + 1] - first
        ends = np.cumsum(lengths)
        cells = np.arange(ends[-1]) + np.repeat(first - ends + lengths, lengths)
        table = np.zeros((len(rows), self.categories), np.float32)
        table[np.repeat(np.arange(len(rows)), lengths), self.successors[cells]] = self.counts[cells]
        return table

    def after(self, contexts: Integers) -> Floats:
        """The counts after any contexts, cut to this order; zeros for one never met."""
        keys = _sort_keys(contexts[:, : self.order - 1])
        rows = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        counts: Floats = self.dense(rows) * (self._keys[rows] == keys)[:, None]
        return counts

    def blocks(self) -> Iterator[tuple[Integers, Floats]]:
        """All contexts with their counts, few enough at a time to keep memory flat."""
        size = max(1, CELLS_AT_ONCE // self.categories)
        for first in range(0, len(self.contexts), size):
            rows = np.arange(first, min(first + size, len(self.contexts)))
            yield self.contexts[rows], self.dense(rows)


def _sort_keys(contexts: Integers) -> NDArray[np.bytes_]:
    """Rows as byte strings that sort as the rows do; the padding lets a row be empty."""
    padded = np.pad(contexts, ((0, 0), (0, 1))).astype(">u2", order="C")
    return padded.view(f"S{2 * padded.shape[1]}").ravel()
