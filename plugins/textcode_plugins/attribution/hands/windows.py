"""A work in short windows, which end where a change of hand is likeliest."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textcode.plugin import Corpus, Matrix, Unit, consecutive_spans, paragraph_starts
from textcode_plugins.attribution.landmarks import Divisions, words_before

# In words. Windows of 100 gave a point less on the English turns, and windows of 25 no more.
SHORTEST, USUAL, LONGEST = 25, 45, 60
# How much likelier a change is at each kind of place than inside a sentence. They are not tuned.
AT_SENTENCE, AT_PARAGRAPH = 1.5, 4.0


@dataclass(frozen=True)
class Windows:
    # One text.
    work: Corpus
    divisions: Divisions
    # The words before each piece of the work.
    before: Matrix
    # The piece at which each window starts, and the end of the work.
    edges: Matrix
    # Whether each window starts a scene, a chapter or a passage that was asked for.
    divides: Matrix
    # If not, how likely a change is at its start, in proportion; 0 where none may be.
    openings: Matrix

    @classmethod
    def of(cls, work: Corpus, unit: Unit | None) -> Windows:
        before, divisions = words_before(work, 0), Divisions.of(work[0], unit)
        openings = np.ones(len(before))
        ids, pieces = work.tokens.located(0)
        openings[pieces[1:][ids[:-1] == work.tokens.end]] = AT_SENTENCE
        openings[paragraph_starts(work[0])] = AT_PARAGRAPH
        fixed = divisions.pieces
        if isinstance(unit, int):
            fixed = before.searchsorted(consecutive_spans([before[-1]], unit)[:, 1], "right") - 1
        edges = _edges(before, openings, fixed)
        starts, is_free = edges[:-1], unit is None or not len(fixed)
        return cls(
            work, divisions, before, edges, np.isin(starts, fixed), openings[starts] * is_free
        )

    def __len__(self) -> int:
        return len(self.openings)

    @property
    def places(self) -> Matrix:
        """The edges, in words."""
        places: Matrix = self.before[self.edges]
        return places

    @property
    def words(self) -> Matrix:
        return np.diff(self.places)

    def parts(self, firsts: Matrix, stops: Matrix) -> Corpus:
        """The runs of windows from each of `firsts` up to each of `stops`."""
        return self.work.parts(np.column_stack([0 * firsts, self.edges[firsts], self.edges[stops]]))


def _edges(before: Matrix, openings: Matrix, fixed: Matrix) -> Matrix:
    """Every `fixed` piece, and between them the best opening within reach of the last edge."""
    edges = [0]
    for stop in np.append(fixed[before[fixed] < before[-1]], len(before) - 1).tolist():
        while before[stop] - (start := before[edges[-1]]) >= LONGEST + SHORTEST:
            first, last = before.searchsorted([start + SHORTEST, start + LONGEST])
            reach = slice(first, last + 1)
            merit = openings[reach] - np.abs(before[reach] - start - USUAL) / (10 * LONGEST)
            # Of equals the last, so that punctuation stays with the word before it.
            edges.append(last - int(merit[::-1].argmax()))
        if before[stop] > before[edges[-1]]:
            edges.append(stop)
    edges[-1] = len(before) - 1
    return np.array(edges)
