"""The texts of a corpus as arrays of ids: of words, of words and marks, or of tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textcode.corpus.editions import Trait
from textcode.corpus.lexicon import Layer, LayerName, Lexicon
from textcode.corpus.scanning import Array
from textcode.corpus.text import Text
from textcode.execution import parallel_rounds
from textcode.methods.sampling import batches
from textcode.plugin.tokenizer import SENTENCE_END

_NONE = np.empty(0, np.int32)
_PIECES_IN_BATCH = 400_000
# Up to this many pieces, blocks are kept, since a method reads them once for each kind of feature.
_KEPT_PIECES = 24_000_000
# The characters that a tokenizer folds from one script to another begin here.
_FIRST_HAN = "\u2e80"


class Block(NamedTuple):
    """Several texts in one array: the `n`th is `ids[bounds[n]:bounds[n + 1]]`."""

    ids: Array
    # How often each id counts; empty if once.
    weights: Array
    bounds: Array


class Stream:
    """`stream[i]` is text `i` as int32 ids into `vocabulary`, made anew on each call.

    Parts of one corpus share their ids. Between corpora, and in anything stored, go by the
    strings: `lookup` and `counts` take them.
    """

    def __init__(
        self,
        texts: Sequence[Text],
        lexicon: Lexicon,
        name: LayerName,
        without: frozenset[Trait] = frozenset(),
    ) -> None:
        self._texts, self._lexicon, self._name, self._without = texts, lexicon, name, without
        self._blocks: dict[tuple[range, bool], Block] = {}

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_blocks": {}}

    @cached_property
    def _layer(self) -> Layer:
        return self._lexicon.layer_without(self._name, self._without)

    @property
    def vocabulary(self) -> Sequence[str]:
        """Every item of the whole corpus; in a part of it, some never occur."""
        return self._layer.items

    @cached_property
    def end(self) -> int:
        """The id of the sentence end, which only `tokens` has; otherwise -1."""
        return int(self.lookup([SENTENCE_END])[0]) if self._name == "tokens" else -1

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: int) -> Array:
        return self._expand(self._texts[index], located=False)[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[index] for index in range(len(self)))

    def located(self, index: int) -> tuple[Array, Array]:
        """A text's ids, and for each the piece that it came from, as `Text.offsets` counts them."""
        return self._expand(self._texts[index], located=True)

    def _expand(self, text: Text, located: bool) -> tuple[Array, Array]:
        from textcode.corpus.scan_kernels import expand

        layer, pieces = self._layer, text.ids
        to_corpus = self._lexicon.to_corpus(text.scan)
        widest = layer.widest
        room = len(pieces) * widest if widest <= 8 else int(layer.widths[to_corpus[pieces]].sum())
        ids = np.empty(room + 1, np.int32)
        origins = np.empty(room + 1, np.int32) if located else _NONE
        size = expand(pieces, to_corpus, layer.starts, layer.ids, self.end, ids, origins)
        return ids[:size].copy(), origins[:size].copy()

    def widths(self, index: int) -> Array:
        """How many items each piece of a text stands for."""
        text = self._texts[index]
        widths: Array = self._layer.widths[self._lexicon.to_corpus(text.scan)][text.ids]
        return widths

    def tally(self, index: int) -> tuple[Array, Array]:
        """A text's distinct ids, and their counts."""
        ids, counts, _ = self._read(range(index, index + 1), tallied=True)
        return ids, counts

    @cached_property
    def _sizes(self) -> Array:
        return np.array([text.stop - text.start for text in self._texts], np.int64)

    @cached_property
    def batches(self) -> list[range]:
        """Runs of texts that are each worth one task."""
        return batches(self._sizes, _PIECES_IN_BATCH)

    def in_order(self, batch: range) -> Block:
        """The ids of a run of texts."""
        return self._kept(batch, tallied=False)

    def tallied(self, batch: range) -> Block:
        """The distinct ids of each of a run of texts, weighted by their counts."""
        return self._kept(batch, tallied=True)

    def _kept(self, batch: range, tallied: bool) -> Block:
        block = self._blocks.get((batch, tallied)) or self._read(batch, tallied)
        if self._sizes.sum() <= _KEPT_PIECES:
            self._blocks[batch, tallied] = block
        return block

    def _read(self, batch: range, tallied: bool) -> Block:
        from textcode.corpus.block_kernels import expand_rows, tally_rows

        layer, texts = self._layer, self._texts[batch.start : batch.stop]
        if self._name == "tokens":  # Its sentence ends depend on their neighbours.
            rows, times = [self[index] for index in batch], None
            everything = np.arange(len(layer.items) + 1, dtype=np.int32)
            layer = Layer(layer.items, everything, everything[:-1])
        elif tallied and all(text.is_whole for text in texts):  # The scan has counted already.
            rows = [self._lexicon.to_corpus(text.scan) for text in texts]
            times = np.concatenate([text.scan.counts for text in texts], dtype=np.int32)
        else:
            rows = [self._lexicon.to_corpus(text.scan).take(text.ids) for text in texts]
            times = None
        pieces, bounds = np.concatenate(rows, dtype=np.int32), np.cumsum([0, *map(len, rows)])
        wide = layer.widest > 8
        room = int(layer.widths.take(pieces).sum()) if wide else len(pieces) * layer.widest
        ids = np.empty(room + 1, np.int32)
        if not tallied:
            bounds = expand_rows(pieces, bounds, layer.starts, layer.ids, ids)
            return Block(ids[: bounds[-1]], _NONE, bounds)
        times = np.ones_like(pieces) if times is None else times
        tally, counts = np.zeros(len(layer.items), np.int32), np.empty_like(ids)
        bounds = tally_rows(pieces, times, bounds, layer.starts, layer.ids, tally, ids, counts)
        return Block(ids[: bounds[-1]].copy(), counts[: bounds[-1]].copy(), bounds)

    @cached_property
    def _statistics(self) -> tuple[Array, Array, Array]:
        from textcode.corpus.block_kernels import add_up

        totals, spread = np.zeros((2, len(self.vocabulary)), np.int64)
        lengths = np.zeros(len(self), np.int64)
        for batch, block in self._tallies():
            add_up(*block, totals, spread, lengths[batch.start : batch.stop])
        return totals, spread, lengths

    def _tallies(self) -> Iterator[tuple[range, Block]]:
        blocks = parallel_rounds(self.tallied, self.batches, 32)
        return zip(self.batches, blocks, strict=True)

    @property
    def totals(self) -> Array:
        """How often each item of the vocabulary occurs in these texts."""
        return self._statistics[0]

    @property
    def spread(self) -> Array:
        """In how many of these texts each item of the vocabulary occurs."""
        return self._statistics[1]

    @property
    def lengths(self) -> Array:
        """How many items each text has."""
        return self._statistics[2]

    @property
    def precedence(self) -> Array:
        """What ranks the items in a list of the commonest."""
        return self.totals

    def weighed(self, weights: Array) -> Array:
        """For each text, the sum of its items' weights, which are whole numbers."""
        sums = np.zeros(len(self), np.int64)
        for batch, (ids, counts, bounds) in self._tallies():
            running = np.append(0, np.cumsum(weights.take(ids) * counts, dtype=np.int64))
            sums[batch.start : batch.stop] = np.diff(running[bounds])
        return sums

    def most_frequent(self, count: int | None = None, culling: float = 0.0) -> list[str]:
        """The commonest items among those in at least the share `culling` of the texts.

        Ties go alphabetically, so the list does not depend on the order of the texts.
        """
        totals = np.where(self.spread >= culling * len(self) - 1e-9, self.precedence, 0)
        least = np.partition(totals, -count)[-count] if count and count < len(totals) else 1
        kept = np.flatnonzero(totals >= max(least, 1))
        items = map(self.vocabulary.__getitem__, kept.tolist())
        return [
            item for _, item in sorted(zip((-totals[kept]).tolist(), items, strict=True))[:count]
        ]

    def lookup(self, items: Iterable[str]) -> Array:
        """The id of each item, or -1 for one that the corpus lacks."""
        return self._layer.lookup(items)

    def renumbering(self, items: Sequence[str], missing: int = -1) -> Array:
        """A table from this stream's ids to places in `items`: use as `table[stream[i]]`."""
        table = np.full(len(self.vocabulary) + 1, missing, np.int32)
        table[self.lookup(items)] = np.arange(len(items))
        return table[:-1]

    def counts(self, items: Sequence[str]) -> Array:
        """How often each text (row) has each of these items (column), as int32."""
        from textcode.corpus.block_kernels import add_to_columns

        places = {item: place for place, item in enumerate(dict.fromkeys(items))}
        if len(places) < len(items):
            return self.counts(list(places))[:, [places[item] for item in items]]
        columns = self.renumbering(items, missing=len(items))
        counts = np.zeros((len(self), len(items) + 1), np.int32)
        for batch, block in self._tallies():
            add_to_columns(*block, columns, counts[batch.start : batch.stop])
        return counts[:, :-1]

    def frequencies(self, items: Sequence[str]) -> Array:
        """`counts` as shares of each text's length."""
        shares: Array = self.counts(items) / np.maximum(self.lengths, 1)[:, None]
        return shares

    def spellings(self, items: Iterable[str]) -> list[str]:
        """Items as these texts most often wrote them, where a script was folded: 說 for 说."""
        return [self._spellings.get(item, item) if item >= _FIRST_HAN else item for item in items]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        written = Stream(self._texts, self._lexicon, "pieces")
        fold, spellings = self._lexicon.tokenizer.fold, {}
        for index in np.argsort(written.totals, kind="stable").tolist():
            piece = written.vocabulary[index]
            if len(piece) == 1 and piece.lower() == piece.upper() and written.totals[index]:
                spellings[fold(piece)] = piece
        return spellings
