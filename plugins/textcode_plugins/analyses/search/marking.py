"""Choose the part of a passage that shows why it was found."""

import itertools
from collections.abc import Sequence

import numpy as np

from textcode.plugin import Mark

from .index import Index
from .words import Word

_WINDOW = 20
_MOST_RELATED = 4
# Unrelated vectors of d dimensions have cosines of about 1/√d, and related ones so many times that.
_ABOVE_CHANCE, _ALWAYS_RELATED = 4, 0.8


class Marker:
    def __init__(self, index: Index, terms: Sequence[int]) -> None:
        self._index = index
        self._terms = np.array(sorted({term for term in terms if term >= 0}))
        rarity = index.weights[self._terms]
        # Common words are marked only in a phrase, or when the query has no others.
        self._telling = self._terms[rarity >= rarity.max() / 3]
        self._pairs = set(itertools.pairwise(terms))
        self._vectors = index.vectors(self._telling)
        self._least_cosine = min(_ABOVE_CHANCE / self._vectors.shape[1] ** 0.5, _ALWAYS_RELATED)

    def marks(self, words: Sequence[Word]) -> list[Mark]:
        """The query's words and related ones, in the window of words where they weigh most."""
        terms = np.array([self._index.numbers.get(word.root, -1) for word in words])
        rarity = np.where(terms >= 0, self._index.weights[terms], 0)
        exact = (terms[:, None] == self._telling).any(axis=1)
        weights = rarity * exact
        ids = terms.tolist()
        for place, pair in enumerate(itertools.pairwise(ids)):
            if pair in self._pairs and min(pair) >= 0:
                exact[place : place + 2] = True
                weights[place : place + 2] += 0.1
        cosines = (self._index.vectors(terms) @ self._vectors.T).max(axis=1) * ~exact
        related = np.argsort(-cosines * rarity, kind="stable")[:_MOST_RELATED]
        # A passage that has none of the query's words still shows its nearest one.
        related = related[
            (cosines[related] >= self._least_cosine) | (related == related[0]) & ~exact.any()
        ]
        weights[related] += 0.3 * cosines[related] * rarity[related]
        marked = np.array(sorted({*np.flatnonzero(exact).tolist(), *related.tolist()}))
        running = np.append(0, weights[marked].cumsum())
        ends = marked.searchsorted(marked + _WINDOW)
        first = int((running[ends] - running[:-1]).argmax())
        marks: list[Mark] = []
        for place in marked[first : ends[first]].tolist():
            word, brackets = words[place], "[]" if exact[place] else "{}"
            follows = marks and marks[-1].stop in (words[place - 1].stop, word.stop)
            if follows and (marks[-1].brackets == brackets or marks[-1].stop == word.stop):
                marks[-1] = marks[-1]._replace(stop=word.stop)
            else:
                marks.append(Mark(word.start, word.stop, brackets))
        return marks
