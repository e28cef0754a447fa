"""How sharply the style changes at each cut between two units of a text."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from textcode.plugin import Matrix

# Units compared on each side of a cut: many for a lasting change, few for an insertion.
WIDE, NARROW = 25, 10
LEAST_SIDE = 4
SHORTEST_INSERTION = 8
# Two sharp edges are rarer by chance than one, so the weaker of them counts for this much more.
PAIR_GAIN = 1.2
# Openings and endings stand apart in any book, so a cut with unequal sides counts for less.
END_DISCOUNT = 0.1


class Profile:
    """The strength of every cut that can be tested. Cut `c` lies between units `c - 1` and `c`."""

    def __init__(self, styles: Matrix) -> None:
        self.units = len(styles)
        self._lags = np.arange(1, min(WIDE, self.units))[:, None]
        cosines, deviations = np.zeros((len(self._lags), self.units + 1)), []
        for lag in self._lags[:, 0]:
            pairs = np.einsum("ij,ij->i", styles[:-lag], styles[lag:])
            cosines[lag - 1, 1:-lag] = pairs
            if lag < NARROW:
                deviations.append(np.abs(pairs - np.median(pairs)))
        self._running = cosines.cumsum(axis=1)
        # The text's own scatter is the unit of strength; a break hardly moves a median.
        self._scatter = max(float(np.median(np.concatenate(deviations))), 0.01)

        self.cuts = np.arange(LEAST_SIDE, self.units - LEAST_SIDE + 1)
        self._as_edge = self._insertion_edges()
        self.strengths = np.maximum(self._strength(self.cuts, WIDE, 0, self.units), self._as_edge)

    def breaks(self, threshold: float) -> list[int]:
        """The peaks that reach the threshold and are no mere flank of a stronger one."""
        peaks = np.flatnonzero(_is_peak(self.strengths) & (self.strengths >= threshold))
        found: list[int] = []
        for peak in peaks[np.argsort(-self.strengths[peaks], kind="stable")]:
            cut = int(self.cuts[peak])
            first, end = between(cut, found, self.units)
            if min(cut - first, end - cut) < LEAST_SIDE:
                continue
            alone = self._strength(self.cuts[[peak]], WIDE, first, end)[0]
            if max(alone, self._as_edge[peak]) >= threshold:
                found.append(cut)
        return found

    def _insertion_edges(self) -> Matrix:
        """Each cut's strength as one end of an insertion: that of the weaker end."""
        sharp = self._strength(self.cuts, NARROW, 0, self.units)
        edges = np.where(_is_peak(sharp), sharp, -np.inf)
        around = sliding_window_view(np.pad(edges, WIDE, constant_values=-np.inf), 2 * WIDE + 1)
        far_enough = np.abs(np.arange(-WIDE, WIDE + 1)) >= SHORTEST_INSERTION
        paired: Matrix = PAIR_GAIN * np.minimum(edges, around[:, far_enough].max(axis=1))
        return paired

    def _strength(self, cuts: Matrix, window: int, first: int, end: int) -> Matrix:
        """The strength of each cut within a window, seen from units `first` up to `end` alone."""
        starts, stops = np.maximum(cuts - window, first), np.minimum(cuts + window, end)
        shorter, longer = np.sort([cuts - starts, stops - cuts], axis=0)
        # Chance gaps shrink about as the root of the window, which this evens out.
        scale = np.sqrt(shorter / NARROW) * (shorter / longer) ** END_DISCOUNT / self._scatter
        scaled: Matrix = self._gap(starts, cuts, stops, window) * scale
        return scaled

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
        pairs = np.array([pairs_before, pairs_after, pairs_across])
        # The sides count equally, whatever their lengths, or the text's mean would hide the longer.
        signs = np.array([0.5, 0.5, -1])[:, None, None]
        gaps = (signs * [before, after, across] / pairs.clip(1)).sum(axis=0)
        precision = pairs.all(axis=0) / (signs**2 / pairs.clip(1)).sum(axis=0)
        gap: Matrix = np.average(gaps, axis=0, weights=precision)
        return gap

    def _sum(self, lags: Matrix, starts: Matrix, stops: Matrix) -> tuple[Matrix, Matrix]:
        """The summed cosine and the number of the pairs that begin in a range, at each lag."""
        stops = np.maximum(starts, stops)
        return self._running[lags - 1, stops] - self._running[lags - 1, starts], stops - starts


def _is_peak(values: Matrix) -> Matrix:
    """Whether each value is the highest within two places."""
    around = sliding_window_view(np.pad(values, 2, constant_values=-np.inf), 5)
    highest: Matrix = values == around.max(axis=1)
    return highest


def between(cut: int, breaks: list[int], units: int) -> tuple[int, int]:
    """The nearest other break, or end of the text, on each side of a cut."""
    first = max((other for other in breaks if other < cut), default=0)
    return first, min((other for other in breaks if other > cut), default=units)
