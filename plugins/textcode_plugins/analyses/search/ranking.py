"""Score every passage for a query."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from textcode.plugin import Matrix, unit_rows

from .index import Index, unpacked

# A query's words are taken to come from a mixture: the passage itself, the passages up to so many
# places from it in its book, and for the remaining half the whole corpus.
_OWN = 0.05
_PADDING = 10
_SUBJECT = 0.1
_SURROUNDINGS = ((2, 0.08), (12, 0.15), (500, 0.22))
_PRESENCE, _PAIRS, _TOPIC = 0.15, 0.4, 4.0
# Codes tell a word's place in the sentence more than its topic. At 4 they cost a twentieth of the
# mean reciprocal rank on the novels that chose these weights.
_CODES = 1.0
_SENTENCE = 10
_FEEDBACK_PASSAGES = 50
_MOST_TERMS = 200
# Queries share words, so this many of terms' scores for passages are kept.
_REMEMBERED_SCORES = 10_000_000


class Ranker:
    """A score is roughly how much likelier the query is in a passage than elsewhere, as a log."""

    def __init__(self, index: Index) -> None:
        self._index = index
        remembered = max(_REMEMBERED_SCORES // len(index.texts), 8)
        self._term = lru_cache(remembered)(self._term_scores)
        self._occurrences = lru_cache(remembered)(index.running.occurrences)
        # A short passage is padded, so that one word does not make up too much of it.
        self._per_word = (1 / (np.diff(index.starts) + _PADDING)).astype(np.float32)
        places, sizes = np.arange(len(index.books)), np.bincount(index.books)
        last = np.repeat(sizes.cumsum(), sizes)
        first = last - np.repeat(sizes, sizes)
        # Passages on the same subject stand in for the surroundings that a short text lacks.
        lacking = (1 - (last - first) / 25).clip(0)
        words = np.bincount(index.subjects, np.diff(index.starts)) + 2000
        self._per_subject = (_SUBJECT * lacking / words[index.subjects]).astype(np.float32)
        self._windows = []
        for reach, weight in _SURROUNDINGS:
            low, high = np.maximum(places - reach, first), np.minimum(places + reach + 1, last)
            # A short text has less to tell than a full window, and must not count for as much.
            words = np.maximum(index.starts[high] - index.starts[low], 300 * min(reach, 60)) + 100
            self._windows.append((low, high, (weight / words).astype(np.float32)))

    def scores(self, terms: Sequence[int]) -> Matrix:
        """The terms are in the query's order, with -1 for a word that the texts lack."""
        repeats = Counter(term for term in terms if term >= 0)
        telling = sorted(repeats, key=lambda t: -repeats[t] * self._index.information(t))
        kept = set(telling[:_MOST_TERMS])
        scores = np.zeros(len(self._per_word), np.float32)
        # Many words together point to a stretch of a book. One or two say little about it.
        trust = min(1, len(terms) / _SENTENCE)
        for term in telling[:_MOST_TERMS]:
            surrounded, alone = self._term(term)
            scores += repeats[term] * (trust * surrounded + (1 - trust + _PRESENCE) * alone)
        pairs = [pair for pair in dict.fromkeys(pairwise(terms)) if kept.issuperset(pair)]
        for pair in pairs[:_MOST_TERMS]:
            if len(found := self._phrase(pair)):
                rate = (len(found) + 2) / self._index.length
                shares = self._index.per_passage(found) * self._per_word
                scores += _PAIRS * np.log1p(0.05 / rate * shares)
        if len(terms) > 1 and min(terms) >= 0 and len(found := self._phrase(terms)):
            quoted = self._index.per_passage(found) > 0
            scores[quoted] += np.log(len(scores) / quoted.sum())
        weight = _CODES if self._index.model else _TOPIC
        return scores + weight * self._topic_scores(np.array(telling), scores, 1 - trust)

    def _phrase(self, terms: Sequence[int]) -> Matrix:
        """The positions from which these terms follow one another."""
        rarest = max(terms)
        if rarest < len(self._index.tallies) and len(terms) == 2:
            return self._occurrences(*terms)
        return self._index.running.phrase(terms, self._occurrences(rarest) - terms.index(rarest))

    def _term_scores(self, term: int) -> tuple[Matrix, Matrix]:
        """With the passage's surroundings, and without."""
        index = self._index
        if term < len(index.tallies):
            counts = index.tallies[term].astype(np.float32)
        else:
            counts = index.per_passage(self._occurrences(term))
        running = np.append(np.float32(0), counts.cumsum())
        own, rate = counts * self._per_word, int(index.counts[term]) / index.length
        nearby = sum(
            (running.take(high) - running.take(low) - counts) * each
            for low, high, each in self._windows
        )
        if self._per_subject.any():
            alike = np.bincount(index.subjects, counts).astype(np.float32)[index.subjects] - counts
            nearby = nearby + alike * self._per_subject
        return np.log1p((_OWN * own + nearby) / (0.5 * rate)), np.log1p(0.15 / rate * own)

    def _topic_scores(self, terms: Matrix, matches: Matrix, feedback: float) -> Matrix:
        """Cosines with the query's vector, to which the passages that match it best add theirs."""
        direction = unit_rows(self._index.weights[terms] @ self._index.vectors(terms))
        if feedback:
            found = best(matches, min(_FEEDBACK_PASSAGES, self._index.counts[terms].sum()))
            theirs = unit_rows(matches[found] @ unpacked(self._index.passage_vectors[found]))
            direction = unit_rows(direction + feedback * theirs)
        return unpacked(np.einsum("pd,d->p", self._index.passage_vectors, direction))


def best(scores: Matrix, count: int) -> Matrix:
    """The places of the highest scores, in order. Ties go to the earlier passage."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    places = np.flatnonzero(scores >= least)
    return places[np.argsort(-scores[places], kind="stable")[:count]]
