"""The loops over every word that finding copies takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.plugin.kernels import kernel

Array = NDArray[Any]


@kernel
def hash_runs(ids: Array, codes: Array, run: int, odd: np.uint64, hashes: Array) -> None:
    """A rolling polynomial hash of the codes of each `run` words in a row."""
    rolling, leaving = np.uint64(0), np.uint64(1)
    for place in range(run - 1):
        rolling = rolling * odd + codes[ids[place]]
        leaving *= odd
    for place in range(len(hashes)):
        rolling = rolling * odd + codes[ids[place + run - 1]]
        hashes[place] = rolling
        rolling -= leaving * codes[ids[place]]


@kernel
def sift(hashes: Array, table: Array) -> int:
    """Moves to the front the hashes whose middle bits are in the table, and counts them."""
    kept, mask = 0, np.uint64(len(table) - 1)
    for value in hashes:
        hashes[kept] = value
        kept += table[(value >> np.uint64(16)) & mask]
    return kept
