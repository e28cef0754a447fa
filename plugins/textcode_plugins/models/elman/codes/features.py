"""What the codes measure counts: words, pairs of words, and how the commonest words are used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.models.elman.network import aligned_zeros, padded_to_lanes

from . import kernels
from .reading import Reading

PAIRED_WORDS = 1023


@dataclass(frozen=True)
class Features:
    """A row of counts has the words, then the pairs, then the usage."""

    words: int
    pairs: Matrix  # [pair, 2] places in the word list
    codes: Matrix
    neighbors: Matrix  # [common item, side, dimension]: the mean code beside each

    @property
    def counted(self) -> int:
        return self.words + len(self.pairs)

    @property
    def width(self) -> int:
        return self.counted + int(self.neighbors.size)

    def count(self, reading: Reading, rows: Matrix) -> None:
        """Fill each row from its own equal section of a text."""
        # The two spare columns take the words and pairs that are not listed.
        counts = np.zeros((len(rows), self.counted + 2), np.float32)
        bounds = sections(len(reading.words), len(rows))
        kernels.count_words_and_pairs(reading.words, bounds, self._pair_columns, counts)
        rows[:, : self.words] = counts[:, : self.words]
        rows[:, self.words : self.counted] = counts[:, self.words + 1 : -1]
        sums, seen = _sum_neighbors(reading.items, len(rows), self._padded, len(self.neighbors))
        # Less what the word's frequency alone would bring, which is counted already.
        usage = sums[..., : self.codes.shape[1]] - seen * self.neighbors
        rows[:, self.counted :] = usage.reshape(len(rows), -1)

    @cached_property
    def _pair_columns(self) -> Matrix:
        side = min(self.words, PAIRED_WORDS) + 1
        columns = np.full((side, side), self.counted + 1, np.uint32)
        columns[*self.pairs.T] = self.words + 1 + np.arange(len(self.pairs))
        return columns

    @cached_property
    def _padded(self) -> Matrix:
        return _with_counter(self.codes)


def sections(length: int, count: int) -> Matrix:
    return np.arange(count + 1) * length // count


def commonest_pairs(readings: Sequence[Reading], words: int, count: int) -> Matrix:
    side = min(words, PAIRED_WORDS)
    table = np.zeros((side + 1, side + 1), np.int32)
    for reading in readings:
        kernels.count_all_pairs(reading.words, table)
    repeated = np.argwhere(table[:-1, :-1] > 2)
    return repeated[np.argsort(-table[*repeated.T], kind="stable")[:count]]


def mean_neighbors(texts: Sequence[Matrix], codes: Matrix, count: int) -> tuple[Matrix, Matrix]:
    """For the commonest items, the mean code on each side, and how often each is seen."""
    padded, total, seen = _with_counter(codes), np.zeros(1), np.zeros(1)
    for items in texts:
        sums, counts = _sum_neighbors(items, 1, padded, count)
        total, seen = total + sums[0, ..., : codes.shape[1]], seen + counts[0]
    return (total / np.maximum(seen, 1)).astype(np.float32), seen


def _with_counter(codes: Matrix) -> Matrix:
    """A last dimension of 1, whose sum is a count."""
    padded = padded_to_lanes(np.pad(codes, ((0, 0), (0, 1))))
    padded[:, -1] = 1
    return padded


def _sum_neighbors(items: Matrix, rows: int, padded: Matrix, count: int) -> tuple[Matrix, Matrix]:
    sums = aligned_zeros(rows, count + 1, 2, padded.shape[1])
    kernels.sum_neighbors(items, sections(len(items), rows), padded, sums)
    return sums[:, :-1], sums[:, :-1, :, -1:]
