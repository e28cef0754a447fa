"""Takes out of the windows' scores what follows a work's mode, such as dialogue or narration."""

from __future__ import annotations

import numpy as np

from textcode.plugin import Corpus, Matrix

# Chosen on the English turns, where this step gives about half a point.
COMMON_WORDS, RUN = 100, 3
# On fewer windows the mode would be noise.
FEWEST_WINDOWS = 100


def without_mode(scores: Matrix, windows: Corpus) -> Matrix:
    """The mode is the main way in which neighbouring runs of windows differ in common words.

    Neighbours nearly always share a hand, so what the scores do along with it is no sign of one.
    """
    if len(windows) < FEWEST_WINDOWS:
        return scores
    words = np.sqrt(windows.words.frequencies(windows.words.most_frequent(COMMON_WORDS)))
    words = (words - words.mean(axis=0)) / np.maximum(words.std(axis=0), 1e-6)
    steps = _steps(words)
    axis = np.linalg.eigh(steps.T @ steps)[1][:, -1:]
    plain: Matrix = scores - words @ axis @ np.linalg.lstsq(steps @ axis, _steps(scores), None)[0]
    return plain


def _steps(rows: Matrix) -> Matrix:
    """Each run's sum, less that of the run before."""
    sums = np.cumsum(rows, axis=0, dtype=float)
    steps: Matrix = sums[2 * RUN :] - 2 * sums[RUN:-RUN] + sums[: -2 * RUN]
    return steps
