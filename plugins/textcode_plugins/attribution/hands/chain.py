"""The forward-backward algorithm, for hands that take turns."""

import numpy as np

from textcode.plugin import Matrix
from textcode.plugin.kernels import kernel


@kernel
def forward_backward(likelihoods: Matrix, changes: Matrix, posterior: Matrix) -> float:
    """Fill in each window's chance of each hand, and give the log likelihood.

    `changes` is the chance that the hand changes, to any other alike, at the start of a window.
    It comes as the prior, and leaves as the posterior.
    """
    count, hands = likelihoods.shape
    others, total = max(hands - 1, 1), 0.0
    for window in range(count):
        change, scale = changes[window] * (hands > 1), 0.0
        for hand in range(hands):
            last = posterior[window - 1, hand] if window else 1 / hands
            prior = last * (1 - change) + (1 - last) * change / others
            posterior[window, hand] = max(prior, 1e-100) * likelihoods[window, hand]
            scale += posterior[window, hand]
        for hand in range(hands):
            posterior[window, hand] /= scale
        total += np.log(scale)

    later, changes[0] = np.ones(hands), 0
    for window in range(count - 1, 0, -1):
        change, ahead, scale, moved, size = changes[window] * (hands > 1), 0.0, 0.0, 0.0, 0.0
        for hand in range(hands):
            later[hand] *= likelihoods[window, hand]
            ahead += later[hand]
        for hand in range(hands):
            moving = (ahead - later[hand]) * change / others
            later[hand] = max(later[hand] * (1 - change) + moving, 1e-100 * ahead)
            moved += posterior[window - 1, hand] * moving
            posterior[window - 1, hand] *= later[hand]
            scale += posterior[window - 1, hand]
            size += later[hand]
        for hand in range(hands):
            posterior[window - 1, hand] /= scale
            later[hand] /= size
        changes[window] = moved / scale
    return total
