"""The one loop that counts n-grams: of words, of letters, or of any symbols."""

import numpy as np

from textcode.methods.linear_algebra import Matrix
from textcode.plugin.kernels import kernel

_BASE = np.uint64(0x9E3779B97F4A7C15)
_HASH_SHIFT = np.uint64(36)


@kernel(inline="always")
def _slot(key: np.uint64, slots: Matrix) -> np.uint64:
    """Where a key is in an open-addressed table, or the empty slot where it would go."""
    last = np.uint64(len(slots) - 1)
    slot = ((key * _BASE) >> _HASH_SHIFT) & last
    # One test for both, since whether a key is there cannot be predicted.
    while min(slots[slot] ^ key, slots[slot]) != 0:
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


@kernel(_nrt=False)
def count_ngrams(
    symbols: Matrix,
    firsts: Matrix,
    stops: Matrix,
    table: tuple[Matrix, Matrix, Matrix, Matrix],
    growing: bool,
    tally: Matrix,
    out: tuple[Matrix, Matrix, Matrix],
) -> int:
    """Write a sparse row of counts for each run of symbols.

    If `growing`, n-grams without the symbol 0 enter the table as they come. The result is how
    many did, or -1 if it overflowed. Empty slots point at the last cell of `tally`, a sink.
    """
    grams, keys, slots, columns = table
    values, found, starts = out
    sink, order = grams.shape
    leaving = np.uint64(1)
    for _ in range(order - 1):
        leaving *= _BASE
    size = entered = 0
    for row in range(len(firsts)):
        key = np.uint64(0)
        tally[sink] = 1
        for place in range(firsts[row], min(firsts[row] + order - 1, stops[row])):
            key = key * _BASE + np.uint64(symbols[place])
        for place in range(firsts[row], stops[row] - order + 1):
            key = key * _BASE + np.uint64(symbols[np.uint64(place + order - 1)])
            slot = _slot(key, slots)
            if growing and slots[slot] == 0:
                if entered == sink:
                    return -1
                whole = True
                for step in range(order):
                    grams[entered, step] = symbols[place + step]
                    whole &= symbols[place + step] != 0
                if whole:
                    keys[entered] = slots[slot] = key
                    columns[slot] = entered
                    entered += 1
            column = np.uint32(columns[slot])
            # Written always and kept only when new, since a branch here cannot be predicted.
            found[np.uint64(size)] = column
            size += tally[column] == 0
            tally[column] += 1
            key -= leaving * np.uint64(symbols[np.uint64(place)])
        _close_row(starts[row], size, found, tally, values)
        starts[row + 1] = size
    return entered


@kernel(_nrt=False)
def multiply(
    block: tuple[Matrix, Matrix, Matrix],
    of_words: tuple[Matrix, Matrix, Matrix],
    tally: Matrix,
    out: tuple[Matrix, Matrix, Matrix],
) -> None:
    """The sparse product of texts' counts of words and words' counts of n-grams."""
    ids, weights, bounds = block
    times, columns, word_starts = of_words
    values, found, starts = out
    size = 0
    for row in range(len(bounds) - 1):
        for place in range(bounds[row], bounds[row + 1]):
            word, weight = np.uint64(ids[np.uint64(place)]), weights[np.uint64(place)]
            for at in range(word_starts[word], word_starts[word + np.uint64(1)]):
                column = np.uint32(columns[np.uint64(at)])
                found[np.uint64(size)] = column
                size += tally[column] == 0
                tally[column] += weight * np.int32(times[np.uint64(at)])
        _close_row(starts[row], size, found, tally, values)
        starts[row + 1] = size


@kernel(inline="always")
def _close_row(start: int, stop: int, found: Matrix, tally: Matrix, values: Matrix) -> None:
    for entry in range(start, stop):
        column = np.uint32(found[np.uint64(entry)])
        values[np.uint64(entry)] = tally[column]
        tally[column] = 0


@kernel
def scatter(values: Matrix, columns: Matrix, starts: Matrix, rows: Matrix) -> None:
    for row in range(len(rows)):
        for entry in range(starts[row], starts[row + 1]):
            rows[row, np.uint32(columns[np.uint64(entry)])] = values[np.uint64(entry)]
