"""The codes of the words on either side of the commonest words."""

from collections.abc import Iterable

import numpy as np

from textcode.plugin import Matrix, parallel_map, seed
from textcode_plugins.models.elman.autoencoder import Autoencoder
from textcode_plugins.models.elman.codes.kernels import sum_neighbors
from textcode_plugins.models.elman.network import aligned_zeros, padded_to_lanes
from textcode_plugins.models.elman.schedule import QUICK

DIMENSIONS, HIDDEN = 15, 16  # with the counter, a code is one vector of the kernels


def train_codes(stretches: list[Matrix], words: int, untrained: bool) -> Matrix:
    """A code for each word, and a last one that all other words share."""
    bounds, stream = np.cumsum([0, *map(len, stretches)]), np.concatenate(stretches)
    autoencoder = Autoencoder.random(words + 1, DIMENSIONS, HIDDEN, seed())
    if len(stream) > 2 * len(stretches) and not untrained:
        list(autoencoder.train(stream, QUICK, bounds, seed(), parallel_map))
    # A word that training never met has only its random code, which says nothing.
    codes: Matrix = autoencoder.codes * (np.bincount(stream, minlength=words + 1) > 0)[:, None]
    return codes


class UsageCounter:
    """`usual` is the mean code beside each common word: [word, side, dimension]."""

    def __init__(self, codes: Matrix, usual: Matrix) -> None:
        self._usual = usual
        # A last dimension of 1, whose sum is a count.
        self._padded = padded_to_lanes(np.pad(codes, ((0, 0), (0, 1))))
        self._padded[:, -1] = 1

    def sums(self, items: Matrix, bounds: Matrix) -> tuple[Matrix, Matrix]:
        """For each row, the summed codes beside each common word, and how many they are."""
        common, _, dimensions = self._usual.shape
        sums = aligned_zeros(len(bounds) - 1, common + 1, 2, self._padded.shape[1])
        sum_neighbors(items, bounds, self._padded, sums)
        return sums[:, :-1, :, :dimensions], sums[:, :-1, :, -1:]

    def count(self, items: Matrix, bounds: Matrix) -> Matrix:
        """The sums, less what each word's frequency alone would bring."""
        sums, seen = self.sums(items, bounds)
        usage: Matrix = (sums - seen * self._usual).reshape(len(sums), self._usual.size)
        return usage


def mean_neighbors(texts: Iterable[Matrix], codes: Matrix, common: int) -> Matrix:
    rows = list(texts)
    counter = UsageCounter(codes, np.zeros((common, 2, codes.shape[1]), np.float32))
    sums, seen = counter.sums(np.concatenate(rows), np.cumsum([0, *map(len, rows)]))
    means: Matrix = sums.sum(axis=0) / np.maximum(seen.sum(axis=0), 1)
    return means
