"""How sharply the style changes at each cut between two units of a text."""

from functools import cache

import numpy as np

from textcode.plugin import Matrix

# Units compared on each side of a cut: few for an insertion, many for a lasting change.
WINDOWS = (10, 25)
LEAST_SIDE = 4
MOST_SWINGS = 3
UNITS_PER_SWING = 12


def z_scores(counts: Matrix, lengths: Matrix) -> Matrix:
    """How far each unit's use of each word is from the text's, on a square-root scale."""
    expected = np.outer(lengths, counts.sum(axis=0) / lengths.sum())
    # Short units would otherwise look alike merely for being short.
    excess = np.sqrt(counts) - np.sqrt(expected) + np.interp(expected, *_root_bias())
    excess -= excess.mean(axis=0)
    scores: Matrix = excess / np.maximum(excess.std(axis=0), 1e-6)
    return scores


@cache
def _root_bias() -> tuple[Matrix, Matrix]:
    """For a Poisson count X at a range of means: the means, and √E[X] − E[√X]."""
    means, values = np.geomspace(1e-3, 30, 80), np.arange(1, 100)
    chances = np.exp(-means[:, None]) * np.cumprod(means[:, None] / values, axis=1)
    return means, np.sqrt(means) - chances @ np.sqrt(values)


def styles(scores: Matrix) -> Matrix:
    """A unit vector per unit, free of the swings that go on all through a text.

    The main directions in which one unit differs from the next, such as dialogue against
    narration, are projected out. Steps count equally, or a sharp break would remove itself.
    """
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


class Similarities:
    """The cosines between nearby units. Cut `c` lies between units `c - 1` and `c`."""

    def __init__(self, styles: Matrix) -> None:
        self.units = len(styles)
        self._lags = np.arange(1, min(max(WINDOWS), self.units))[:, None]
        cosines = np.zeros((len(self._lags), self.units + 1))
        for lag in self._lags[:, 0]:
            cosines[lag - 1, 1:-lag] = np.einsum("ij,ij->i", styles[:-lag], styles[lag:])
        self._running = cosines.cumsum(axis=1)

    def profile(self) -> tuple[Matrix, Matrix]:
        """Every cut that can be tested, and its strength."""
        cuts = np.arange(LEAST_SIDE, self.units - LEAST_SIDE + 1)
        return cuts, self.strengths(cuts, 0, self.units)

    def strengths(self, cuts: Matrix, first: int, end: int) -> Matrix:
        """The strength of each cut, seen from units `first` up to `end` alone."""
        strengths = []
        for window in WINDOWS:
            starts, stops = np.maximum(cuts - window, first), np.minimum(cuts + window, end)
            side = np.minimum(cuts - starts, stops - cuts)
            # Chance gaps shrink about as the root of the window, which this evens out.
            strengths.append(self._gap(starts, cuts, stops, window) * np.sqrt(side / WINDOWS[0]))
        strongest: Matrix = np.max(strengths, axis=0)
        return strongest

    def _gap(self, starts: Matrix, cuts: Matrix, stops: Matrix, window: int) -> Matrix:
        """How much more alike pairs on one side of a cut are than pairs across it.

        Neighbours are alike in any text, so pairs are only set against pairs as far apart.
        """
        lags = self._lags[: window - 1]
        before, pairs_before = self._sum(lags, starts, cuts - lags)
        after, pairs_after = self._sum(lags, cuts, stops - lags)
        across, pairs_across = self._sum(
            lags, np.maximum(starts, cuts - lags), np.minimum(cuts, stops - lags)
        )
        pairs_within = pairs_before + pairs_after
        gaps = (before + after) / pairs_within.clip(1) - across / pairs_across.clip(1)
        precision = pairs_within * pairs_across / (pairs_within + pairs_across).clip(1)
        gap: Matrix = np.average(gaps, axis=0, weights=precision)
        return gap

    def _sum(self, lags: Matrix, starts: Matrix, stops: Matrix) -> tuple[Matrix, Matrix]:
        """The summed cosine and the number of the pairs that begin in a range, at each lag."""
        stops = np.maximum(starts, stops)
        return self._running[lags - 1, stops] - self._running[lags - 1, starts], stops - starts

    def breaks(self, threshold: float) -> list[int]:
        """The peaks that reach the threshold, even when stronger breaks are kept out of view."""
        cuts, strengths = self.profile()
        padded = np.pad(strengths, 1, constant_values=-np.inf)
        peaks = np.flatnonzero(strengths >= np.maximum(padded[:-2], padded[2:]).clip(threshold))
        found: list[int] = []
        for peak in peaks[np.argsort(-strengths[peaks], kind="stable")]:
            cut = int(cuts[peak])
            first, end = between(cut, found, self.units)
            clear = min(cut - first, end - cut) >= LEAST_SIDE
            if clear and self.strengths(np.array([cut]), first, end)[0] >= threshold:
                found.append(cut)
        return found


def between(cut: int, breaks: list[int], units: int) -> tuple[int, int]:
    """The nearest other break, or end of the text, on each side of a cut."""
    first = max((other for other in breaks if other < cut), default=0)
    return first, min((other for other in breaks if other > cut), default=units)
