"""Texts as a NETgram reads the symbols of any kind of n-gram."""

from __future__ import annotations

import zlib

import numpy as np

from textcode.plugin import Layer, Ngrams, spaced_spans

from .ngrams import BLANK, Integers

SAMPLED_WORDS = 400_000


class Categories:
    """Each text as numbers of symbols, counted from 1. Any other symbol is the blank.

    `kept` lists the symbols as places in the alphabet, in the order to number them in.
    """

    def __init__(self, ngrams: Ngrams, kept: Integers) -> None:
        numbers = np.zeros(
            max(ngrams.symbols.max(initial=0), kept.max(initial=0) + 1) + 1, np.int32
        )
        numbers[kept.ravel() + 1] = np.arange(1, kept.size + 1)
        self._stream = ngrams.stream
        self._layer = Layer([], ngrams.starts, numbers[ngrams.symbols])

    def __len__(self) -> int:
        return len(self._stream)

    def __getitem__(self, index: int) -> Integers:
        ids, layer = self._stream[index], self._layer
        if layer.widest > 1 or not layer.widths.take(ids).all():
            return layer.gather(ids)[0]
        return layer.ids.take(layer.starts.take(ids))

    @property
    def lengths(self) -> Integers:
        """How many words and marks each text has."""
        return self._stream.lengths

    def pieces(self, index: int) -> Integers:
        """Where in its text each symbol stands."""
        ids, pieces = self._stream.located(index)
        return np.repeat(pieces, self._layer.widths[ids])

    def sample(self) -> Integers:
        """As much of each text, in an order of their content so that names change nothing."""
        chosen = np.unique(np.linspace(0, len(self) - 1, SAMPLED_WORDS // 100).astype(int))
        share = SAMPLED_WORDS // len(chosen)
        parts = [np.append(thinned(self[index], share, 100), BLANK) for index in chosen.tolist()]
        return np.concatenate(sorted(parts, key=lambda part: zlib.crc32(part.data)), dtype=np.int32)


def thinned(stream: Integers, most: int, size: int) -> Integers:
    """A stream cut down to about `most` items, in evenly spaced runs of `size`."""
    if len(stream) <= most:
        return stream
    spans = spaced_spans([len(stream)], most // size, size)
    kept: Integers = stream[(spans[:, 1:2] + np.arange(size)).ravel()]
    return kept
