"""Finds copied text from a sample of each text's runs of five words, never pair by pair.

Every text offers the runs with its lowest hashes as probes, and one more pass over the corpus
sees which other texts hold them. The share of a text's probes that another holds estimates how
much of it is there, however unequal their lengths.
"""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import Corpus

Array = NDArray[Any]

_RUN = 5
_PROBES = 256
# Unrelated texts share stock phrases, but not this many, nor this large a share.
_FEWEST_SHARED, _LEAST_SHARE = 12, 0.2
# A run that many texts hold counts only for the first few, or the pairs would grow as a square.
_MOST_HOLDERS = 16
_ODD = np.uint64(0x9E3779B97F4A7C15)
_REPEAT_STEP, _REPEAT_SAMPLES = 32, 16


class Overlap(NamedTuple):
    """Two texts, by index with `a < b`, and how much of each is also in the other."""

    a: int
    b: int
    share_of_a: float
    share_of_b: float
    exact: bool = False


class Shingles:
    """The hash of every run of five words in each text of a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self._words = corpus.words
        # Hashing the spellings keeps the sample the same in whatever order the texts come.
        checksums = map(zlib.crc32, map(str.encode, self._words.vocabulary))
        self._codes = (np.fromiter(checksums, np.uint64) + np.uint64(1)) * _ODD
        self._codes ^= self._codes >> np.uint64(29)

    def __getitem__(self, index: int) -> Array:
        codes = self._codes.take(self._words[index])
        count = max(len(codes) - _RUN + 1, min(len(codes), 1))
        hashes = codes[:count].copy()
        for place in range(1, min(_RUN, len(codes))):
            hashes *= _ODD
            hashes += codes[place : place + count]
        return hashes


def overlaps(corpus: Corpus) -> list[Overlap]:
    """Pairs of texts that share much of their wording. An exact copy pairs with its original."""
    shingles = Shingles(corpus)
    found, originals, probes, lengths = [], dict[bytes, int](), {}, {}
    for index in range(len(corpus)):
        hashes = shingles[index]
        original = originals.setdefault(hashlib.sha1(hashes.data).digest(), index)
        if original != index and len(hashes):
            found.append(Overlap(original, index, 1.0, 1.0, exact=True))
        elif len(hashes) >= _FEWEST_SHARED:
            probes[index], lengths[index] = _lowest(hashes), len(hashes)
    shares = dict(_shares(shingles, probes)) if len(probes) > 1 else {}
    for a, b in {(min(pair), max(pair)) for pair in shares}:
        # The longer text may have too few probes in the shared part to say.
        of_a = shares.get((a, b)) or min(1.0, shares[b, a] * lengths[b] / lengths[a])
        of_b = shares.get((b, a)) or min(1.0, shares[a, b] * lengths[a] / lengths[b])
        found.append(Overlap(a, b, of_a, of_b))
    return sorted(found)


def longest_repeat(hashes: Array) -> tuple[int, int]:
    """Where the longest passage that a text repeats comes again, and its length, in words."""
    places = np.flatnonzero(hashes < np.uint64(2**64 // _REPEAT_STEP))
    new = np.sort(np.unique(hashes[places], return_index=True)[1])
    gaps = np.diff(new, append=len(places))
    if not len(gaps) or gaps.max() <= _REPEAT_SAMPLES:
        return 0, 0
    first, last = places[new[gaps.argmax()] + 1], places[new[gaps.argmax()] + gaps.max() - 1]
    return int(first), int(last - first) + _RUN


def _lowest(hashes: Array) -> Array:
    ceiling = min(2**64 - 1, 2**64 * 2 * _PROBES // len(hashes))
    return np.unique(hashes[hashes <= np.uint64(ceiling)])[:_PROBES]


def _shares(
    shingles: Shingles, probes: dict[int, Array]
) -> Iterator[tuple[tuple[int, int], float]]:
    """For (owner, holder), the share of the owner's probes that the holder has, if it is large."""
    known = np.unique(np.concatenate(list(probes.values())))
    if not len(known):
        return
    # A table of the probes' middle bits spares most runs the binary search.
    mask = (1 << (16 * len(known)).bit_length()) - 1
    table = np.zeros(mask + 1, bool)
    table[known.view(np.int64) >> 16 & mask] = True
    holders = np.full((len(known), _MOST_HOLDERS), -1, np.int32)
    counts = np.zeros(len(known), np.int8)
    for index in probes:
        hashes = shingles[index]
        hashes = np.unique(hashes[table.take(hashes.view(np.int64) >> 16 & mask)])
        places = np.minimum(known.searchsorted(hashes), len(known) - 1)
        places = places[(known[places] == hashes) & (counts[places] < _MOST_HOLDERS)]
        holders[places, counts[places]] = index
        counts[places] += 1
    for owner, own in probes.items():
        held = holders[known.searchsorted(own)]
        others, shared = np.unique(held[(held >= 0) & (held != owner)], return_counts=True)
        large = shared >= max(_FEWEST_SHARED, _LEAST_SHARE * len(own))
        for holder, count in zip(others[large].tolist(), shared[large].tolist(), strict=True):
            yield (owner, holder), count / len(own)
