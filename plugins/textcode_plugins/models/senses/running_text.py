"""A corpus as one run of roots and punctuation, from which contexts are read."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import SENTENCE_END, Corpus, parallel_map

from .paragraphs import paragraph_starts
from .word_vectors import Indices, Stream, positions_by_word

NUMBER = "0"
_SUFFIX = -1


class RunningText:
    """Suffixes are left out, so that a word's neighbours are words and marks."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        tokens, tokenizer = corpus.tokens, corpus.tokenizer
        marks = [] if tokenizer.pretokenized else corpus.marks.vocabulary
        # A suffix is written as no folded word can be: ING, NVs.
        roots = {
            token: NUMBER if token[:1].isdecimal() and not tokenizer.pretokenized else token
            for token in tokens.vocabulary
            if tokenizer.fold(token) == token
        }
        punctuation = [mark for mark in marks if not mark[:1].isalnum() and mark not in ".?!"]
        self.items = sorted({*roots.values(), *punctuation, SENTENCE_END})
        self._index = {item: number for number, item in enumerate(self.items)}
        self._of_token = self._numbers([roots.get(token) for token in tokens.vocabulary])
        kept = set(punctuation)
        self._of_mark = self._numbers([mark if mark in kept else None for mark in marks])
        read = parallel_map(self._read, range(len(corpus)), "Reading contexts")
        self.bounds = np.cumsum([0, *(len(ids) for ids, _ in read)])
        self.ids = np.concatenate([ids for ids, _ in read])
        self._paragraphs = np.cumsum(np.concatenate([new for _, new in read]), dtype=np.int32)
        self.counts = np.bincount(self.ids, minlength=len(self.items))

    def _numbers(self, items: list[str | None]) -> Indices:
        return np.array([_SUFFIX if i is None else self._index[i] for i in items], np.int32)

    def _merged(self, text: int) -> tuple[Indices, Indices, Indices]:
        """A text's items, the piece that each came from, and its place in `tokens` or -1."""
        tokens, pieces = self.corpus.tokens.located(text)
        ids, places = self._of_token[tokens], np.arange(len(tokens), dtype=np.int32)
        if len(self._of_mark):
            marks, origins = self.corpus.marks.located(text)
            ids = np.concatenate([ids, self._of_mark[marks]])
            pieces = np.concatenate([pieces, origins])
            places = np.concatenate([places, np.full(len(marks), -1, np.int32)])
        kept = np.flatnonzero(ids != _SUFFIX)
        order = kept[np.argsort(pieces[kept], kind="stable")]
        return ids[order], pieces[order], places[order]

    def _read(self, text: int) -> tuple[Indices, NDArray[np.bool_]]:
        ids, pieces, _ = self._merged(text)
        starts = np.zeros(len(ids) + 1, np.bool_)
        starts[0] = starts[pieces.searchsorted(paragraph_starts(self.corpus[text]))] = True
        return ids, starts[:-1]

    def count(self, item: str) -> int:
        return int(self.counts[self._index[item]]) if item in self._index else 0

    def most_frequent(self, least: int) -> list[str]:
        """The items that occur at least so often, commonest first."""
        order = np.argsort(-self.counts, kind="stable")[: np.count_nonzero(self.counts >= least)]
        return [self.items[number] for number in order.tolist()]

    def positions(self, item: str) -> Indices:
        if item not in self._index:
            return np.empty(0, np.int32)
        number = self._index[item]
        return self._by_item[self.counts[:number].sum() :][: self.counts[number]]

    @cached_property
    def _by_item(self) -> Indices:
        return positions_by_word(self.ids)

    def stream(self, vocabulary: list[str]) -> Stream:
        """The items numbered from 1 by their place in a vocabulary, and 0 if it lacks them."""
        places = {item: number for number, item in enumerate(vocabulary, 1)}
        table = np.array([places.get(item, 0) for item in self.items], np.int32)
        texts = np.repeat(np.arange(len(self.corpus), dtype=np.int32), np.diff(self.bounds))
        return Stream(table[self.ids], self._paragraphs, texts)

    def text_of(self, positions: Indices) -> Indices:
        return self.bounds.searchsorted(positions, side="right") - 1

    def pieces(self, text: int, positions: Indices) -> Indices:
        """The pieces of a text that the items at these positions came from."""
        return np.asarray(self._merged(text)[1][positions - self.bounds[text]])

    def token_places(self, text: int) -> Indices:
        """For each item of a text, its place in `corpus.tokens[text]`, or -1 for punctuation."""
        return self._merged(text)[2]
