"""Finds, counts and locates n-grams of the symbols that a stream's items stand for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from textcode.corpus.lexicon import Layer
from textcode.corpus.stream import Block, Stream
from textcode.execution import parallel_map
from textcode.methods.feature_table import FeatureTable, SparseRows
from textcode.methods.linear_algebra import Matrix

LONGEST = 12
_FIRST_CAPACITY = 1 << 18


class Found(NamedTuple):
    """Distinct n-grams as rows of symbols, how often each occurs, and in how many texts."""

    grams: Matrix
    totals: Matrix
    document_frequencies: Matrix


class _Table(NamedTuple):
    grams: Matrix
    keys: Matrix
    slots: Matrix
    columns: Matrix

    @classmethod
    def for_(cls, grams: Matrix, slots_each: int) -> _Table:
        slots = np.zeros(slots_each << max(0, len(grams) - 1).bit_length(), np.uint64)
        columns = np.full(len(slots), len(grams), np.int32)
        return cls(grams, np.empty(len(grams), np.uint64), slots, columns)


@dataclass(frozen=True, eq=False)
class Ngrams:
    """A stream read as symbols: item `n` stands for `symbols[starts[n]:starts[n + 1]]`.

    Symbols are numbered from 1. A 0 takes up a place in the text, and is in no n-gram.
    """

    stream: Stream
    starts: Matrix
    symbols: Matrix
    order: int
    within_words: bool = False
    # The symbol that stands between words, and so opens no text.
    separator: int = -1

    def find(self) -> Found:
        """Every n-gram that the texts have."""
        parts = parallel_map(self._find_in, self.stream.batches)
        if not parts:
            return Found(np.empty((0, self.order), np.uint32), np.empty(0), np.empty(0))
        keys, grams, *tallies = (np.concatenate(each) for each in zip(*parts, strict=True))
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=np.uint64(0)))
        totals, texts = (np.add.reduceat(each[order], firsts) for each in tallies)
        return Found(grams[order[firsts]], totals, texts)

    def count(self, grams: Matrix) -> FeatureTable:
        from textcode.methods.ngram_kernels import enter

        table = _Table.for_(np.ascontiguousarray(grams, np.uint32), 8)
        enter(*table)
        parts = parallel_map(partial(self._count_in, table), self.stream.batches)
        lengths = np.concatenate([np.empty(0, np.int64), *(each for _, each in parts)])
        return FeatureTable(SparseRows.stacked([rows for rows, _ in parts], len(grams)), lengths)

    def locate(self, index: int, grams: Sequence[Matrix]) -> list[Matrix]:
        """For each n-gram, the pieces of a text at which it starts."""
        ids, pieces = self.stream.located(index)
        symbols, widths = self._layer.gather(ids)
        words = np.repeat(np.arange(len(ids)), widths)
        located = []
        for gram in grams:
            places = np.flatnonzero(symbols[: max(0, len(symbols) - self.order + 1)] == gram[0])
            for step in range(1, self.order):
                places = places[symbols[places + step] == gram[step]]
            if self.within_words:
                places = places[words[places] == words[places + self.order - 1]]
            located.append(pieces[words[places[(places > 0) | (gram[0] != self.separator)]]])
        return located

    @cached_property
    def _layer(self) -> Layer:
        return Layer([], self.starts, self.symbols)

    def _block(self, batch: range) -> tuple[Block, Matrix]:
        """Some texts, and at most how many symbols each has."""
        # Where the order of the words is of no account, each distinct word is read only once.
        unordered = self.within_words or (self.order == 1 and self.separator < 0)
        block = self.stream.tallied(batch) if unordered else self.stream.in_order(batch)
        if self._layer.widest <= 1:
            return block, np.diff(block.bounds)
        ends = np.append(0, np.cumsum(self._layer.widths.take(block.ids), dtype=np.int64))
        return block, np.diff(ends[block.bounds])

    def _run(
        self, block: Block, sizes: Matrix, table: _Table, growing: bool
    ) -> tuple[SparseRows, Matrix, int]:
        from textcode.methods.ngram_kernels import count_ngrams

        room = int(np.minimum(sizes, len(table.grams)).sum()) + 1
        values, columns = np.empty(room, np.float32), np.empty(room, np.int32)
        starts, lengths = np.zeros(len(sizes) + 1, np.int32), np.zeros(len(sizes), np.int64)
        spelling = self.starts, self.symbols, self.separator, self.within_words
        out = values, columns, starts, lengths
        entered = count_ngrams(tuple(block), spelling, tuple(table), growing, out)
        rows = SparseRows(values[: starts[-1]], columns[: starts[-1]], starts, len(table.grams))
        return rows, lengths, entered

    def _count_in(self, table: _Table, batch: range) -> tuple[SparseRows, Matrix]:
        return self._run(*self._block(batch), table, growing=False)[:2]

    def _find_in(self, batch: range) -> tuple[Matrix, ...]:
        block, sizes = self._block(batch)
        most = min(int(sizes.sum()), (int(self.symbols.max(initial=0)) + 1) ** self.order) + 1
        capacity, entered = _FIRST_CAPACITY, -1
        while entered < 0:
            table = _Table.for_(np.empty((min(capacity, most), self.order), np.uint32), 2)
            rows, _, entered = self._run(block, sizes, table, growing=True)
            capacity *= 4
        tallies = (np.bincount(rows.columns, each, entered) for each in (rows.values, None))
        return table.keys[:entered], table.grams[:entered], *tallies
