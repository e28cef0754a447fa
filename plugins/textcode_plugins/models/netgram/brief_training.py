"""Training for when a NETgram is only one step of a quick command."""

import numpy as np

from textcode.plugin import seed

from .network import Network, Shape
from .ngrams import Integers
from .optimizers import Adam

# Chosen on the English novels and PAN 2014. More training gained nothing on either.
HIDDEN = 32
BATCH, STEP, MOST_UPDATES, MOST_EPOCHS = 256, 0.02, 200, 2
PRIOR = 10.0  # the precision of a Gaussian prior on each weight


def shape_of(symbols: int, order: int) -> Shape:
    """The paper's Model 2, with softmax outputs for some symbols and the blank."""
    return Shape(symbols + 1, HIDDEN, order, outputs="softmax")


def train_briefly(
    shape: Shape, contexts: Integers, successors: Integers, updates: int | None
) -> Network:
    """Adam on random words of a text, for a fraction of a second unless told the updates."""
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
