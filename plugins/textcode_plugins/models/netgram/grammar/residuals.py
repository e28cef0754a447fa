"""Trains one NETgram on everybody's text, and profiles a text by how it departs from that.

The network guesses each word from its neighbours. Let y be the word that came, p the network's
guess, and g a constant followed by the whitened MF1 units. A passage's residuals are
r = Σ (y − p) gᵀ, the gradient that it would give an output layer of its own. Each is divided by
its standard error and passed through tanh, so that no burst of one word can rule.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textcode.plugin import FeatureTable, State, batches, parallel_map, seed

from ..network import Network, Shape
from ..ngrams import BLANK, Floats, Integers
from ..optimizers import Adam
from .categories import Categories

HIDDEN = 32
TRAINING_WORDS = 400_000
BATCH, STEP, MOST_UPDATES, MOST_EPOCHS = 256, 0.02, 200, 2
PRIOR = 10.0  # the precision of a Gaussian prior on each weight
SAMPLED_CONTEXTS = 4096
PASSAGE = 1000
SATURATION = 1.5  # in standard errors
LEAST_VARIANCE = 0.3
WORD_WEIGHT = 1.5  # of a word's residual in all contexts together, against that along one axis
_WORDS_IN_TASK = 50_000


def learn(texts: Categories, words: int, window: int, updates: int | None) -> State:
    rng = np.random.default_rng(seed())
    stream = _sample(texts)
    present = np.flatnonzero(stream != BLANK)
    contexts, successors = _neighbors(stream, window)[present], stream[present]
    shape = Shape(words + 1, HIDDEN, window, outputs="softmax")
    network = _trained(shape, contexts, successors, updates, rng)
    sample = contexts[rng.permutation(len(contexts))[:SAMPLED_CONTEXTS]]
    return {"window": window, "weights": network.vector, **_expectations(network, sample)}


def _sample(texts: Categories) -> Integers:
    """The middles of the texts, in an order of their content so that names change nothing."""
    chosen = np.unique(np.linspace(0, len(texts) - 1, TRAINING_WORDS // 100).astype(int)).tolist()
    runs = [np.zeros(1, np.int32)]
    for stream in map(texts.__getitem__, chosen):
        parts = np.array_split(stream, 8)
        size = TRAINING_WORDS // len(chosen) // len(parts)
        runs.append(np.concatenate([*(part[-size:] for part in parts), runs[0]]))
    return np.concatenate(sorted(runs, key=lambda run: zlib.crc32(run.data)))


def _neighbors(stream: Integers, window: int) -> Integers:
    """The categories around each place, from the last to the first. Those before come first."""
    before, after = window // 2, (window - 1) // 2
    padded = np.concatenate([[BLANK] * before, stream, [BLANK] * (after + 1)])
    starts = [start for start in reversed(range(window)) if start != before]
    return np.stack([padded[start : start + len(stream)] for start in starts], axis=1)


def _trained(
    shape: Shape,
    contexts: Integers,
    successors: Integers,
    updates: int | None,
    rng: np.random.Generator,
) -> Network:
    network, prior = Network(shape), Network(shape)
    for name, weights in network.weights.items():
        prior.weights[name][:] = not name.startswith("b")
        if name.startswith("w1"):
            weights[:] = rng.normal(0, 0.3, weights.shape)
        elif name.startswith("w2"):
            weights[:] = np.eye(shape.hidden)
    # Untrained, the network expects each word at its usual rate, whatever the context.
    network.weights["b3"][:] = np.log(np.bincount(successors, minlength=shape.categories) + 0.1)
    readings = MOST_EPOCHS * len(successors)
    batch = int(np.clip(readings // MOST_UPDATES, BATCH // 4, BATCH))
    if updates is None:
        updates = min(MOST_UPDATES, -(-readings // batch))
    prior.vector *= PRIOR * batch / max(1, min(len(successors), updates * batch))
    adam = Adam(network.vector)
    for done in range(updates):
        drawn = rng.integers(len(successors), size=batch)
        came = np.zeros((batch, shape.categories), np.float32)
        came[np.arange(batch), successors[drawn]] = 1
        gradient = network.gradient(contexts[drawn], came)
        gradient += prior.vector * network.vector
        adam.update(gradient, STEP * min(1, 2 * (1 - done / updates)))
    return network


def _expectations(network: Network, contexts: Integers) -> State:
    """The axes of the contexts, and the network's guesses as a linear function of them.

    That function gives Σ p gᵀ from Σ g gᵀ, so profiling a text needs no softmax. It is several
    times as fast, and was as accurate.
    """
    units = network.micro_features(contexts).astype(float)
    centre = units.mean(axis=0)
    variances, axes = np.linalg.eigh((units - centre).T @ (units - centre) / len(units))
    axes = (axes / np.sqrt(variances.clip(0) + 1e-4))[:, ::-1][:, :HIDDEN]
    projection = np.pad(axes, ((0, 0), (1, 0))).astype(np.float32)
    offset = np.append(1, -centre @ axes).astype(np.float32)
    g, p = units.astype(np.float32) @ projection + offset, network.predict(contexts)[:, 1:]
    gram = g.T @ g + 0.01 * np.eye(g.shape[1])
    return {
        "projection": projection,
        "offset": offset,
        "guesses": ((p.T @ g) @ np.linalg.inv(gram)).astype(np.float32),
        "information": (p * (1 - p)).T @ g**2 / len(g),
        "typical": _typical_neighbors(contexts, g[:, 1:], network.shape),
    }


def _typical_neighbors(contexts: Integers, axes: Floats, shape: Shape) -> Integers:
    """For each axis, the word before and the word after that do most to raise it."""
    typical = np.zeros((axes.shape[1], 2), np.int32)
    before = (shape.order - 1) // 2
    for side, column in enumerate(range(before, max(before - 2, -1), -1)):
        sums = np.zeros((shape.categories, axes.shape[1]))
        np.add.at(sums, contexts[:, column], axes)
        times = np.bincount(contexts[:, column], minlength=shape.categories)
        typical[:, side] = (sums / np.sqrt(times + 1)[:, None]).argmax(axis=0)
    return typical


class Passage(NamedTuple):
    words: Integers
    contexts: Floats  # g for each word
    # These have a row for each category but the blank, and a column for each entry of g.
    residuals: Floats
    profile: Floats


class Profiler:
    def __init__(self, state: State) -> None:
        self._state = state
        self.words, self.axes = state["guesses"].shape
        shape = Shape(self.words + 1, HIDDEN, state["window"], outputs="softmax")
        self._network = Network(shape, state["weights"])

    def table(self, texts: Categories) -> FeatureTable:
        """The sum of each text's passages, so that it grows with the text as a count does."""
        rows = np.zeros((len(texts), self.words * self.axes), np.float32)
        lengths = np.zeros(len(texts), np.int64)

        def fill(batch: range) -> None:
            for index in batch:
                stream = texts[index]
                lengths[index] = len(stream)
                for passage in self.passages(stream):
                    rows[index] += passage.profile.ravel()

        parallel_map(fill, batches(texts.sizes + PASSAGE // 4, _WORDS_IN_TASK))
        return FeatureTable(rows, lengths)

    def passages(self, stream: Integers) -> Iterator[Passage]:
        from .kernels import add_rows

        state, count = self._state, max(1, round(len(stream) / PASSAGE))
        size = len(stream) / count
        scale = 1 / (SATURATION * np.sqrt(size * state["information"] + LEAST_VARIANCE))
        weights = size**0.5 * np.array([WORD_WEIGHT] + [1] * (self.axes - 1), np.float32)
        neighbors = _neighbors(stream, state["window"])
        for number in range(count):
            span = slice(number * len(stream) // count, (number + 1) * len(stream) // count)
            words = stream[span]
            g = self._network.micro_features(neighbors[span]) @ state["projection"]
            g += state["offset"]
            g[words == BLANK] = 0
            residuals = state["guesses"] @ -(g.T @ g)
            add_rows(residuals, words, g)
            yield Passage(words, g, residuals, np.tanh(residuals * scale) * weights)
