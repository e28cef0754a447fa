"""Trains the networks on everybody's text, and learns what they expect in each context."""

from __future__ import annotations

import numpy as np

from textcode.plugin import State

from ..brief_training import shape_of, train_briefly
from ..categories import Categories, thinned
from ..ngrams import BLANK, Floats, Integers
from .contexts import Networks, elman, neighbors

# Chosen on the English novels and PAN 2014.
ELMAN_WORDS, SAMPLED_CONTEXTS = 60_000, 4096
AXES = 32  # of each kind of network


def learn(
    texts: Categories, names: list[str], window: int, updates: int | None, with_elman: bool
) -> State:
    stream, shape = texts.sample(), shape_of(len(names), window)
    present = np.flatnonzero(stream != BLANK)
    network = train_briefly(shape, neighbors(stream, window)[present], stream[present], updates)
    state = {"names": names, "window": window, "weights": network.vector, "elman": None}
    if with_elman:
        runs = thinned(stream, ELMAN_WORDS, 500)
        state["elman"] = elman().learn_contexts(runs, shape.categories, trained=updates != 0)
    return state | _expectations(Networks(state), thinned(stream, SAMPLED_CONTEXTS, 32))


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
