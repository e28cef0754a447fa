"""Trains the networks on everybody's text, and learns what they expect in each context."""

from __future__ import annotations

import zlib

import numpy as np

from textcode.plugin import State, seed, spaced_spans

from ..network import Network, Shape
from ..ngrams import BLANK, Floats, Integers
from ..optimizers import Adam
from .categories import Categories
from .contexts import Networks, elman, neighbors, shape_of

# Chosen on the English novels and PAN 2014. More training gained nothing on either.
TRAINING_WORDS, ELMAN_WORDS, SAMPLED_CONTEXTS = 400_000, 60_000, 4096
AXES = 32  # of each kind of network
BATCH, STEP, MOST_UPDATES, MOST_EPOCHS = 256, 0.02, 200, 2
PRIOR = 10.0  # the precision of a Gaussian prior on each weight


def learn(
    texts: Categories, names: list[str], window: int, updates: int | None, with_elman: bool
) -> State:
    stream, shape = _sample(texts), shape_of(len(names), window)
    present = np.flatnonzero(stream != BLANK)
    network = _trained(shape, neighbors(stream, window)[present], stream[present], updates)
    state = {"names": names, "window": window, "weights": network.vector, "elman": None}
    if with_elman:
        runs = _runs(stream, ELMAN_WORDS, 500)
        state["elman"] = elman().learn_contexts(runs, shape.categories, trained=updates != 0)
    return state | _expectations(Networks(state), _runs(stream, SAMPLED_CONTEXTS, 32))


def _sample(texts: Categories) -> Integers:
    """As much of each text, in an order of their content so that their names change nothing."""
    chosen = np.unique(np.linspace(0, len(texts) - 1, TRAINING_WORDS // 100).astype(int)).tolist()
    parts = [np.append(_runs(texts[n], TRAINING_WORDS // len(chosen), 100), BLANK) for n in chosen]
    return np.concatenate(sorted(parts, key=lambda part: zlib.crc32(part.data)), dtype=np.int32)


def _runs(stream: Integers, most: int, size: int) -> Integers:
    """A stream cut down to about `most` items, in evenly spaced runs of `size`."""
    if len(stream) <= most:
        return stream
    spans = spaced_spans([len(stream)], most // size, size)
    return stream[(spans[:, 1:2] + np.arange(size)).ravel()]


def _trained(
    shape: Shape, contexts: Integers, successors: Integers, updates: int | None
) -> Network:
    rng = np.random.default_rng(seed())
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


def _expectations(networks: Networks, stream: Integers) -> State:
    """The axes of the contexts, and NETgram's guesses as a linear function of them.

    That function gives Σ p gᵀ from Σ g gᵀ, so profiling a text needs no softmax. It is several
    times as fast, and was as accurate.
    """
    blocks = networks.units(stream)
    units, axes = np.hstack(blocks), list(map(_whitening, blocks))
    projection = np.zeros((units.shape[1], 1 + sum(each.shape[1] for each in axes)), np.float32)
    projection[: len(axes[0]), 1 : 1 + axes[0].shape[1]] = axes[0]
    projection[-len(axes[-1]) :, -axes[-1].shape[1] :] = axes[-1]
    offset = -units.mean(axis=0) @ projection
    offset[0] = 1
    contexts = neighbors(stream, networks.netgram.shape.order)
    g, p = units @ projection + offset, networks.netgram.predict(contexts)[:, 1:]
    gram = g.T @ g + 0.01 * np.eye(g.shape[1])
    return {
        "projection": projection,
        "offset": offset,
        "guesses": ((p.T @ g) @ np.linalg.inv(gram)).astype(np.float32),
        "information": (p * (1 - p)).T @ g**2 / len(g),
        "typical": np.column_stack([_typical(np.roll(stream, by), g[:, 1:]) for by in (1, -1)]),
    }


def _whitening(units: Floats) -> Floats:
    """The main axes, each scaled to a variance of 1 unless it has next to none."""
    variances, axes = np.linalg.eigh(np.cov(units.T, bias=True))
    scaled: Floats = axes / np.sqrt(variances.clip(0) + 1e-5 * variances[-1] + 1e-12)
    return scaled[:, ::-1][:, :AXES]


def _typical(neighbor: Integers, axes: Floats) -> Integers:
    """For each axis, the neighbour that does most to raise it."""
    times = np.bincount(neighbor)
    sums = np.array([np.bincount(neighbor, axis) for axis in axes.T])
    typical: Integers = (sums / np.sqrt(times + 1)).argmax(axis=1)
    return typical
