"""Word vectors from counts: positive pointwise mutual information, reduced by SVD."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textcode.plugin import parallel_map, truncated_svd, unit_rows

Matrix = NDArray[np.float32]
Indices = NDArray[np.integer]

UNKNOWN = 0
TOPIC_WINDOW = 10
VOCABULARY = 30_000
_LEARNING_WORDS = 2_000_000
_STRETCH = 10_000
_CHUNK = 500_000


@dataclass(frozen=True)
class WordStream:
    """Running words, of which 0 is any rare word: `numbering[ids]`, looked up as they are needed.

    Paragraphs and texts are given by their bounds: where each starts, and then the length.
    """

    ids: Indices
    numbering: Indices
    paragraphs: Indices
    texts: Indices

    @cached_property
    def words(self) -> Indices:
        return self.numbering[self.ids]

    def at(self, positions: Indices) -> Indices:
        """The words at these positions, or at the nearest inside the stream."""
        return self.numbering.take(self.ids.take(positions, mode="clip"))

    def sample(self) -> "WordStream":
        """Enough to learn vectors from: evenly spaced stretches, if the stream is long."""
        if len(self.ids) <= _LEARNING_WORDS:
            return self
        starts = np.linspace(0, len(self.ids) - _STRETCH, _LEARNING_WORDS // _STRETCH, dtype=int)
        kept = starts[:, None] + np.arange(_STRETCH)

        def within_stretches(bounds: Indices) -> Indices:
            new = np.diff(section_at(bounds, kept), prepend=-1) > 0
            return np.append(np.flatnonzero(new), kept.size)

        paragraphs, texts = map(within_stretches, (self.paragraphs, self.texts))
        return WordStream(self.ids[kept.ravel()], self.numbering, paragraphs, texts)


def section_at(bounds: Indices, positions: Indices) -> Indices:
    return bounds.searchsorted(positions, side="right") - 1


def in_same_section(bounds: Indices, positions: Indices, others: Indices) -> NDArray[np.bool_]:
    section = section_at(bounds, positions)
    return (others >= bounds[section]) & (others < bounds[section + 1])


def weighted_rows(columns: Indices, weights: NDArray[np.floating], width: int) -> sparse.csr_array:
    """The sparse matrix whose row i holds weights[i] at columns[i]."""
    rows, each = columns.shape
    starts = np.arange(rows + 1, dtype=np.int32) * each
    values = weights.astype(np.float32, copy=False).ravel()
    return sparse.csr_array((values, columns.ravel(), starts), shape=(rows, width))


def count_followers(
    words: Indices, bounds: Indices, size: int, distances: Sequence[int], weights: Sequence[float]
) -> sparse.csr_array:
    """Weighted counts of the words that follow each word within a section."""

    def count(start: int) -> sparse.csr_array:
        here = np.arange(start, min(start + _CHUNK, len(words)), dtype=np.int32)[:, None]
        there = here + np.array(distances, dtype=np.int32)
        nearness = np.array(weights, dtype=np.float32) * in_same_section(bounds, here, there)
        followers = weighted_rows(words.take(there, mode="clip"), nearness, size)
        return weighted_rows(words[here], np.ones(here.shape), size).T.tocsr() @ followers

    none = sparse.csr_array((size, size), dtype=np.float32)
    return sum(parallel_map(count, range(0, len(words), _CHUNK)), none)


def positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, log P(column | row) / P(column)), with rare columns damped by the power 3/4."""
    rows = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    columns = counts.sum(axis=0) ** 0.75
    ratio = counts.data * columns.sum() / (rows * columns[counts.indices])
    information = counts.copy()
    information.data = np.log(np.maximum(ratio, 1)).astype(np.float32)
    information.eliminate_zeros()
    return information


def embed(
    counts: sparse.csr_array, frequencies: Indices, rank: int, rng: np.random.Generator
) -> Matrix:
    """A unit vector for each row of counts, with what all words have in common removed."""
    information = positive_pmi(counts)
    strengths, axes = truncated_svd(information.T.tocsr(), rank, int(rng.integers(1 << 32)), 3)
    seen = (np.diff(information.indptr) > 0)[:, None]
    vectors = unit_rows(axes.T * np.sqrt(strengths)) * seen
    weights = np.sqrt(frequencies)
    centred = (vectors - weights @ vectors / weights.sum()) * seen
    return np.ascontiguousarray(unit_rows(centred), np.float32)


def topic_vectors(
    stream: WordStream, counts: Indices, rank: int, rng: np.random.Generator
) -> Matrix:
    """Vectors that are alike for words found near the same words in a paragraph."""
    distances = range(1, TOPIC_WINDOW + 1)
    nearness = [1 - (distance - 1) / TOPIC_WINDOW for distance in distances]
    nearby = count_followers(stream.words, stream.paragraphs, len(counts), distances, nearness)
    known = _known(len(counts))
    by_window = (known @ (nearby + nearby.T) @ known).tocsr()
    return embed(by_window, counts, _rank(counts, rank), rng)


def grammar_vectors(
    stream: WordStream, counts: Indices, rank: int, rng: np.random.Generator
) -> Matrix:
    """Vectors that are alike for words with the same words one and two places from them."""
    adjacent = [count_followers(stream.words, stream.texts, len(counts), [d], [1]) for d in (1, 2)]
    sides = [side @ _known(len(counts)) for pairs in adjacent for side in (pairs, pairs.T)]
    return embed(sparse.hstack(sides, format="csr"), counts, _rank(counts, rank), rng)


def _known(size: int) -> sparse.dia_array:
    return sparse.diags_array((np.arange(size) != UNKNOWN).astype(np.float32))


def _rank(counts: Indices, most: int) -> int:
    """With nearly as many dimensions as words, vectors would memorize the text."""
    return int(np.clip(np.count_nonzero(counts >= 5) // 8, min(len(counts), 12), most))
