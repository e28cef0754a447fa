"""The inner loop of the exchange algorithm, which moves each word to the class that suits it."""

import numpy as np

from textcode.plugin.kernels import kernel

from .ngrams import Floats, Integers


@kernel(fastmath=True, _nrt=False)
def _n_log_n(table: Floats, n: int) -> float:
    return float(table[n]) if n < len(table) else float(n * np.log(n))


@kernel(fastmath=True, _nrt=False)
def exchange(
    classes: Integers,
    counts: Integers,
    starts: Integers,
    neighbors: Integers,
    times: Integers,
    endings: Integers,
    pairs: Integers,
    sizes: Integers,
    members: Integers,
    by_ending: Integers,
    table: Floats,
    beside: Integers,
    gains: Floats,
    evenness: float,
    spelling: float,
    smoothing: float,
) -> None:
    """One pass over the words, changing the classes and their statistics in place.

    Side 0 is what follows a word and side 1 what precedes it: `starts[side]` indexes `neighbors`
    and `times`, and `pairs[side, j, k]` counts class j on that side of class k. `sizes` counts
    running words and `members` distinct ones. Word 0 is the blank, alone in class 0.
    `beside` and `gains` are room to work in.
    """
    total = len(sizes)
    for word in range(1, len(classes)):
        old = classes[word]
        if members[old] == 1:
            continue
        repeats = 0
        for side in range(2):
            for k in range(total):
                beside[side, k] = 0
            for place in range(starts[side, word], starts[side, word + 1]):
                if neighbors[place] == word:
                    repeats = times[place]
                else:
                    beside[side, classes[neighbors[place]]] += times[place]

        # First take the word out of its class, then put it into the best one.
        chosen = old
        for sign in (-1, 1):
            for side in range(2):
                for j in range(total):
                    if beside[side, j]:
                        pairs[side, j, chosen] += sign * beside[side, j]
                        pairs[1 - side, chosen, j] += sign * beside[side, j]
                pairs[side, chosen, chosen] += sign * repeats
            sizes[chosen] += sign * counts[word]
            members[chosen] += sign
            for length in range(endings.shape[1]):
                by_ending[endings[word, length], chosen] += sign
            if sign == 1:
                break

            for k in range(1, total):
                # The class of the word's ending, with each length smoothed by the one shorter.
                # Denominators are the same for every class.
                prior, scale = members[k] + 1.0, float(len(classes))
                for length in range(endings.shape[1]):
                    prior = by_ending[endings[word, length], k] + smoothing * prior / scale
                    scale = by_ending[endings[word, length], 0] + smoothing
                growth = _n_log_n(table, sizes[k] + counts[word]) - _n_log_n(table, sizes[k])
                gains[k] = spelling * np.log(prior) - (2 + evenness) * growth
                after, before, own = beside[0, k], beside[1, k], pairs[0, k, k]
                if repeats or (after and before):  # the loops below take this cell in two halves
                    gains[k] += _n_log_n(table, own + after + before + repeats)
                    gains[k] += _n_log_n(table, own) - _n_log_n(table, own + after)
                    gains[k] -= _n_log_n(table, own + before)
            for side in range(2):
                for j in range(total):
                    more = beside[side, j]
                    if more:
                        for k in range(1, total):
                            seen = pairs[side, j, k]
                            gains[k] += _n_log_n(table, seen + more) - _n_log_n(table, seen)
            for k in range(1, total):
                if gains[k] > gains[chosen] + 1e-6:
                    chosen = k
        classes[word] = chosen
