"""The `elman` model: its options, and training on a corpus."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    Model,
    Option,
    Result,
    State,
    Stream,
    TextcodeError,
    Trained,
    parallel_map,
    progress,
    seed,
)

from .schedule import QUICK, Schedule
from .trained import WordCodes

if TYPE_CHECKING:
    from .autoencoder import Autoencoder

SAMPLED_WORDS = 500_000


@dataclass(frozen=True)
class Elman(Model):
    """Word codes, learnt by an Elman network that predicts the next word's code.

    After each pass, every word's code is renewed as the mean prediction for that word. By default
    a second network reads backwards and the codes are whitened, which keeps them apart. With
    --preset paper the method is as published, and the codes collapse.
    """

    name = "elman"
    example = (
        "textcode train elman @sample --save sample.npz\n"
        "textcode train elman @sample --preset paper --epochs 50"
    )

    preset: Annotated[
        Literal["default", "paper"], Option("Whitened and two-way, or exactly as published.")
    ] = "default"
    dimensions: Annotated[
        int | None, Option("Length of a code: 16, or the paper's 15.", min=2, max=512)
    ] = None
    hidden: Annotated[
        int | None,
        Option("Hidden units: one for each dimension, two for the paper.", min=1, max=1024),
    ] = None
    epochs: Annotated[
        int | None,
        Option("Readings of the texts in all: by default, to suit their size.", min=1, max=100_000),
    ] = None
    renew_every: Annotated[
        int | None, Option("Epochs in a pass: 1, or 10 for the paper; 0 never renews.", min=0)
    ] = None
    learning_rate: Annotated[float, Option("Step of back-propagation.", min=1e-6, max=10)] = 0.1

    def train(self, corpus: Corpus) -> State:
        from .autoencoder import Autoencoder

        tokens = corpus.tokens.most_frequent()
        if len(tokens) < 3:
            raise TextcodeError(
                "Codes cannot be learnt from fewer than 2 different words", "Give a longer text."
            )
        stream, bounds = numbered(corpus.tokens, tokens)
        paper = self.preset == "paper"
        dimensions = self.dimensions or (15 if paper else 16)
        hidden = self.hidden or (2 * dimensions if paper else dimensions)
        autoencoder = Autoencoder.random(len(tokens), dimensions, hidden, seed(), not paper)
        # The paper reads its corpus as one stream.
        learnt = self.learn(autoencoder, stream, None if paper else bounds)
        spellings = corpus.tokens.spellings(tokens)
        return {"tokens": tokens, "items": None if spellings == tokens else spellings, **learnt}

    def learn(self, autoencoder: Autoencoder, stream: Matrix, bounds: Matrix | None) -> State:
        """Train on a stream of item numbers. This is the state, but for the items' names."""
        from .next_word import fit_readout

        schedule, passes = self.schedule(len(stream)), []
        with progress("Training codes", schedule.passes) as advance:
            for finished in autoencoder.train(stream, schedule, bounds, seed(), parallel_map):
                passes.append(finished)
                advance()
        counts = np.zeros(len(autoencoder.codes), np.int64)
        np.add.at(counts, stream, 1)
        return {
            **autoencoder.arrays(),
            "counts": counts,
            "readout": fit_readout(autoencoder, stream, counts),
            "renew_every": schedule.renew_every,
            "errors": np.concatenate([each.errors for each in passes]),
            "entropy": np.array([each.entropy for each in passes]),
            "effective_rank": np.array([each.effective_rank for each in passes]),
        }

    def schedule(self, tokens: int) -> Schedule:
        paper, rate = self.preset == "paper", self.learning_rate
        every = (10 if paper else 1) if self.renew_every is None else self.renew_every
        if paper:
            epochs = self.epochs or 10 * (every or 10)
            return Schedule(epochs, every, rate, rate, whiten=False, shuffle=False)
        if self.epochs:
            return Schedule(self.epochs, every, rate, rate / 5)
        # Codes settle in about a dozen passes, and the weights in about a million steps.
        passes = int(np.clip(1_000_000 // tokens, 12, 40))
        return Schedule(passes * (every or 1), every, rate, rate / 5, sample=SAMPLED_WORDS)

    def learn_contexts(self, stream: Matrix, items: int, trained: bool = True) -> State:
        from .autoencoder import Autoencoder

        dimensions = self.dimensions or 16
        autoencoder = Autoencoder.random(items, dimensions, self.hidden or dimensions, seed())
        if trained:
            list(autoencoder.train(stream, QUICK, None, seed(), parallel_map))
        return autoencoder.arrays()

    def contexts_in(self, state: State, stream: Matrix) -> Matrix:
        """The codes that the two networks expect at each place."""
        from .autoencoder import Autoencoder

        predicted = Autoencoder.from_arrays(state).predict(stream)
        return predicted.reshape(len(stream), predicted.shape[1] * predicted.shape[2])

    def restore(self, state: State) -> Trained:
        return WordCodes(state)

    def report(self, corpus: Corpus, test: Corpus | None) -> tuple[Trained, Result]:
        trained: Any = self.fitted(corpus)
        result = trained.describe()
        if test is not None:
            error = result.summary["test_error"] = trained.error_on(test)
            result.answer += f" On the test texts it is {error:.3f}."
        return trained, result


def numbered(stream: Stream, items: list[str], missing: int = -1) -> tuple[Matrix, Matrix]:
    """All the texts as places in `items` (or `missing`), and the offsets that bound each."""
    table, bounds = stream.renumbering(items, missing), np.append(0, np.cumsum(stream.lengths))
    joined = np.empty(bounds[-1], np.int32)
    for index, ids in enumerate(stream):
        joined[bounds[index] : bounds[index + 1]] = table[ids]
    return joined, bounds
