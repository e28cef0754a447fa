"""A corpus as one run of roots and punctuation, from which contexts are read."""

from collections.abc import Iterable

import numpy as np

from textcode.plugin import (
    SENTENCE_END,
    Corpus,
    State,
    cached,
    paragraph_starts,
    parallel_rounds,
)

from .word_vectors import Indices, WordStream, section_at

NUMBER = "0"
_SUFFIX = -1
_TEXTS_AT_ONCE = 32
_ITEMS_AT_ONCE = 1 << 21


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
        read = cached(("running", corpus), self._read_all, seeded=False)
        self.ids, self.counts, self.bounds = read["ids"], read["counts"], read["bounds"]
        self._paragraphs = read["paragraphs"]
        self._positions: dict[str, Indices] = {}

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

    def _read(self, text: int) -> tuple[Indices, Indices]:
        ids, pieces, _ = self._merged(text)
        return ids, np.append(0, pieces.searchsorted(paragraph_starts(self.corpus[text])))

    def _read_all(self) -> State:
        # A buffer that grows in place never holds the corpus twice.
        buffer, bounds, paragraphs, texts = bytearray(), [0], [], range(len(self.corpus))
        counts = np.zeros(len(self.items), np.int64)
        for ids, starts in parallel_rounds(self._read, texts, _TEXTS_AT_ONCE, "Reading contexts"):
            buffer += ids.data
            np.add.at(counts, ids, 1)
            paragraphs.append(starts + bounds[-1])
            bounds.append(bounds[-1] + len(ids))
        return {
            "ids": np.frombuffer(buffer, np.int32),
            "counts": counts,
            "bounds": np.array(bounds),
            "paragraphs": np.concatenate([*paragraphs, bounds[-1:]]),
        }

    def count(self, item: str) -> int:
        return int(self.counts[self._index[item]]) if item in self._index else 0

    def most_frequent(self, least: int) -> list[str]:
        """The items that occur at least so often, commonest first."""
        order = np.argsort(-self.counts, kind="stable")[: np.count_nonzero(self.counts >= least)]
        return [self.items[number] for number in order.tolist()]

    def positions(self, item: str) -> Indices:
        self.locate([item])
        return self._positions[item]

    def locate(self, items: Iterable[str]) -> None:
        """Find these items in one pass, where `positions` would make a pass for each."""
        new = [item for item in dict.fromkeys(items) if item not in self._positions]
        if not new:
            return
        table = self._places(new)

        def among(start: int) -> list[Indices]:
            places = table.take(self.ids[start : start + _ITEMS_AT_ONCE])
            found = np.flatnonzero(places)
            places = places[found]
            ends = np.bincount(places, minlength=len(new) + 1).cumsum()
            return np.split(found[np.argsort(places, kind="stable")] + start, ends[1:-1])

        positions, filled = [np.empty(self.count(item), np.int32) for item in new], [0] * len(new)
        for parts in parallel_rounds(among, range(0, len(self.ids), _ITEMS_AT_ONCE), 4):
            for number, part in enumerate(parts):
                positions[number][filled[number] : filled[number] + len(part)] = part
                filled[number] += len(part)
        self._positions |= zip(new, positions, strict=True)

    def forget(self, items: Iterable[str]) -> None:
        """Free the memory that these items' positions take."""
        for item in items:
            self._positions.pop(item, None)

    def _places(self, items: list[str]) -> Indices:
        """For each of `self.items`, its place in a list, from 1, or else 0."""
        table: Indices = np.zeros(len(self.items) + 1, np.min_scalar_type(max(len(items), 256)))
        table[[self._index.get(item, -1) for item in items]] = np.arange(1, len(items) + 1)
        return table[:-1]

    def stream(self, vocabulary: list[str]) -> WordStream:
        """The items numbered from 1 by their place in a vocabulary, and 0 if it lacks them."""
        return WordStream(self.ids, self._places(vocabulary), self._paragraphs, self.bounds)

    def text_of(self, positions: Indices) -> Indices:
        return section_at(self.bounds, positions)

    def pieces(self, text: int, positions: Indices) -> Indices:
        """The pieces of a text that the items at these positions came from."""
        return np.asarray(self._merged(text)[1][positions - self.bounds[text]])

    def token_places(self, text: int) -> Indices:
        """For each item of a text, its place in `corpus.tokens[text]`, or -1 for punctuation."""
        return self._merged(text)[2]
