"""A corpus's terms in their order, at two bytes each.

Finding a term is one pass over them, which costs about what scoring the passages for it does.
An inverted index with positions would take twice the memory, and twice the time to load.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textcode.plugin import Matrix

RARE = np.iinfo(np.uint16).max
_FITS_PROCESSOR_CACHE = 1 << 18


class RunningTerms(NamedTuple):
    """Terms are numbered commonest first. Those from `RARE` up are listed apart."""

    common: Matrix
    rare_positions: Matrix
    rare: Matrix

    def occurrences(self, *terms: int) -> Matrix:
        """Where a term stands, or where several that are not rare follow one another, in order."""
        if terms[0] >= RARE:
            return np.asarray(self.rare_positions[self.rare == terms[0]])
        found, end = [np.empty(0, np.intp)], len(self.common) - len(terms) + 1
        for start in range(0, end, _FITS_PROCESSOR_CACHE):
            stop = min(start + _FITS_PROCESSOR_CACHE, end)
            matches = self.common[start:stop] == terms[0]
            for place, term in enumerate(terms[1:], 1):
                matches &= self.common[start + place : stop + place] == term
            found.append(np.flatnonzero(matches) + start)
        return np.concatenate(found)

    def phrase(self, terms: Sequence[int], starts: Matrix) -> Matrix:
        """Those of the ascending `starts` from which these terms follow one another."""
        first, stop = starts.searchsorted([0, len(self.common) - len(terms) + 1])
        starts = starts[first:stop]
        for place, term in sorted(enumerate(terms), key=lambda each: -each[1]):
            starts = starts[self.common[place:].take(starts) == min(term, RARE)]
            if term >= RARE:
                starts = starts[self.rare[self.rare_positions.searchsorted(starts + place)] == term]
            if not len(starts):
                break
        return starts
