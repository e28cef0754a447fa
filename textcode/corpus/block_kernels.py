"""The loops that read many texts in one call, so that short ones cost no Python each."""

import numpy as np

from textcode.corpus.scanning import Array
from textcode.plugin.kernels import kernel


@kernel
def expand_rows(pieces: Array, bounds: Array, starts: Array, items: Array, out: Array) -> Array:
    """Write the items of each piece to `out`, and return the rows' bounds there."""
    edges, size = np.zeros_like(bounds), 0
    for row in range(len(bounds) - 1):
        for place in range(bounds[row], bounds[row + 1]):
            piece = np.uint64(pieces[np.uint64(place)])
            for at in range(starts[piece], starts[piece + np.uint64(1)]):
                out[np.uint64(size)] = items[np.uint64(at)]
                size += 1
        edges[row + 1] = size
    return edges


@kernel
def tally_rows(
    pieces: Array,
    times: Array,
    bounds: Array,
    starts: Array,
    items: Array,
    tally: Array,
    out: Array,
    counts: Array,
) -> Array:
    """As `expand_rows`, with each item once in a row, and its count. `tally` starts as zeros."""
    edges, size = np.zeros_like(bounds), 0
    for row in range(len(bounds) - 1):
        for place in range(bounds[row], bounds[row + 1]):
            piece = np.uint64(pieces[np.uint64(place)])
            for at in range(starts[piece], starts[piece + np.uint64(1)]):
                item = np.uint64(items[np.uint64(at)])
                # Written always and kept only when new, since a branch here cannot be predicted.
                out[np.uint64(size)] = item
                size += tally[item] == 0
                tally[item] += times[np.uint64(place)]
        for entry in range(edges[row], size):
            counts[entry] = tally[out[entry]]
            tally[out[entry]] = 0
        edges[row + 1] = size
    return edges


@kernel
def add_up(
    ids: Array, counts: Array, bounds: Array, totals: Array, spread: Array, lengths: Array
) -> None:
    """Add tallied rows to each item's count and number of rows, and to each row's length."""
    for row in range(len(lengths)):
        for entry in range(bounds[row], bounds[row + 1]):
            item = np.uint64(ids[entry])
            totals[item] += counts[entry]
            spread[item] += 1
            lengths[row] += counts[entry]


@kernel
def add_to_columns(ids: Array, counts: Array, bounds: Array, columns: Array, rows: Array) -> None:
    for row in range(len(rows)):
        for entry in range(bounds[row], bounds[row + 1]):
            rows[row, np.uint64(columns[np.uint64(ids[entry])])] += counts[entry]
