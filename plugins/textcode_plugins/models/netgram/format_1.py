"""Profiles under a netgram measure that was saved in a model file of format 1.

Its sequences stop at the head of a sentence, which those of the `classes` features do not.
"""

import numpy as np

from textcode.plugin import Corpus, Matrix, State

from .lexicon import Lexicon
from .ngrams import Integers, contexts_of
from .sentences import pieces_of, plain_streams


def departures(state: State, texts: Corpus) -> Matrix:
    lexicon, source = Lexicon(**state["lexicon"]), pieces_of(texts)
    classes = np.zeros(len(source.vocabulary), np.int16)
    used = np.flatnonzero(source.totals)
    classes[used] = lexicon.categories(list(map(source.vocabulary.__getitem__, used.tolist())))
    counters = [_Counter(sequences, len(lexicon.names)) for sequences in state["sequences"]]
    rows = np.empty((len(texts), sum(each.width for each in counters)), np.float32)
    for row, stream in zip(rows, plain_streams(texts, classes), strict=True):
        contexts, successors = contexts_of(stream, 3)
        surplus = [counter.surplus(contexts, successors) for counter in counters]
        row[:] = np.concatenate(surplus) / max(1, len(successors))
    return rows


class _Counter:
    """Counts the chosen n-grams of one order. All others share a last row and a last column."""

    def __init__(self, sequences: State, categories: int) -> None:
        self.sequences, self.width = sequences, len(sequences["rows"])
        self.height, self.lags = sequences["contexts"].shape
        self.rows = np.full((categories,) * self.lags, self.height, np.int32)
        self.rows[tuple(sequences["contexts"].T)] = np.arange(self.height)
        self.columns = np.full((self.height + 1, categories), self.width, np.int32)
        self.columns[sequences["rows"], sequences["successors"]] = np.arange(self.width)

    def surplus(self, contexts: Integers, successors: Integers) -> Matrix:
        rows = self.rows[tuple(contexts[:, : self.lags].T)]
        found = np.bincount(self.columns[rows, successors], minlength=self.width + 1)[:-1]
        chances = np.bincount(rows, minlength=self.height)[self.sequences["rows"]]
        surplus: Matrix = found - chances * self.sequences["predicted"]
        return surplus
