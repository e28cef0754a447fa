"""Which categories each word takes, with a guess from its ending for a word never met."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textcode.plugin import State

from .ngrams import BLANK, Floats, Integers
from .sentences import Sentences

ENDING_LENGTHS = (1, 2, 3)
EXAMPLES = 3
_RARE = 3  # words met no more often than this stand in for unknown ones
_DIGIT = re.compile(r"\d")


def ending(word: str, length: int) -> str:
    """A word's last letters, where enough is left before them to be a stem."""
    if not word.isalpha():
        if _DIGIT.search(word):
            return "0"
        if not any(map(str.isalpha, word)):
            return "."
    return word[-length:] if len(word) > length + 1 else ""


@dataclass(frozen=True)
class Lexicon:
    """Counts of each word in each of its categories, sorted by word."""

    names: Sequence[str]  # of the categories
    words: Sequence[str]  # commonest first, after the blank
    spellings: Mapping[str, str]  # for words that are mostly written in another case or script
    entry_words: Integers
    entry_categories: Integers
    entry_counts: Integers

    @classmethod
    def of(cls, names: Sequence[str], sentences: Sentences, categories: Integers) -> Lexicon:
        cells = sentences.stream.astype(np.int64) * len(names) + categories
        keys, counts = np.unique(cells, return_counts=True)
        return cls(
            names, sentences.words, sentences.spellings, *np.divmod(keys, len(names)), counts
        )

    def state(self) -> State:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words[1:], range(1, len(self.words)), strict=True))

    @cached_property
    def totals(self) -> Integers:
        """How often each category occurs."""
        totals = np.bincount(self.entry_categories, self.entry_counts, len(self.names))
        return totals.astype(np.int64)

    def examples(self, category: int, most: int = EXAMPLES) -> list[str]:
        """A category's commonest words."""
        entries = np.flatnonzero((self.entry_categories == category) & (self.entry_words != BLANK))
        commonest = entries[np.argsort(-self.entry_counts[entries], kind="stable")[:most]]
        return self.shown(self.entry_words[commonest])

    def shown(self, numbers: Integers) -> list[str]:
        words = map(self.words.__getitem__, numbers.tolist())
        return [self.spellings.get(word, word) for word in words]

    def counts(self, word: str) -> Floats:
        """The word's count in each category, or else those of rare words that end like it."""
        if (number := self.index.get(word)) is None:
            return self._by_ending[1][self._ending_row(word)]  # type: ignore[no-any-return]
        span = slice(*np.searchsorted(self.entry_words, [number, number + 1]))
        counts = np.zeros(len(self.names))
        counts[self.entry_categories[span]] = self.entry_counts[span]
        return counts

    def categories(self, words: Sequence[str]) -> Integers:
        """The commonest category of each word, by the same rule as `counts`."""
        commonest = np.zeros(len(self.words), np.int16)
        rarest_first = np.argsort(self.entry_counts, kind="stable")
        commonest[self.entry_words[rarest_first]] = self.entry_categories[rarest_first]
        categories = commonest[[self.index.get(word, BLANK) for word in words]]
        if unknown := np.flatnonzero(categories == BLANK).tolist():
            guesses = self._by_ending[1].argmax(1)
            categories[unknown] = guesses[[self._ending_row(words[each]) for each in unknown]]
        return categories

    def _ending_row(self, word: str) -> int:
        rows = self._by_ending[0]
        keys = ((length, ending(word, length)) for length in reversed(ENDING_LENGTHS))
        return next((rows[key] for key in keys if key[1] and key in rows), 0)

    @cached_property
    def _by_ending(self) -> tuple[dict[tuple[int, str], int], Floats]:
        """A row of counts for each ending of the rare words. Row 0 is for all of them."""
        frequency = np.bincount(self.entry_words, self.entry_counts)[self.entry_words]
        real = self.entry_words != BLANK
        rare = np.flatnonzero(real & (frequency <= max(_RARE, frequency[real].min())))
        words = [self.words[word] for word in self.entry_words[rare].tolist()]
        rows: dict[tuple[int, str], int] = {(0, ""): 0}
        places = [[0] * len(words)] + [
            [rows.setdefault((length, ending(word, length)), len(rows)) for word in words]
            for length in ENDING_LENGTHS
        ]
        counts = np.zeros((len(rows), len(self.names)), np.float32)
        np.add.at(counts, (np.array(places), self.entry_categories[rare]), np.float32(1))
        return rows, counts
