"""Finds, counts and locates n-grams of the symbols that a stream's items stand for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textcode.corpus.lexicon import Layer
from textcode.corpus.stream import Stream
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


class _Runs(NamedTuple):
    """Texts or words: the `n`th is `symbols[firsts[n]:stops[n]]`."""

    symbols: Matrix
    firsts: Matrix
    stops: Matrix

    def lengths(self, order: int) -> Matrix:
        lengths: Matrix = np.maximum(self.stops - self.firsts - order + 1, 0)
        return lengths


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
        if self._is_unordered:
            table, of_words = self._grown(self._words)
            rows = self._multiplied(of_words)
            return Found(table.grams, *_tallies(rows))
        parts = parallel_map(self._find_in, self.stream.batches)
        if not parts:
            return Found(np.empty((0, self.order), np.int32), np.empty(0), np.empty(0))
        keys, grams, *tallies = (np.concatenate(each) for each in zip(*parts, strict=True))
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=np.uint64(0)))
        totals, texts = (np.add.reduceat(each[order], firsts) for each in tallies)
        return Found(grams[order[firsts]], totals, texts)

    def count(self, grams: Matrix) -> FeatureTable:
        from textcode.methods.ngram_kernels import enter

        table = _Table.for_(np.ascontiguousarray(grams, np.int32), 8)
        enter(*table)
        if self._is_unordered:
            rows = self._multiplied(_counted(self._words, table)[0])
            each = self._words.lengths(self.order)
            is_one = self.order == 1 and self._symbol_of is not None
            return FeatureTable(rows, self.stream.lengths if is_one else self.stream.weighed(each))

        def count(batch: range) -> tuple[SparseRows, Matrix]:
            runs = self._texts(batch)
            return _counted(runs, table)[0], runs.lengths(self.order)

        parts = parallel_map(count, self.stream.batches)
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

    @property
    def _is_unordered(self) -> bool:
        """Whether the order of the words is of no account, so that each is read only once."""
        return self.within_words or (self.order == 1 and self.separator < 0)

    @cached_property
    def _words(self) -> _Runs:
        starts = self.starts.astype(np.int64)
        return _Runs(self.symbols, starts[:-1], starts[1:])

    @cached_property
    def _symbol_of(self) -> Matrix | None:
        """Each item's symbol, if none that occurs has more or fewer than one."""
        absent = self._layer.widths == 0
        if self._layer.widest > 1 or (absent.any() and self.stream.totals[absent].any()):
            return None
        symbols: Matrix = np.append(self.symbols, np.int32(0))[self.starts[:-1]]
        return symbols

    def _texts(self, batch: range) -> _Runs:
        from textcode.corpus.block_kernels import expand_rows

        ids, _, bounds = self.stream.in_order(batch)
        if self._symbol_of is not None and self.separator < 0:
            return _Runs(self._symbol_of.take(ids), bounds[:-1], bounds[1:])
        symbols = np.zeros(int(self._layer.widths.take(ids).sum()) + 1, np.int32)
        bounds = expand_rows(ids, bounds, self.starts, self.symbols, symbols)
        return _Runs(symbols, bounds[:-1] + (symbols[bounds[:-1]] == self.separator), bounds[1:])

    def _multiplied(self, of_words: SparseRows) -> SparseRows:
        from textcode.methods.ngram_kernels import multiply

        widest = int(np.diff(of_words.starts).max(initial=0))

        def product(batch: range) -> SparseRows:
            block = self.stream.tallied(batch)
            out = _room(np.diff(block.bounds) * widest, of_words.width)
            multiply(block[:], of_words[:3], np.zeros(of_words.width, np.int32), out[:3])
            return _trimmed(out)

        return SparseRows.stacked(parallel_map(product, self.stream.batches), of_words.width)

    def _grown(self, runs: _Runs) -> tuple[_Table, SparseRows]:
        """A table of the n-grams in some runs, and their counts."""
        possible = (int(self.symbols.max(initial=0)) + 1) ** self.order
        most, capacity, entered = min(len(runs.symbols), possible) + 1, _FIRST_CAPACITY, -1
        while entered < 0:
            table = _Table.for_(np.empty((min(capacity, most), self.order), np.int32), 2)
            rows, entered = _counted(runs, table, growing=True)
            capacity *= 4
        found = table._replace(grams=table.grams[:entered], keys=table.keys[:entered])
        return found, rows._replace(width=entered)

    def _find_in(self, batch: range) -> tuple[Matrix, ...]:
        table, rows = self._grown(self._texts(batch))
        return table.keys, table.grams, *_tallies(rows)


def _counted(runs: _Runs, table: _Table, growing: bool = False) -> tuple[SparseRows, int]:
    from textcode.methods.ngram_kernels import count_ngrams

    width, order = table.grams.shape
    out, tally = _room(runs.lengths(order), width), np.zeros(width + 1, np.int32)
    entered = count_ngrams(*runs, table[:], growing, tally, out[:3])
    return _trimmed(out), entered


def _room(sizes: Matrix, width: int) -> SparseRows:
    """Empty rows that can take this many entries each."""
    room, starts = int(np.minimum(sizes, width).sum()) + 1, np.zeros(len(sizes) + 1, np.int32)
    return SparseRows(np.empty(room, np.float32), np.empty(room, np.int32), starts, width)


def _trimmed(rows: SparseRows) -> SparseRows:
    size = rows.starts[-1]
    return rows._replace(values=rows.values[:size], columns=rows.columns[:size])


def _tallies(rows: SparseRows) -> tuple[Matrix, Matrix]:
    table = FeatureTable(rows, np.diff(rows.starts))
    return table.totals(), table.document_frequencies()
