"""Finds copied text from a sample of each text's runs of five words, never pair by pair.

Every text offers the runs with its lowest hashes as probes, and one more pass over the corpus
sees which other texts hold them. The share of a text's probes that another holds estimates how
much of it is there, however unequal their lengths.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textcode.corpus.corpus import Corpus
from textcode.execution import parallel_map

Array = NDArray[Any]

_RUN, _LONGEST_RUN = 5, 16
# Two runs match by chance about once in 2 to this power. Five words of prose carry that much.
_RUN_BITS = 28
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
    """The hash of every run of five words in each text of a corpus.

    Where a few words make up most of the texts, as tags do in masked ones, a `run` is longer.
    """

    def __init__(self, corpus: Corpus, run: int | None = None) -> None:
        self._words = corpus.words
        self.run = run or _telling_run(corpus.words.totals)
        # Hashing the spellings keeps the sample the same in whatever order the texts come.
        checksums = map(zlib.crc32, map(str.encode, self._words.vocabulary))
        self._codes = (np.fromiter(checksums, np.uint64) + np.uint64(1)) * _ODD
        self._codes ^= self._codes >> np.uint64(29)

    def __getitem__(self, index: int) -> Array:
        return self.of(self._words[index])

    def of(self, ids: Array) -> Array:
        from textcode.methods.overlap_kernels import hash_runs

        run = min(self.run, len(ids))
        hashes = np.empty(len(ids) - run + 1 if run else 0, np.uint64)
        hash_runs(ids, self._codes, run, _ODD, hashes)
        return hashes


def _telling_run(totals: Array) -> int:
    words = max(2.0, float(totals.sum()))
    matching = max(float(totals @ (totals - 1.0)) / (words * (words - 1)), 1e-9)
    return int(np.clip(np.ceil(_RUN_BITS / max(-np.log2(matching), 1)), _RUN, _LONGEST_RUN))


class Sketch(NamedTuple):
    """What is kept of a text's runs: their sum and number, which identify it, and its probes."""

    checksum: int
    length: int
    probes: Array

    @classmethod
    def of(cls, hashes: Array) -> "Sketch":
        ceiling = min(2**64 - 1, 2**64 * 2 * _PROBES // max(1, len(hashes)))
        lowest = _distinct(hashes[hashes <= np.uint64(ceiling)])[:_PROBES].copy()
        return cls(int(hashes.sum()), len(hashes), lowest)


def overlaps(corpus: Corpus) -> list[Overlap]:
    """Pairs of texts that share much of their wording. An exact copy pairs with its original."""
    shingles = Shingles(corpus)
    sketches = parallel_map(lambda index: Sketch.of(shingles[index]), range(len(corpus)))
    return overlaps_among(sketches, shingles)


def overlaps_among(sketches: Sequence[Sketch], shingles: Shingles) -> list[Overlap]:
    found, originals, probes, lengths = [], dict[tuple[int, int], int](), {}, {}
    for index, (checksum, length, lowest) in enumerate(sketches):
        original = originals.setdefault((checksum, length), index)
        if original != index and length:
            found.append(Overlap(original, index, 1.0, 1.0, exact=True))
        elif length >= _FEWEST_SHARED:
            probes[index], lengths[index] = lowest, length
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
    if len(places) <= _REPEAT_SAMPLES:
        return 0, 0
    new = np.sort(np.unique(hashes[places], return_index=True)[1])
    gaps = np.diff(new, append=len(places))
    if gaps.max() <= _REPEAT_SAMPLES:
        return 0, 0
    first, last = places[new[gaps.argmax()] + 1], places[new[gaps.argmax()] + gaps.max() - 1]
    return int(first), int(last - first) + _RUN


def _distinct(values: Array) -> Array:
    """`np.unique`, which takes several times as long."""
    values = np.sort(values)
    return np.concatenate([values[:1], values[1:][values[1:] != values[:-1]]])


def _shares(
    shingles: Shingles, probes: dict[int, Array]
) -> Iterator[tuple[tuple[int, int], float]]:
    """For (owner, holder), the share of the owner's probes that the holder has, if it is large."""
    from textcode.methods.overlap_kernels import sift

    wanted = np.concatenate(list(probes.values()))
    if not len(wanted):
        return
    # A table of the probes' middle bits spares most runs a place in the join below.
    mask = min(1 << 27, 1 << (32 * len(wanted)).bit_length()) - 1
    table = np.zeros(mask + 1, bool)
    table[wanted.view(np.int64) >> 16 & mask] = True

    def sifted(index: int) -> Array:
        hashes = shingles[index]
        return _distinct(hashes[: sift(hashes, table)])

    texts = np.array(list(probes), np.int32)
    held = parallel_map(sifted, probes)
    holders = np.repeat(texts, list(map(len, held)))
    runs = np.concatenate(held)
    del held
    order = np.argsort(runs, kind="stable")
    runs, holders = runs[order], holders[order]
    # Nearly every run has one holder, and can pair nobody.
    repeats = runs[1:] == runs[:-1]
    shared = np.flatnonzero(np.append(repeats, False) | np.append(False, repeats))
    runs, holders = runs[shared], holders[shared]

    firsts = runs.searchsorted(wanted)
    counts = np.minimum(runs.searchsorted(wanted, "right") - firsts, _MOST_HOLDERS)
    places = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    owners = np.repeat(np.repeat(texts, list(map(len, probes.values()))), counts)
    pairs, tallies = np.unique(owners.astype(np.int64) << 32 | holders[places], return_counts=True)
    enough = tallies >= _FEWEST_SHARED
    for pair, count in zip(pairs[enough].tolist(), tallies[enough].tolist(), strict=True):
        owner, holder = divmod(pair, 1 << 32)
        if owner != holder and count >= _LEAST_SHARE * len(probes[owner]):
            yield (owner, holder), count / len(probes[owner])
