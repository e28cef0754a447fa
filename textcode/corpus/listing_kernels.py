"""Numbers the distinct items of a listing, without a Python string for any."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.plugin.kernels import kernel

Array = NDArray[Any]

_PRIME = np.uint64(0x9E3779B97F4A7C15)
_ONE, _HALF = np.uint64(1), np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)
# Items hashed before any is looked up, so that their slots come from memory side by side.
_AHEAD = 256


@kernel
def intern(
    listing: Array,
    end: int,
    within: int,
    slots: Array,
    spelled: Array,
    edges: Array,
    ids: Array,
    starts: Array,
) -> tuple[int, int]:
    """Fill the arrays of `scanning.interned`, and return the lengths of `ids` and `spelled`.

    A slot holds the upper half of an item's hash, and below that its id plus one. Item `n` is
    spelled from `edges[n]`. Empty items are passed over.
    """
    stops, hashes = np.zeros(_AHEAD, np.int64), np.zeros(_AHEAD, np.uint64)
    likely = np.zeros(_AHEAD, np.uint64)  # Filled only to bring what it reads into the cache.
    at = first = total = distinct = group = 0
    while at < len(listing):
        ready, hashed = 0, np.uint64(0)
        while ready < _AHEAD and at < len(listing):
            byte = listing[np.uint64(at)]
            stops[ready], hashes[ready] = at, hashed >> _HALF
            closes = (byte == end) | (byte == within)
            hashed = (hashed + np.uint64(byte)) * _PRIME * np.uint64(not closes)
            ready, at = ready + closes, at + 1
        while 3 * (distinct + ready) > 2 * len(slots):
            slots = _grown(slots)
        mask = np.uint64(len(slots) - 1)
        for index in range(ready):
            likely[index] = max(slots[hashes[index] & mask] & _LOW_HALF, _ONE) - _ONE
        for index in range(ready):
            likely[index] = edges[likely[index]]
        for index in range(ready):
            likely[index] = spelled[likely[index]]
        for index in range(ready):
            stop, hashed = stops[index], hashes[index]
            slot = hashed & mask
            while stop > first:
                if not slots[slot]:
                    place = edges[distinct]
                    for offset in range(stop - first):
                        spelled[np.uint64(place + offset)] = listing[np.uint64(first + offset)]
                    distinct += 1
                    edges[distinct] = place + stop - first + 1
                    spelled[edges[distinct] - 1] = end
                    slots[slot] = hashed << _HALF | np.uint64(distinct)
                    item, differences = distinct - 1, 0
                else:
                    item = np.int64(slots[slot] & _LOW_HALF) - 1  # type: ignore[assignment]
                    differences = slots[slot] >> _HALF != hashed
                    if not differences:
                        place = edges[item]
                        differences = edges[item + 1] - place - 1 != stop - first
                        for offset in range(0 if differences else stop - first):
                            here = listing[np.uint64(first + offset)]
                            differences |= spelled[np.uint64(place + offset)] != here
                if not differences:
                    ids[total], total = item, total + 1
                    break
                slot = (slot + np.uint64(1)) & mask
            if listing[stop] == end:
                group += 1
                starts[group] = total
            first = stop + 1
    return total, edges[distinct]


@kernel
def _grown(slots: Array) -> Array:
    larger = np.zeros(4 * len(slots), np.uint64)
    mask = np.uint64(len(larger) - 1)
    for entry in slots:
        if entry:
            slot = entry >> _HALF & mask
            while larger[slot]:
                slot = (slot + np.uint64(1)) & mask
            larger[slot] = entry
    return larger
