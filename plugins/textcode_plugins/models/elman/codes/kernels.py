"""The loop that sums codes. Row r covers `stream[bounds[r]:bounds[r + 1]]`."""

from typing import Any

from numpy.typing import NDArray

from textcode.plugin.kernels import kernel
from textcode_plugins.models.elman.lanes import LANES, load, store

Array = NDArray[Any]


@kernel
def sum_neighbors(stream: Array, bounds: Array, codes: Array, sums: Array) -> None:
    """Add the codes on either side of each common word to `sums[row, word, side]`.

    The last of a row's words takes all the rarer ones, which is faster than a test.
    """
    _, words, _, width = sums.shape
    for row in range(len(sums)):
        part = stream[bounds[row] : bounds[row + 1]]
        for at in range(1, len(part) - 1):
            left = (row * words + min(part[at], words - 1)) * 2 * width
            before, after = part[at - 1] * width, part[at + 1] * width
            for lane in range(0, width, LANES):
                store(sums, left + lane, load(sums, left + lane) + load(codes, before + lane))
                right = left + width + lane
                store(sums, right, load(sums, right) + load(codes, after + lane))
