"""The NETgram networks of section 3: their wiring, outputs and gradients."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from .ngrams import Floats, Integers

Architecture = Literal["model1", "model2"]
Outputs = Literal["sigmoid", "softmax"]
# Up to this many, a product with the input units is quicker than adding row by row.
_FEW_CATEGORIES = 150


class Block(NamedTuple):
    """One MF1 block, as the names of its weights. Blocks that share a name share the weights."""

    inputs: dict[str, int]  # weight set -> how far back its input block looks; 0 is the last word
    bias: str = "b1"
    upward: str = "w2"


@dataclass(frozen=True)
class Shape:
    """What a network is, apart from its weights.

    The paper's networks have sigmoid units throughout and learn by squared error.
    Those with softmax outputs have rectified hidden units and learn by cross-entropy.
    """

    categories: int
    hidden: int = 16
    order: int = 2
    architecture: Architecture = "model2"
    outputs: Outputs = "sigmoid"

    @cached_property
    def layers(self) -> list[list[Block]]:
        """The blocks under each MF2 layer. Each layer feeds the next, and the last the outputs."""
        if self.architecture == "model1" or self.order == 2:
            return [[Block({"w1": lag})] for lag in reversed(range(self.order - 1))]
        copies = ["", *(f".{lag}" for lag in range(1, self.order - 2))]
        return [
            [
                Block({f"w1{copy}": lag, f"w1'{copy}": lag + 1}, f"b1{copy}", f"w2{copy}")
                for lag, copy in enumerate(copies)
            ]
        ]

    @cached_property
    def links(self) -> list[tuple[str, tuple[int, ...]]]:
        """Every set of links and its size. A shared set is listed wherever it is used."""
        square, units = (self.hidden, self.hidden), (self.hidden,)
        links: list[tuple[str, tuple[int, ...]]] = [("w4", square)] * (len(self.layers) - 1)
        for layer in self.layers:
            links.append(("b2", units))
            for block in layer:
                links += [(name, (self.categories, self.hidden)) for name in block.inputs]
                links += [(block.bias, units), (block.upward, square)]
        return [*links, ("w3", (self.hidden, self.categories)), ("b3", (self.categories,))]

    @property
    def parameters(self) -> int:
        """As Table 5-1 counts them."""
        return sum(prod(size) for _, size in self.links)

    @property
    def distinct_parameters(self) -> int:
        return sum(prod(size) for size in dict(self.links).values())

    def split(self, vector: Floats) -> dict[str, Floats]:
        """Name the parts of a vector of weights. The parts are views of it."""
        parts, start = {}, 0
        for name, size in dict(self.links).items():
            parts[name] = vector[start : start + prod(size)].reshape(size)
            start += prod(size)
        return parts


class Activity(NamedTuple):
    mf1: list[list[Floats]]  # by layer, then by block
    mf2: list[Floats]
    outputs: Floats


class Network:
    """Weights in one vector, which optimizers change in place."""

    def __init__(self, shape: Shape, vector: Floats | None = None) -> None:
        self.shape = shape
        self.vector = np.zeros(shape.distinct_parameters, np.float32) if vector is None else vector
        self.weights = shape.split(self.vector)
        self.parameters = shape.parameters
        self.distinct_parameters = shape.distinct_parameters

    @classmethod
    def random(cls, shape: Shape, rng: np.random.Generator) -> Network:
        network = cls(shape)
        if shape.outputs == "sigmoid":
            network.vector[:] = rng.uniform(-0.5, 0.5, len(network.vector))
            # Starting close together, MF1 vectors differ only by what they have learnt.
            for name in ("w1", "b1"):
                network.weights[name] *= 0.04
            # Outputs that started at a half would be driven so far down that some never recover.
            network.weights["b3"][:] = -np.log(shape.categories - 1)
            return network
        unit = shape.hidden**-0.5
        for name, spread in (("w1", 0.3), ("w2", unit), ("w3", unit / 2)):
            network.weights[name][:] = rng.normal(0, spread, network.weights[name].shape)
        return network

    def expanded(self) -> Network:
        """The network of the next order, which at first gives the same outputs (section 4)."""
        larger = Network(replace(self.shape, order=self.shape.order + 1))
        for name, weights in larger.weights.items():
            original = name.partition(".")[0]
            if name in self.weights:
                weights[:] = self.weights[name]
            elif original in ("w1", "w1'", "b1") and original != name:
                # A further MF1 block copies the first, and its link upward starts at zero.
                weights[:] = self.weights[original]
        return larger

    def activity(
        self, contexts: Integers, dropout: float = 0.0, rng: np.random.Generator | None = None
    ) -> Activity:
        w = self.weights
        mf1: list[list[Floats]] = []
        mf2: list[Floats] = []
        for layer in self.shape.layers:
            total = mf2[-1] @ w["w4"] + w["b2"] if mf2 else w["b2"]
            mf1.append([])
            for block in layer:
                features = self._mf1(block, contexts)
                if dropout and rng is not None:
                    features *= _survivors(features.shape, dropout, rng)
                    features *= 1 / (1 - dropout)
                mf1[-1].append(features)
                total = total + features @ w[block.upward]
            mf2.append(self._fire(total))
        net = mf2[-1] @ w["w3"] + w["b3"]
        return Activity(mf1, mf2, _sigmoid(net) if self._sigmoidal else _softmax(net))

    def micro_features(self, contexts: Integers) -> Floats:
        """The MF1 units of every block, side by side."""
        units = [self._mf1(block, contexts) for layer in self.shape.layers for block in layer]
        return units[0] if len(units) == 1 else np.hstack(units)

    def _mf1(self, block: Block, contexts: Integers) -> Floats:
        net = self.weights[block.bias]
        for name, lag in block.inputs.items():
            # One unit of an input block is on.
            net = net + self.weights[name].take(contexts[:, lag], axis=0)
        return self._fire(net)

    def predict(self, contexts: Integers) -> Floats:
        """Outputs as probabilities. Sigmoid outputs sum to one only roughly, so they are scaled."""
        outputs = np.maximum(self.activity(contexts).outputs, 1e-12)
        shares: Floats = outputs / outputs.sum(1, keepdims=True)
        return shares

    def error(self, contexts: Integers, counts: Floats) -> float:
        """The error summed over all the words counted.

        For sigmoid outputs it is Ep: half the squared error, less the part that no network can
        remove because a context has several successors. Otherwise it is the cross-entropy.
        """
        outputs = self.activity(contexts).outputs
        if not self._sigmoidal:
            return float(-np.vdot(counts, np.log(outputs + 1e-30)))
        totals = counts.sum(1, keepdims=True)
        misses = outputs - counts / totals
        return float(np.vdot(misses * totals, misses) / 2)

    def gradient(
        self,
        contexts: Integers,
        counts: Floats,
        dropout: float = 0.0,
        rng: np.random.Generator | None = None,
    ) -> Floats:
        """Back-propagate `error` to every weight."""
        mf1, mf2, outputs = self.activity(contexts, dropout, rng)
        gradient = np.zeros_like(self.vector)
        w, g = self.weights, self.shape.split(gradient)
        delta = outputs * counts.sum(1, keepdims=True) - counts
        if self._sigmoidal:
            delta *= self._slope(outputs)
        g["w3"] += mf2[-1].T @ delta
        g["b3"] += delta.sum(0)
        link = "w3"
        for index, layer in reversed(list(enumerate(self.shape.layers))):
            delta = delta @ w[link].T * self._slope(mf2[index])
            link = "w4"
            g["b2"] += delta.sum(0)
            if index:
                g["w4"] += mf2[index - 1].T @ delta
            for block, features in zip(layer, mf1[index], strict=True):
                g[block.upward] += features.T @ delta
                lower = delta @ (w[block.upward].T / (1 - dropout)) * self._slope(features)
                g[block.bias] += lower.sum(0)
                for name, lag in block.inputs.items():
                    _add_by_category(g[name], contexts[:, lag], lower)
        return gradient

    @property
    def _sigmoidal(self) -> bool:
        return self.shape.outputs == "sigmoid"

    def _fire(self, net: Floats) -> Floats:
        return _sigmoid(net) if self._sigmoidal else np.maximum(net, 0)

    def _slope(self, activity: Floats) -> Floats:
        return activity * (1 - activity) if self._sigmoidal else (activity > 0).astype(np.float32)


def _add_by_category(sums: Floats, categories: Integers, rows: Floats) -> None:
    if len(sums) > _FEW_CATEGORIES:
        cells = categories.astype(np.intp)[:, None] * sums.shape[1] + np.arange(sums.shape[1])
        np.add.at(sums.reshape(-1), cells.ravel(), rows.ravel())
    else:
        inputs = np.zeros((len(sums), len(rows)), rows.dtype)
        inputs[categories, np.arange(len(rows))] = 1
        sums += inputs @ rows


def _survivors(size: tuple[int, ...], dropout: float, rng: np.random.Generator) -> Floats:
    # A random byte for each unit is several times cheaper than a random float.
    draws = np.frombuffer(rng.bytes(prod(size)), np.uint8).reshape(size)
    return (draws >= round(256 * dropout)).astype(np.float32)


def _sigmoid(net: Floats) -> Floats:
    activity: Floats = 1 / (1 + np.exp(np.minimum(-net, 30)))
    return activity


def _softmax(net: Floats) -> Floats:
    odds: Floats = np.exp(net - net.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    return odds
