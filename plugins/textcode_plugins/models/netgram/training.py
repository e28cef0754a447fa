"""Staged training (section 4): the bigram first, then each order from the one below."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np

from textcode.plugin import progress

from .network import Network, Shape
from .ngrams import BLANK, Floats, Integers, Ngrams, hold_out
from .optimizers import Adam, BackPropagation

BIGRAM_ITERATIONS, LATER_ITERATIONS = 2000, 500
MOST_EPOCHS = 40
VALIDATION_SHARE = 0.1
LEAST_GAIN = 0.003  # in nats a word, for an epoch to count as progress
PATIENCE = 2
LEAST_BATCHES = 12  # in an epoch, or a small tag set would get too few updates
PRIOR = 4.0  # the precision of a Gaussian prior on each weight, which more data outweighs
DISTANT_PRIOR = 20.0  # for input weights from words before the last


class Stage(NamedTuple):
    network: Network
    epochs: int


def hidden_units(words: int) -> int:
    return 32 if words < 3_000 else 64 if words < 100_000 else 128 if words < 500_000 else 256


def train_by_descent(
    stream: Integers,
    shape: Shape,
    optimizer: BackPropagation,
    rng: np.random.Generator,
    epochs: int | None = None,
) -> Iterator[Stage]:
    """The paper's training, which yields the network of each order in turn."""
    network = Network.random(replace(shape, order=2), rng)
    for order in range(2, shape.order + 1):
        ngrams = Ngrams.of(stream, order, shape.categories)
        if order == 2:
            # Each category is one pattern, and its target the distribution of what follows it.
            ngrams = replace(ngrams, counts=ngrams.counts / ngrams.totals[ngrams.rows])
        else:
            network = network.expanded()
        # The step is for one sentence's worth of summed error, whatever the size of the text.
        scaled = replace(optimizer, step=optimizer.step * min(1, 23 / float(ngrams.counts.sum())))
        iterations = epochs or (BIGRAM_ITERATIONS if order == 2 else LATER_ITERATIONS)
        with progress(f"Training order {order}", iterations) as advance:
            for _ in islice(scaled.iterate(network, list(ngrams.blocks())), iterations):
                advance()
        yield Stage(network, iterations)


def train_by_adam(
    stream: Integers, shape: Shape, rng: np.random.Generator, epochs: int | None = None
) -> Iterator[Stage]:
    """Train each order until held-out sentences stop gaining, then cool down on all the text."""
    network = Network.random(replace(shape, order=2), rng)
    network.weights["b3"][:] = np.log(
        np.bincount(stream[stream != BLANK], minlength=shape.categories) + 0.1
    )
    held = hold_out(stream, VALIDATION_SHARE, rng)
    for order in range(2, shape.order + 1):
        network = network.expanded() if order > 2 else network
        whole, fitted, validation = (
            Ngrams.of(part, order, shape.categories)
            for part in (stream, stream[~held], stream[held])
        )
        learner = _Learner(network, rng, len(stream))
        best, stalled, done = np.inf, 0, 0
        with progress(f"Training order {order}") as advance:
            most = ceil((epochs or MOST_EPOCHS) * 0.6)
            while stalled < PATIENCE and done < most:
                learner.epoch(fitted, 1, 1)
                error = sum(network.error(*block) for block in validation.blocks())
                error /= float(validation.counts.sum())
                stalled = 0 if error < best - LEAST_GAIN else stalled + 1
                best, done = min(best, error), done + 1
                advance()
            cooling = min(done, (epochs or MOST_EPOCHS) - done)
            for left in range(cooling, 0, -1):
                learner.epoch(whole, left / cooling, (left - 1) / cooling)
                advance()
        yield Stage(network, done + cooling)


class _Learner:
    """Adam on small batches of contexts, with dropout and a prior that suit the amount of text."""

    def __init__(self, network: Network, rng: np.random.Generator, words: int) -> None:
        self.network, self.rng = network, rng
        self.adam = Adam(network.vector)
        self.batch, self.step = (128, 0.01) if words < 100_000 else (512, 0.005)
        self.dropout = 0.375 if words < 100_000 else 0.1875 if words < 3_000_000 else 0.0
        self.prior: Floats = np.zeros_like(network.vector)
        for name, part in network.shape.split(self.prior).items():
            distant = name.startswith(("w1'", "w1."))
            part[:] = 0 if name.startswith("b") else DISTANT_PRIOR if distant else PRIOR

    def epoch(self, ngrams: Ngrams, first: float, last: float) -> None:
        """One pass, with the step going from one share of its full size to another."""
        # A context met n times comes in √n equal parts, so that no batch is ruled by one.
        roots = np.sqrt(ngrams.totals)
        parts = np.ceil(roots * max(1, LEAST_BATCHES * self.batch / roots.sum())).astype(np.int64)
        rows = self.rng.permutation(np.repeat(np.arange(len(parts)), parts))
        batches = ceil(len(rows) / self.batch)
        scales = (batches / parts).astype(np.float32)[:, None]
        steps = np.linspace(first, last, batches, endpoint=False) * self.step
        for batch, step in zip(np.array_split(rows, batches), steps.tolist(), strict=True):
            counts = ngrams.dense(batch) * scales[batch]
            gradient = self.network.gradient(ngrams.contexts[batch], counts, self.dropout, self.rng)
            gradient += self.prior * self.network.vector
            self.adam.update(gradient, step)
