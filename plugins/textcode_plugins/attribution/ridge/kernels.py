"""The ridge classifier's loops over sparse rows."""

import numpy as np

from textcode.plugin import Matrix
from textcode.plugin.kernels import kernel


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
