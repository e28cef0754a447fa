"""Measures of vocabulary richness that do not fall as a text grows."""

import math

import numpy as np

from textcode.plugin import Matrix
from textcode.plugin.kernels import kernel

# McCarthy and Jarvis's type-token ratio at which a factor ends.
MTLD_THRESHOLD = 0.72
# Words come in bursts, so over a whole text K falls with length: by 7% from the first 5,000 words
# of an English novel to its first 50,000. A text is therefore taken in stretches of about this.
YULE_STRETCH = 5000


@kernel()
def richness(ids: Matrix, types: int, window: int) -> tuple[float, float, float]:
    """MATTR, Yule's K and MTLD of ids below `types`; NaN where the text is too short for one."""
    size = len(ids)
    latest, windows = np.full(types, -1, np.int32), 0
    for place in range(size):
        word = ids[place]
        # A word is a new type in each window that starts after its previous occurrence.
        earliest = max(latest[word] + 1, place - window + 1)
        windows += max(min(place, size - window) - earliest + 1, 0)
        latest[word] = place
    mattr = windows / (window * (size - window + 1)) if size >= window else math.nan
    yules_k = _yules_k(ids, latest) if size > 1 else math.nan
    return mattr, yules_k, (_factor_length(ids, latest) + _factor_length(ids[::-1], latest)) / 2


@kernel()
def _yules_k(ids: Matrix, counts: Matrix) -> float:
    stretches, total = max((len(ids) + YULE_STRETCH // 2) // YULE_STRETCH, 1), 0.0
    for number in range(stretches):
        stretch = ids[number * len(ids) // stretches : (number + 1) * len(ids) // stretches]
        for word in stretch:
            counts[word] = 0
        pairs = 0
        for word in stretch:
            pairs += 2 * counts[word]
            counts[word] += 1
        total += 1e4 * pairs / len(stretch) ** 2
    return total / stretches


@kernel()
def _factor_length(ids: Matrix, latest: Matrix) -> float:
    """The mean length of a run whose type-token ratio has just fallen to the threshold."""
    for word in ids:
        latest[word] = -1
    factors, start, types = 0.0, 0, 0
    for place in range(len(ids)):
        types += latest[ids[place]] < start
        latest[ids[place]] = place
        if types <= MTLD_THRESHOLD * (place + 1 - start):
            factors, start, types = factors + 1, place + 1, 0
    if not factors:
        return math.nan
    if start < len(ids):
        factors += (1 - types / (len(ids) - start)) / (1 - MTLD_THRESHOLD)
    return len(ids) / factors
