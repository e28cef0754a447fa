"""Word classes induced from untagged text.

The exchange algorithm, asked for few classes, spends them on the commonest words: it parts `of`
from `in` and lumps all nouns. So it finds many fine classes first. These are merged by a cost
that gives size less weight, and a last exchange tidies the result.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from textcode.plugin import progress

from .lexicon import ENDING_LENGTHS, ending
from .ngrams import Floats, Integers

EVENNESS = 0.3  # how much classes of like size are preferred
SPELLING = 1.5  # the weight of a word's ending against its neighbours
SMOOTHING = 5.0  # words, lent to each ending by the next shorter one
SIZE_POWER = 0.7  # in merging; at 1 the cost is the loss of likelihood
MERGE_SPELLING = 0.3
FINE_PASSES, LAST_PASSES = 6, 2
PAIRS_AT_ONCE = 1 << 20


def induce_classes(statistics: WordPairs, wanted: int) -> Integers:
    """A class from 1 to `wanted` for each word, with the largest class first.

    The blank has class 0. There must be no fewer other words than classes wanted.
    """
    fine = min(3 * wanted, wanted + 100, len(statistics.counts) - 1)
    classes: Integers = np.minimum(np.arange(len(statistics.counts)), fine)
    with progress("Finding word classes", FINE_PASSES + LAST_PASSES) as advance:
        for _ in range(FINE_PASSES):
            statistics.exchange(classes)
            advance()
        classes = _merged(statistics, classes, wanted)
        for _ in range(LAST_PASSES):
            statistics.exchange(classes)
            advance()
    by_size = np.argsort(-np.bincount(classes, statistics.counts)[1:], kind="stable")
    return np.concatenate([[0], np.argsort(by_size) + 1])[classes]


class WordPairs:
    """Which words stand next to which, and how each word ends.

    Streams hold places in `words`. Word 0 is the blank before each sentence; the others all occur,
    commonest first.
    """

    def __init__(self, streams: Iterable[Integers], words: Sequence[str]) -> None:
        size = len(words)
        keys, times = _count_pairs(streams, size)
        firsts, seconds = (side.astype(np.int32) for side in np.divmod(keys, size))
        self.counts = np.bincount(firsts, times, size).astype(np.int64)
        backward = np.argsort(seconds)
        self._starts = np.zeros((2, size + 1), np.int64)
        for side, word in enumerate((firsts, seconds)):
            self._starts[side, 1:] = np.cumsum(np.bincount(word, minlength=size))
        self._starts[1] += len(keys)
        self._neighbors = np.concatenate([seconds, firsts[backward]])
        self._times = np.concatenate([times, times[backward]])
        self.firsts, self.seconds = firsts, self._neighbors[: len(keys)]
        self.times = self._times[: len(keys)]
        numbers: dict[tuple[int, str], int] = {}
        self.endings = np.column_stack(
            [
                [numbers.setdefault((length, ending(word, length)), len(numbers)) for word in words]
                for length in ENDING_LENGTHS
            ]
        )
        counts = np.arange(min(self.counts.sum() + 1, 1 << 18), dtype=np.float64)
        self._n_log_n = counts * np.log(np.maximum(counts, 1))

    def class_pairs(self, classes: Integers) -> Integers:
        """How often each class (row) is followed by each other (column)."""
        total = int(classes.max()) + 1
        cells = classes[self.firsts] * total + classes[self.seconds]
        return np.bincount(cells, self.times, total**2).astype(np.int64).reshape(total, total)

    def exchange(self, classes: Integers) -> None:
        """Move each word in turn to the class that most raises the likelihood of class pairs."""
        from .exchange import exchange

        pairs = self.class_pairs(classes)
        by_ending = np.zeros((self.endings.max() + 1, len(pairs)), np.int32)
        np.add.at(by_ending, (self.endings[1:], classes[1:, None]), np.int32(1))
        # No word has the blank's class, so its column can hold the other words with each ending.
        by_ending[:, 0] = by_ending.sum(1) - 1
        exchange(
            classes=classes,
            counts=self.counts,
            starts=self._starts,
            neighbors=self._neighbors,
            times=self._times,
            endings=self.endings,
            pairs=np.array([pairs.T, pairs], order="C"),
            sizes=pairs.sum(1),
            members=np.bincount(classes),
            by_ending=by_ending,
            table=self._n_log_n,
            beside=np.zeros((2, len(pairs)), np.int64),
            gains=np.zeros(len(pairs)),
            evenness=EVENNESS,
            spelling=SPELLING,
            smoothing=SMOOTHING,
        )


def _count_pairs(streams: Iterable[Integers], size: int) -> tuple[Integers, Integers]:
    """The distinct pairs, as first × size + second, and their counts, in bounded batches."""
    keys, times = np.empty(0, np.int64), np.empty(0, np.int32)
    for batch in _batches(streams, size):
        found, more = np.unique(batch, return_counts=True)
        places = np.searchsorted(keys, found)
        known = places < len(keys)
        known[known] = keys[places[known]] == found[known]
        times[places[known]] += more[known]
        keys = np.insert(keys, places[~known], found[~known])
        times = np.insert(times, places[~known], more[~known])
    return keys, times


def _batches(streams: Iterable[Integers], size: int) -> Iterable[Integers]:
    waiting, length = [], 0
    for stream in streams:
        following = np.roll(stream, -1)
        for start in range(0, len(stream), PAIRS_AT_ONCE):
            span = slice(start, start + PAIRS_AT_ONCE)
            waiting.append(stream[span].astype(np.int64) * size + following[span])
            length += len(waiting[-1])
            if length >= PAIRS_AT_ONCE:
                yield np.concatenate(waiting)
                waiting, length = [], 0
    if waiting:
        yield np.concatenate(waiting)


def _merged(statistics: WordPairs, classes: Integers, wanted: int) -> Integers:
    """Merge the two classes most alike in their neighbours and last letters, until few enough."""
    pairs = statistics.class_pairs(classes)
    total, sizes = len(pairs), pairs.sum(1)
    letters = np.zeros((total, statistics.endings[:, 0].max() + 1))
    np.add.at(letters, (classes, statistics.endings[:, 0]), statistics.counts)
    views = ((np.hstack([pairs, pairs.T]).astype(np.float64), 1.0), (letters, MERGE_SPELLING))
    alive = np.arange(total) > 0
    costs = np.full((total, total), np.inf)

    def price(one: int, others: Integers) -> None:
        scales = sizes[:, None] ** (SIZE_POWER - 1)
        costs[one, others] = costs[others, one] = sum(
            weight * _mixing_loss(counts[one] * scales[one], counts, others, scales[others])
            for counts, weight in views
        )

    for one in range(2, total):
        price(one, np.arange(1, one))
    target = np.arange(total)
    for _ in range(total - 1 - wanted):
        kept, gone = divmod(int(costs.argmin()), total)
        for counts in (sizes, *(counts for counts, _ in views)):
            counts[kept] += counts[gone]
        target[target == gone] = kept
        alive[gone], costs[gone], costs[:, gone] = False, np.inf, np.inf
        price(kept, np.flatnonzero(alive & (np.arange(total) != kept)))
    return np.unique(target, return_inverse=True)[1][classes]


def _mixing_loss(one: Floats, counts: Floats, others: Integers, scales: Floats) -> Floats:
    """The log-likelihood lost by pooling one row of counts with each of some others."""
    shared = np.flatnonzero(one)  # elsewhere pooling changes no cell
    theirs = counts[others]
    cells = _pooled(one[shared], theirs[:, shared] * scales).sum(1)
    loss: Floats = _pooled(one.sum(), theirs.sum(1) * scales[:, 0]) - cells
    return loss


def _pooled(a: Floats, b: Floats) -> Floats:
    gain: Floats = (a + b) * np.log(a + b) - a * np.log(a) - b * np.log(np.maximum(b, 1e-30))
    return gain
