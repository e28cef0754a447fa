"""Ways to move a network's weights down the gradient of its error."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .network import Network
from .ngrams import Floats, Integers

Patterns = Sequence[tuple[Integers, Floats]]  # blocks of contexts and their successors' counts


@dataclass(frozen=True)
class BackPropagation:
    """Equation 2 over all the patterns at once, with the step and momentum of least error.

    With one factor and one momentum there is no choice, and the parameters are fixed.
    With several it is DCP, the dynamic control of section 6 (equation 3).
    """

    step: float = 0.1
    factors: tuple[float, ...] = (1.0,)
    momenta: tuple[float, ...] = (0.9,)

    def iterate(self, network: Network, patterns: Patterns) -> Iterator[float]:
        """Update the weights for as long as asked, giving the error after each iteration."""
        step, change = self.step, np.zeros_like(network.vector)
        trial = Network(network.shape, network.vector.copy())

        def error_after(candidate: tuple[float, Floats]) -> float:
            np.add(network.vector, candidate[1], out=trial.vector)
            return sum(trial.error(*block) for block in patterns)

        while True:
            descent = -np.sum([network.gradient(*block) for block in patterns], axis=0)
            candidates = [
                (factor * step, factor * step * descent + momentum * change)
                for factor in self.factors
                for momentum in self.momenta
            ]
            errors = [error_after(candidate) for candidate in candidates]
            step, change = candidates[int(np.argmin(errors))]
            network.vector += change
            yield min(errors)


DCP = BackPropagation(factors=(1.0, 2.0, 0.5), momenta=(0.0, 0.9))


class Adam:
    """Kingma and Ba's optimizer."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self.mean = np.zeros_like(weights)
        self.square = np.zeros_like(weights)
        self.updates = 0

    def update(self, gradient: Floats, step: float) -> None:
        self.updates += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient * gradient - self.square)
        unbiased = step * (1 - 0.99**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        self.weights -= unbiased * self.mean / (np.sqrt(self.square) + 1e-6)
