"""How much a word says about the text around it."""

import numpy as np

from textcode.methods.linear_algebra import Matrix


def smooth_inverse_frequency(counts: Matrix) -> Matrix:
    """A weight near 1 for most words and near 0 for the commonest: a half at one in a thousand."""
    return np.asarray(1 / (1 + counts / max(counts.sum() / 1000, 30)), np.float32)
