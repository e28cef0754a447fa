"""The style of each unit of a text, as a vector."""

from functools import cache

import numpy as np

from textcode.plugin import Matrix

# A word weighs as this power of its frequency, which favours habits over subject matter.
WEIGHT_POWER = 0.35
# The weight stops growing at this share of the text, or "the" would drown the rest.
HEAVIEST_SHARE = 0.005
MOST_SWINGS = 5
UNITS_PER_SWING = 12


def z_scores(counts: Matrix, lengths: Matrix) -> Matrix:
    """How far each unit's use of each word is from the text's, on a square-root scale."""
    sizes, size_of = np.unique(lengths, return_inverse=True)
    expected = np.outer(sizes, counts.sum(axis=0) / lengths.sum())
    # Short units would otherwise look alike merely for being short.
    expected_roots = np.sqrt(expected) - np.interp(expected, *_root_bias())
    excess = np.sqrt(counts, dtype=np.float32) - expected_roots.astype(np.float32)[size_of]
    excess -= excess.mean(axis=0)
    scores: Matrix = excess / np.maximum(excess.std(axis=0), 1e-3)
    return scores


@cache
def _root_bias() -> tuple[Matrix, Matrix]:
    """For a Poisson count X at a range of means: the means, and √E[X] − E[√X]."""
    means, values = np.geomspace(1e-3, 30, 80), np.arange(1, 100)
    chances = np.exp(-means[:, None]) * np.cumprod(means[:, None] / values, axis=1)
    return means, np.sqrt(means) - chances @ np.sqrt(values)


def styles(counts: Matrix, lengths: Matrix) -> Matrix:
    """A unit vector per unit, free of the swings that go on all through a text.

    The main directions in which one unit differs from the next, such as dialogue against
    narration, are projected out. Steps count equally, or a sharp break would remove itself.
    """
    shares = np.minimum(counts.sum(axis=0) / lengths.sum() / HEAVIEST_SHARE, 1)
    scores = z_scores(counts, lengths) * (shares**WEIGHT_POWER).astype(np.float32)
    if swings := min(MOST_SWINGS, len(scores) // UNITS_PER_SWING):
        steps = _unit_rows(np.diff(scores, axis=0))
        if len(steps) < steps.shape[1]:
            directions = _unit_rows(np.linalg.eigh(steps @ steps.T)[1][:, -swings:].T @ steps)
        else:
            directions = np.linalg.eigh(steps.T @ steps)[1][:, -swings:].T
        scores = scores - scores @ directions.T @ directions
    return _unit_rows(scores)


def _unit_rows(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-3)
    return scaled
