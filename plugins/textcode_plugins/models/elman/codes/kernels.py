"""The counting loops of the codes measure.

Row r covers `stream[bounds[r]:bounds[r + 1]]`. Pairs and neighbours reach across those bounds, so
a text's rows add up to the same however it is cut.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.plugin.kernels import kernel
from textcode_plugins.models.elman.lanes import LANES, load, store

Array = NDArray[Any]


@kernel
def count_all_pairs(stream: Array, counts: Array) -> None:
    """Add each pair of adjacent words to a square table. Words beyond it share its last row."""
    last = len(counts) - 1
    for at in range(1, len(stream)):
        counts[np.uint64(min(stream[at - 1], last)), np.uint64(min(stream[at], last))] += 1


@kernel
def count_words_and_pairs(stream: Array, bounds: Array, pair_columns: Array, rows: Array) -> None:
    """Count each word in its own column, and each pair in the column that the table gives."""
    before = last = np.uint64(len(pair_columns) - 1)
    for row in range(len(rows)):
        counts = rows[row]
        for word in stream[bounds[row] : bounds[row + 1]]:
            counts[word] += 1
            column = min(np.uint64(word), last)
            counts[pair_columns[before, column]] += 1
            before = column


@kernel
def sum_neighbors(stream: Array, bounds: Array, codes: Array, sums: Array) -> None:
    """Add the codes on either side of each common word to `sums[row, word, side]`.

    The last of a row's words takes all the rarer ones, which is faster than a test.
    """
    _, words, _, width = sums.shape
    for row in range(len(sums)):
        part = stream[max(bounds[row] - 1, 0) : bounds[row + 1] + 1]
        for at in range(1, len(part) - 1):
            left = (row * words + min(part[at], words - 1)) * 2 * width
            before, after = part[at - 1] * width, part[at + 1] * width
            for lane in range(0, width, LANES):
                store(sums, left + lane, load(sums, left + lane) + load(codes, before + lane))
                right = left + width + lane
                store(sums, right, load(sums, right) + load(codes, after + lane))
