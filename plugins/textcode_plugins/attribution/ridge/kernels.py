"""Counting n-grams of up to four symbols, each packed into 16 bits of one integer key."""

import numpy as np

from textcode.plugin import Matrix
from textcode.plugin.kernels import kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SYMBOL_BITS = np.uint64(16)
_HASH_SHIFT = np.uint64(40)


@kernel(inline="always")
def _slot(key: np.uint64, slots: Matrix) -> int:
    """Where a key is in an open-addressed table, or the empty slot where it would go."""
    last = len(slots) - 1
    slot = int((key * _GOLDEN) >> _HASH_SHIFT) & last
    while slots[slot] != key and slots[slot] != 0:
        slot = (slot + 1) & last
    return slot


@kernel
def add_up(ids: Matrix, totals: Matrix) -> None:
    """`np.bincount` without its copy of the ids."""
    for item in ids:
        totals[np.uint32(item)] += 1


@kernel
def fill_table(keys: Matrix, slots: Matrix, columns: Matrix) -> None:
    for column in range(len(keys)):
        slot = _slot(keys[column], slots)
        slots[slot] = keys[column]
        columns[slot] = column


@kernel
def count_ngrams(
    ids: Matrix,
    bounds: Matrix,
    symbols: Matrix,
    mask: np.uint64,
    slots: Matrix,
    columns: Matrix,
    tally: Matrix,
    starts: Matrix,
    found: Matrix,
    counts: Matrix,
) -> None:
    """Write compressed sparse rows. Empty slots point at the last cell of `tally`, a sink."""
    sink = len(tally) - 1
    size = 0
    for row in range(len(bounds) - 1):
        key = np.uint64(0)
        tally[sink] = 1
        for position in range(bounds[row], bounds[row + 1]):
            key = (key << _SYMBOL_BITS) & mask | np.uint64(symbols[ids[position]])
            column = columns[_slot(key, slots)]
            # Written always and kept only when new, since a branch here cannot be predicted.
            found[size] = column
            size += tally[column] == 0
            tally[column] += 1
        for entry in range(starts[row], size):
            counts[entry] = tally[found[entry]]
            tally[found[entry]] = 0
        starts[row + 1] = size


@kernel(fastmath=True)
def damp_bursts(
    starts: Matrix, found: Matrix, counts: Matrix, expected: Matrix, thousands: Matrix
) -> None:
    """Turn counts into rates in place. Past the usual count plus one, they grow as a logarithm."""
    for row in range(len(thousands)):
        length = thousands[row]
        for entry in range(starts[row], starts[row + 1]):
            count = counts[entry]
            knee = np.float32(1) + expected[found[entry]] * length
            if count > knee:
                count = knee * (np.float32(1) + np.log(count / knee))
            counts[entry] = count / length


@kernel(fastmath=True)
def add_products(
    starts: Matrix,
    columns: Matrix,
    column_starts: Matrix,
    rows: Matrix,
    values: Matrix,
    cursors: Matrix,
    upper: Matrix,
) -> None:
    """Add the upper triangle of X Xᵀ, given X's pattern by rows and its values by columns."""
    for row in range(len(starts) - 1):
        products = upper[row]
        for entry in range(starts[row], starts[row + 1]):
            column = columns[entry]
            # A column lists its rows in order, so its cursor stands at this one.
            own = cursors[column]
            cursors[column] = own + 1
            value = values[own]
            for other in range(np.uint32(own), np.uint32(column_starts[column + 1])):
                products[np.uint32(rows[other])] += value * values[other]
