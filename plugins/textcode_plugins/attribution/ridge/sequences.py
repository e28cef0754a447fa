"""Texts as blocks of rows, each block a task for one thread, and n-gram counts over them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textcode.plugin import Corpus, Matrix, Stream, parallel_map
from textcode_plugins.attribution.ridge.kernels import add_up, count_ngrams, fill_table

_PIECES_IN_BLOCK = 400_000


class Ngrams(NamedTuple):
    """Counts some n-grams, in a stream whose ids `symbols` turns into theirs."""

    symbols: Matrix
    order: int
    slots: Matrix
    columns: Matrix
    width: int

    @classmethod
    def of(cls, symbols: Matrix, order: int, keys: Matrix) -> Ngrams:
        slots = np.zeros(4 << len(keys).bit_length(), np.uint64)
        columns = np.full(len(slots), len(keys), np.int32)
        fill_table(keys, slots, columns)
        return cls(symbols, order, slots, columns, len(keys))

    def count(self, block: Block) -> csr_array:
        room = int(np.minimum(np.diff(block.bounds), self.width).sum()) + 1
        starts = np.zeros(len(block.bounds), np.int32)
        found, counts = np.empty(room, np.int32), np.empty(room, np.float32)
        mask, tally = np.uint64((1 << 16 * self.order) - 1), np.zeros(self.width + 1, np.int32)
        table = self.symbols, mask, self.slots, self.columns
        count_ngrams(block.ids, block.bounds, *table, tally, starts, found, counts)
        entries = counts[: starts[-1]], found[: starts[-1]], starts
        return csr_array(entries, shape=(len(starts) - 1, self.width))


class Block(NamedTuple):
    """Row r is `ids[bounds[r]:bounds[r + 1]]`."""

    ids: Matrix
    bounds: Matrix


def in_blocks(texts: Corpus, firsts: Matrix | None) -> list[Matrix]:
    """For each block, the first text of each of its rows, and the text after its last."""
    edges = np.arange(len(texts) + 1) if firsts is None else np.append(firsts, len(texts))
    pieces = np.cumsum([0, *(text.stop - text.start for text in texts)])[edges[:-1]]
    starts = np.unique(pieces // _PIECES_IN_BLOCK, return_index=True)[1].tolist()
    return [edges[start : stop + 1] for start, stop in pairwise([*starts, len(pieces)])]


def occurrences(arrays: Iterable[Matrix], size: int) -> Matrix:
    """How often each number under `size` occurs in all the arrays."""
    totals = np.zeros(size, np.int64)
    for array in arrays:
        add_up(array, totals)
    return totals


def by_block(places: Matrix, sizes: Sequence[int]) -> list[Matrix]:
    """Ascending places in blocks laid end to end, as places within each block."""
    firsts = np.cumsum([0, *sizes[:-1]])
    parts = np.split(places, places.searchsorted(firsts[1:]))
    return [part - first for part, first in zip(parts, firsts, strict=True)]


class Sequences:
    """The ids of one stream."""

    def __init__(self, stream: Stream, blocks: list[Matrix]) -> None:
        def read(edges: Matrix) -> Block:
            texts = [stream[index] for index in range(edges[0], edges[-1])]
            return Block(np.concatenate(texts), np.cumsum([0, *map(len, texts)])[edges - edges[0]])

        self.stream = stream
        self.blocks = parallel_map(read, blocks)
        self.totals = occurrences((block.ids for block in self.blocks), len(stream.vocabulary))
        self.present = np.flatnonzero(self.totals)
        self.items: list[str] = list(map(stream.vocabulary.__getitem__, self.present.tolist()))

    def sample(self, most: int, run: int = 200) -> Matrix:
        """About `most` ids, in evenly spaced runs."""
        sizes = [len(block.ids) for block in self.blocks]
        step = sum(sizes) // most
        if step < 2:
            return np.concatenate([block.ids for block in self.blocks])
        places = (np.arange(0, sum(sizes) // run, step)[:, None] * run + np.arange(run)).ravel()
        parts = zip(self.blocks, by_block(places, sizes), strict=True)
        return np.concatenate([block.ids[own] for block, own in parts])

    def tallies(self) -> list[csr_array]:
        """For each block, how often each row has each item of the vocabulary."""
        items = np.arange(1, len(self.totals) + 1, dtype=np.uint32)
        return parallel_map(Ngrams.of(items, 1, items.astype(np.uint64)).count, self.blocks)
