"""Sense tagging: which of an inventory's senses each occurrence in some texts has."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from typing import TypeVar

import numpy as np
from scipy.special import rel_entr

from textcode.plugin import Trained, cached, parallel_map, seed, smooth_inverse_frequency

from .choosing import Division, divide
from .contexts import NEAR, Describer
from .inventory import Inventory
from .predictions import PredictionSpace
from .running_text import RunningText
from .word_vectors import Indices, Matrix

T = TypeVar("T")
# The most occurrences that a word's senses are fitted to. The rest are then assigned to them.
_FITTED = 2500
_SHOWN = 6
# Occurrences held at a time. The 400 commonest words are most of a corpus.
_COUNTED_AT_ONCE, _LOCATED_AT_ONCE = 100_000, 20_000_000


@dataclass(frozen=True)
class Assignment:
    """Every occurrence of one word."""

    positions: Indices
    senses: Indices
    probabilities: Matrix
    # The cosine with the sense's mean context, less that with the next nearest sense.
    typicality: Matrix


@dataclass(frozen=True)
class SenseTagger:
    """The inventory may have been learnt from these texts or from others."""

    inventory: Inventory
    text: RunningText
    _assignments: dict[str, Assignment] = field(default_factory=dict, init=False)

    @classmethod
    def learn(
        cls,
        text: RunningText,
        words: list[str],
        senses: int | None,
        asked: bool,
        model: Trained | None = None,
    ) -> "SenseTagger":
        """The text with the senses that it shows for these words, through the cache.

        Words that were not `asked` for by name are only candidates. With an Elman `model`,
        occurrences are told apart by its predictions.
        """
        state = cached(
            ("contexts", text.corpus, model), lambda: Inventory.learn(text, model).state()
        )
        blank = cls(Inventory.from_state(state), text)
        found = cached(
            ("senses", text.corpus, model, words, senses, asked),
            lambda: {
                "divisions": blank.divided(words, senses, asked).inventory.state()["divisions"]
            },
        )
        return cls(Inventory.from_state({**state, **found}), text)

    @cached_property
    def _describe(self) -> Describer:
        return self.inventory.space.describer(self.text, self.inventory.vocabulary)

    @property
    def uses_predictions(self) -> bool:
        return isinstance(self.inventory.space, PredictionSpace)

    @property
    def polysemous(self) -> list[str]:
        """The words with several senses, the most polysemous first."""
        divisions = self.inventory.divisions
        words = (word for word, division in divisions.items() if len(division.mixture) > 1)
        return sorted(words, key=lambda word: -divisions[word].polysemy)

    def divided(
        self, words: Sequence[str], senses: int | None, asked: bool = True
    ) -> "SenseTagger":
        """This tagger, with the senses of these words added to its inventory."""
        divisions, work = dict(self.inventory.divisions), partial(self._divide, senses, asked)
        rounds = np.cumsum([self.text.count(word) for word in words]) // _LOCATED_AT_ONCE
        for number in np.unique(rounds):
            some = list(compress(words, rounds == number))
            divisions |= zip(some, self._for_each(work, some, "Finding senses"), strict=True)
            self.text.forget(word for word in some if len(divisions[word].mixture) == 1)
        return SenseTagger(replace(self.inventory, divisions=divisions), self.text)

    def _for_each(self, work: Callable[[str], T], words: Sequence[str], label: str) -> list[T]:
        if not words:
            return []
        # The passes over the whole text come first, or each thread would make its own.
        self.text.locate(words)
        _ = self._describe
        return parallel_map(work, words, label)

    def _divide(self, senses: int | None, asked: bool, word: str) -> Division:
        # Seeded by the word, so that its senses do not depend on which others were asked for.
        rng = np.random.default_rng([seed(), zlib.crc32(word.encode())])
        positions, length = self.text.positions(word), len(self.text.ids)
        # Most very common words are function words, with many uses and hardly any meanings.
        bar = 0.65 if not asked and len(positions) > max(length / 500, 50) else 0
        if len(positions) > _FITTED:
            length = length * _FITTED // len(positions)
            positions = np.sort(rng.choice(positions, _FITTED, replace=False))
        return divide(self._describe(positions), length, senses, rng, bar)

    def vectors(self, positions: Indices) -> Matrix:
        """The context of the word at each position."""
        return self._describe(positions).vectors

    def assignment(self, word: str) -> Assignment:
        if word not in self._assignments:
            positions, mixture = self.text.positions(word), self.inventory.divisions[word].mixture
            columns = []
            for batch in np.array_split(positions, 1 + len(positions) // _FITTED):
                vectors = self.vectors(batch)
                chances, cosines = mixture.probabilities(vectors), vectors @ mixture.centres.T
                senses = chances.argmax(axis=1)
                own = np.arange(len(mixture)) == senses[:, None]
                margins = cosines[own] - cosines.max(axis=1, where=~own, initial=0)
                columns.append((senses.astype(np.int8), chances[own], margins))
            joined = (np.concatenate(column) for column in zip(*columns, strict=True))
            self._assignments[word] = Assignment(positions, *joined)
        return self._assignments[word]

    def assignments(self, words: Sequence[str]) -> list[Assignment]:
        return self._for_each(self.assignment, words, "Assigning senses")

    def token_senses(self) -> Iterator[Indices]:
        """For each text, the sense of each of its tokens: 0 for a word with only one."""
        senses = np.zeros(len(self.text.ids), np.int8)
        present = [word for word in self.polysemous if self.text.count(word)]
        for each in self.assignments(present):
            senses[each.positions] = each.senses
        for text, length in enumerate(self.text.corpus.tokens.lengths):
            # Punctuation has the place -1, and lands in the spare slot at the end.
            tokens = np.zeros(length + 1, np.int8)
            tokens[self.text.token_places(text)] = senses[slice(*self.text.bounds[text : text + 2])]
            yield tokens[:-1]

    def neighbors(self, word: str) -> list[list[str]]:
        """For each sense, the words whose usual contexts are most like its own."""
        vocabulary, typical = self.inventory.vocabulary, self.inventory.space.typical[1:]
        centres = self.inventory.divisions[word].mixture.centres
        return [self._best(vocabulary, scores, word) for scores in centres @ typical.T]

    def collocates(self, word: str) -> list[list[str]]:
        """For each sense, the words that stand near it most unexpectedly, by log-likelihood."""
        assigned, text = self.assignment(word), self.text
        count = len(self.inventory.divisions[word].mixture)
        offsets = np.arange(-NEAR - 1, NEAR + 2)
        offsets, size = offsets[offsets != 0], len(text.items)
        seen = np.zeros(count * size)
        for start in range(0, len(assigned.senses), _COUNTED_AT_ONCE):
            batch = slice(start, start + _COUNTED_AT_ONCE)
            around = text.ids.take(assigned.positions[batch, None] + offsets, mode="clip")
            cells = around + size * assigned.senses[batch, None].astype(np.intp)
            seen += np.bincount(cells.ravel(), minlength=len(seen))
        items = np.flatnonzero(seen.reshape(count, size).any(axis=0))
        seen = seen.reshape(count, size)[:, items]
        rates = text.counts[items] / len(text.ids)
        if count > 1:
            rates = np.maximum(rates, seen.sum(axis=0) / seen.sum())
        expected = np.outer(seen.sum(axis=1), rates)
        scores = (rel_entr(seen, expected) - seen + expected) * (seen > np.maximum(expected, 1))
        # A function word by a sense says less to a reader than a content word does.
        scores *= np.sqrt(smooth_inverse_frequency(text.counts)[items])
        names = [text.items[item] for item in items.tolist()]
        return [self._best(names, row, word) for row in scores]

    def _best(self, items: Sequence[str], scores: Matrix, word: str) -> list[str]:
        order = np.argsort(-scores, kind="stable")[: 5 * _SHOWN]
        best = (items[place] for place in order.tolist() if scores[place] > 0)
        words = [item for item in best if item != word and item[0].isalpha()]
        return self.text.corpus.tokens.spellings(words[:_SHOWN])
