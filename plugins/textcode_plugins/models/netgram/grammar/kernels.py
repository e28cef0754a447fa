"""The one loop that NumPy does slowly."""

from textcode.plugin.kernels import kernel

from ..ngrams import Floats, Integers


@kernel
def add_rows(sums: Floats, categories: Integers, rows: Floats) -> None:
    """Add each row to the sum of its category. These count from 1, and the blank has no sum."""
    for place in range(len(categories)):
        if categories[place]:
            total, row = sums[categories[place] - 1], rows[place]
            for column in range(len(row)):
                total[column] += row[column]
