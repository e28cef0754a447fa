"""The one loop that counts n-grams: of words, of letters, or of any symbols."""

import numpy as np

from textcode.methods.linear_algebra import Matrix
from textcode.plugin.kernels import kernel

_BASE = np.uint64(0x9E3779B97F4A7C15)
_HASH_SHIFT = np.uint64(36)
# The last symbols are kept in a ring of this many, less one.
_RING = 15


@kernel(inline="always")
def _slot(key: np.uint64, slots: Matrix) -> np.uint64:
    """Where a key is in an open-addressed table, or the empty slot where it would go."""
    last = np.uint64(len(slots) - 1)
    slot = ((key * _BASE) >> _HASH_SHIFT) & last
    while slots[slot] != key and slots[slot] != 0:
        slot = (slot + np.uint64(1)) & last
    return slot


@kernel
def enter(grams: Matrix, keys: Matrix, slots: Matrix, columns: Matrix) -> None:
    """Put each row of symbols in the table, under a polynomial hash that goes to `keys`."""
    for column in range(len(grams)):
        key = np.uint64(0)
        for symbol in grams[column]:
            key = key * _BASE + np.uint64(symbol)
        slot = _slot(key, slots)
        keys[column] = slots[slot] = key
        columns[slot] = column


@kernel
def count_ngrams(
    block: tuple[Matrix, Matrix, Matrix],
    spelling: tuple[Matrix, Matrix, int, bool],
    table: tuple[Matrix, Matrix, Matrix, Matrix],
    growing: bool,
    out: tuple[Matrix, Matrix, Matrix, Matrix],
) -> int:
    """Write sparse rows of counts, and each row's number of n-grams.

    If `growing`, n-grams without the symbol 0 enter the table as they come. The result is how
    many did, or -1 if it overflowed. Empty slots point at the last cell of `tally`, a sink.
    """
    ids, weights, bounds = block
    starts, symbols, separator, within_words = spelling
    grams, keys, slots, columns = table
    values, found, row_starts, lengths = out
    sink, order = grams.shape
    tally, ring = np.zeros(sink + 1, np.int32), np.zeros(_RING + 1, np.uint64)
    leaving = np.uint64(1)
    for _ in range(order):
        leaving *= _BASE
    size = entered = 0
    for row in range(len(bounds) - 1):
        key, run, length = np.uint64(0), 0, 0
        tally[sink] = 1
        for place in range(bounds[row], bounds[row + 1]):
            item = np.uint64(ids[np.uint64(place)])
            weight = weights[np.uint64(place)] if len(weights) else 1
            if within_words:
                key, run = np.uint64(0), 0
            for at in range(starts[item], starts[item + np.uint64(1)]):
                symbol = symbols[np.uint64(at)]
                key = key * _BASE + np.uint64(symbol)
                if run >= order:
                    key -= ring[np.uint64((run - order) & _RING)] * leaving
                elif run == 0 and symbol == separator:
                    key = np.uint64(0)
                    continue
                ring[np.uint64(run & _RING)] = symbol
                run += 1
                if run < order:
                    continue
                length += weight
                slot = _slot(key, slots)
                if growing and slots[slot] == 0:
                    if entered == sink:
                        return -1
                    whole = True
                    for back in range(order):
                        grams[entered, back] = ring[(run - order + back) & _RING]
                        whole &= grams[entered, back] != 0
                    if whole:
                        keys[entered] = slots[slot] = key
                        columns[slot] = entered
                        entered += 1
                column = np.uint64(columns[slot])
                # Written always and kept only when new, since a branch here cannot be predicted.
                found[np.uint64(size)] = column
                size += tally[column] == 0
                tally[column] += weight
        for entry in range(row_starts[row], size):
            values[entry] = tally[found[entry]]
            tally[found[entry]] = 0
        row_starts[row + 1], lengths[row] = size, length
    return entered


@kernel
def scatter(values: Matrix, columns: Matrix, starts: Matrix, rows: Matrix) -> None:
    for row in range(len(rows)):
        for entry in range(starts[row], starts[row + 1]):
            rows[row, np.uint32(columns[entry])] = values[entry]
