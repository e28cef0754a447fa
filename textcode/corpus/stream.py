"""The texts of a corpus as arrays of ids: of words, of words and marks, or of tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from textcode.corpus.lexicon import Layer, LayerName, Lexicon
from textcode.corpus.scanning import Array
from textcode.corpus.text import Text
from textcode.plugin.tokenizer import SENTENCE_END

_NO_ORIGINS = np.empty(0, np.int32)


class Stream:
    """`stream[i]` is text `i` as int32 ids into `vocabulary`, made anew on each call.

    Parts of one corpus share their ids. Between corpora, and in anything stored, go by the
    strings: `lookup` and `counts` take them.
    """

    def __init__(self, texts: Sequence[Text], lexicon: Lexicon, name: LayerName) -> None:
        self._texts, self._lexicon, self._name = texts, lexicon, name

    @cached_property
    def _layer(self) -> Layer:
        return self._lexicon.layer(self._name)

    @property
    def vocabulary(self) -> Sequence[str]:
        """Every item of the whole corpus; in a part of it, some never occur."""
        return self._layer.items

    @cached_property
    def end(self) -> int:
        """The id of the sentence end, which only `tokens` has; otherwise -1."""
        return self._layer.index[SENTENCE_END] if self._name == "tokens" else -1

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
        origins = np.empty(room + 1, np.int32) if located else _NO_ORIGINS
        size = expand(pieces, to_corpus, layer.starts, layer.ids, self.end, ids, origins)
        return ids[:size].copy(), origins[:size].copy()

    def widths(self, index: int) -> Array:
        """How many items each piece of a text stands for."""
        text = self._texts[index]
        widths: Array = self._layer.widths[self._lexicon.to_corpus(text.scan)][text.ids]
        return widths

    def tally(self, index: int) -> tuple[Array, Array]:
        """Ids and counts that add up to a text. An id may come more than once."""
        text = self._texts[index]
        if self._name == "tokens" or not text.is_whole:
            ids = self[index]
            return ids, np.ones(len(ids), np.int32)
        ids, widths = self._layer.gather(self._lexicon.to_corpus(text.scan))
        return ids, np.repeat(text.scan.counts, widths)

    @cached_property
    def _statistics(self) -> tuple[Array, Array, Array]:
        totals, spread = np.zeros((2, len(self.vocabulary)), np.int64)
        lengths = np.zeros(len(self), np.int64)
        for index in range(len(self)):
            ids, counts = self.tally(index)
            np.add.at(totals, ids, counts.astype(np.int64))
            spread[ids] += 1
            lengths[index] = counts.sum()
        return totals, spread, lengths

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

    def most_frequent(self, count: int | None = None, culling: float = 0.0) -> list[str]:
        """The commonest items among those in at least the share `culling` of the texts.

        Ties go alphabetically, so the list does not depend on the order of the texts.
        """
        totals = np.where(self.spread >= culling * len(self) - 1e-9, self.totals, 0)
        least = np.partition(totals, -count)[-count] if count and count < len(totals) else 1
        kept = np.flatnonzero(totals >= max(least, 1))
        items = map(self.vocabulary.__getitem__, kept.tolist())
        return [
            item for _, item in sorted(zip((-totals[kept]).tolist(), items, strict=True))[:count]
        ]

    def lookup(self, items: Iterable[str]) -> Array:
        """The id of each item, or -1 for one that the corpus lacks."""
        index = self._layer.index
        return np.fromiter((index.get(item, -1) for item in items), np.int32)

    def renumbering(self, items: Sequence[str], missing: int = -1) -> Array:
        """A table from this stream's ids to places in `items`: use as `table[stream[i]]`."""
        table = np.full(len(self.vocabulary) + 1, missing, np.int32)
        table[self.lookup(items)] = np.arange(len(items))
        return table[:-1]

    def counts(self, items: Sequence[str]) -> Array:
        """How often each text (row) has each of these items (column), as int32."""
        places = {item: place for place, item in enumerate(dict.fromkeys(items))}
        if len(places) < len(items):
            return self.counts(list(places))[:, [places[item] for item in items]]
        columns = self.renumbering(items, missing=len(items))
        counts = np.empty((len(self), len(items)), np.int32)
        for index in range(len(self)):
            ids, weights = self.tally(index)
            counts[index] = np.bincount(columns[ids], weights, len(items) + 1)[:-1]
        return counts

    def frequencies(self, items: Sequence[str]) -> Array:
        """`counts` as shares of each text's length."""
        shares: Array = self.counts(items) / np.maximum(self.lengths, 1)[:, None]
        return shares

    def spellings(self, items: Iterable[str]) -> list[str]:
        """Items as these texts most often wrote them, where a script was folded: 說 for 说."""
        return [self._spellings.get(item, item) if not item.isascii() else item for item in items]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        written = Stream(self._texts, self._lexicon, "pieces")
        fold, spellings = self._lexicon.tokenizer.fold, {}
        for index in np.argsort(written.totals, kind="stable").tolist():
            piece = written.vocabulary[index]
            if len(piece) == 1 and piece.lower() == piece.upper() and written.totals[index]:
                spellings[fold(piece)] = piece
        return spellings
