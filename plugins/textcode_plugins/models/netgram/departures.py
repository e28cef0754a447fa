"""Style as the ways in which a text departs from the grammar that the reference texts share.

For each common pair and triple of word classes, a text's profile has how often the last class
came after the others, less how often NETgram predicted it there.
"""

from __future__ import annotations

import numpy as np

from textcode.plugin import Corpus, Matrix, State, TextcodeError, caution, seed

from .learning import categorize, require_enough
from .lexicon import Lexicon
from .network import Network, Shape
from .ngrams import Integers, Ngrams, contexts_of
from .sentences import pieces_of, plain_streams, read_plain
from .training import train_by_adam

SAMPLED_WORDS = 1_000_000
MOST_CLASSES = 128
SEQUENCES = 8000  # of each length
LEAST_COUNT = 3
HIDDEN, EPOCHS = 64, 4
# No rate is taken as steadier between texts than chance makes it in texts of this length.
STEADY_WORDS = 200_000


def fit(reference: Corpus, classes: int | None) -> tuple[State, Matrix]:
    if len(reference) < 2:
        raise TextcodeError(
            "The netgram measure needs at least 2 reference texts to see how they differ",
            "Add texts, or cut this one with --split.",
        )
    if len(reference) == 2:
        caution(
            "Two reference texts depart from their mean in opposite ways, so netgram says little "
            "about their distance. Add texts, or cut them with --split."
        )
    sentences, rng = read_plain(reference, SAMPLED_WORDS), np.random.default_rng(seed())
    require_enough(sentences.count, sentences.length)
    suited = min(MOST_CLASSES, int(np.sqrt(sentences.length) / 3), len(sentences.words) // 2)
    lexicon, stream = categorize(sentences, classes or max(2, suited))
    shape = Shape(len(lexicon.names), HIDDEN, 3, outputs="softmax")
    stages = train_by_adam(stream, shape, rng, EPOCHS)
    sequences = [_sequences(stage.network, stream) for stage in stages]
    state: State = {"lexicon": lexicon.state(), "sequences": sequences}
    departures = _departures(state, reference)
    rates = np.concatenate([each["rates"] for each in sequences])
    # Midway between Pearson's residual and a z-score: a few texts give only a rough spread.
    scale = (rates * (departures.var(0) + rates / STEADY_WORDS)) ** 0.25
    state |= {"mean": departures.mean(0), "scale": scale.astype(np.float32)}
    return state, _standardized(state, departures)


def profiles(state: State, texts: Corpus) -> Matrix:
    return _standardized(state, _departures(state, texts))


def _standardized(state: State, departures: Matrix) -> Matrix:
    departures -= state["mean"]
    departures /= state["scale"]
    return departures


def _sequences(network: Network, stream: Integers) -> State:
    """The commonest n-grams, with the network's probability for the last class of each."""
    ngrams = Ngrams.of(stream, network.shape.order, network.shape.categories)
    enough = np.count_nonzero(ngrams.counts >= LEAST_COUNT)
    common = np.argsort(-ngrams.counts, kind="stable")[: min(SEQUENCES, enough)]
    contexts, rows = np.unique(ngrams.rows[common], return_inverse=True)
    successors = ngrams.successors[common]
    return {
        "contexts": ngrams.contexts[contexts],
        "rows": rows,
        "successors": successors,
        "predicted": network.predict(ngrams.contexts[contexts])[rows, successors],
        "rates": ngrams.counts[common] / ngrams.counts.sum(),
    }


def _departures(state: State, texts: Corpus) -> Matrix:
    lexicon, source = Lexicon(**state["lexicon"]), pieces_of(texts)
    classes = np.zeros(len(source.vocabulary), np.int16)
    used = np.flatnonzero(source.totals)
    classes[used] = lexicon.categories(list(map(source.vocabulary.__getitem__, used.tolist())))
    counters = [_Counter(sequences, len(lexicon.names)) for sequences in state["sequences"]]
    departures = np.empty((len(texts), sum(each.width for each in counters)), np.float32)
    for row, stream in zip(departures, plain_streams(texts, classes), strict=True):
        contexts, successors = contexts_of(stream, 3)
        surplus = [counter.surplus(contexts, successors) for counter in counters]
        row[:] = np.concatenate(surplus) / max(1, len(successors))
    return departures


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
