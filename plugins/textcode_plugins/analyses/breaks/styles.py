"""The style of each unit of a text, as a vector."""

from functools import cache

import numpy as np

from textcode.plugin import Matrix, fit_z_scores, unit_rows, without_axes, z_scores

# A word weighs as this power of its frequency, which favours habits over subject matter.
WEIGHT_POWER = 0.35
# The weight stops growing at this share of the text, or "the" would drown the rest.
HEAVIEST_SHARE = 0.005
MOST_AXES = 5
UNITS_PER_AXIS = 12
_NOISE = 1e-3


def excesses(counts: Matrix, lengths: Matrix, is_count: Matrix) -> Matrix:
    """How far each unit's use of each feature is from the text's, as a z-score."""
    excess = (counts / np.maximum(lengths, 1)[:, None]).astype(np.float32) * np.float32(1000)
    excess[:, is_count] = _root_excesses(counts[:, is_count], lengths)
    return z_scores(fit_z_scores(excess, ddof=0, least=_NOISE), excess)


def _root_excesses(counts: Matrix, lengths: Matrix) -> Matrix:
    sizes, size_of = np.unique(lengths, return_inverse=True)
    expected = np.outer(sizes, counts.sum(axis=0) / lengths.sum())
    # Short units would otherwise look alike merely for being short.
    expected_roots = np.sqrt(expected) - np.interp(expected, *_root_bias())
    excess: Matrix = np.sqrt(counts) - expected_roots.astype(np.float32)[size_of]
    return excess


@cache
def _root_bias() -> tuple[Matrix, Matrix]:
    """For a Poisson count X at a range of means: the means, and √E[X] − E[√X]."""
    means, values = np.geomspace(1e-3, 30, 80), np.arange(1, 100)
    chances = np.exp(-means[:, None]) * np.cumprod(means[:, None] / values, axis=1)
    return means, np.sqrt(means) - chances @ np.sqrt(values)


def styles(counts: Matrix, lengths: Matrix, is_count: Matrix) -> Matrix:
    """A unit vector per unit, free of the swings that go on all through a text.

    The main directions in which one unit differs from the next, such as dialogue against
    narration, are projected out. Steps count equally, or a sharp break would remove itself.
    """
    shares = np.minimum(counts.sum(axis=0) / lengths.sum() / HEAVIEST_SHARE, 1)
    weights = np.where(is_count, shares, 1) ** WEIGHT_POWER
    scores = excesses(counts, lengths, is_count) * weights.astype(np.float32)
    if rank := min(MOST_AXES, len(scores) // UNITS_PER_AXIS):
        steps = unit_rows(np.diff(scores, axis=0), _NOISE)
        if len(steps) < steps.shape[1]:
            directions = unit_rows(np.linalg.eigh(steps @ steps.T)[1][:, -rank:].T @ steps, _NOISE)
        else:
            directions = np.linalg.eigh(steps.T @ steps)[1][:, -rank:].T
        scores = without_axes(scores, directions)
    return unit_rows(scores, _NOISE)
