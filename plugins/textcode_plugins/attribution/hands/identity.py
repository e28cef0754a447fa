"""Whose each hand of a work is."""

from __future__ import annotations

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.attribution.attributor.judgement import Judgement

# The prior with which hands are judged, so that `present` holds the evidence alone.
EVEN = 0.5
# The chance of a stranger grows with the number of hands, to this power. On the English novels
# a higher one finds more strangers, but takes more of the candidates' hands for strangers.
GROWTH = 0.5


def identify(
    judgement: Judgement, rows: slice, words: Matrix, absent: float
) -> tuple[Matrix, Matrix]:
    """Each hand's author and probabilities, with someone else after the candidates.

    A work's chance of holding a stranger falls mostly on its small hands: a song or an insertion
    is more often by someone unnamed than half the work is.
    """
    among, evidence = judgement.among[rows], judgement.present[rows]
    candidates = among.shape[1]
    present = (1 - absent) ** (len(words) ** GROWTH / words / np.sum(1 / words))
    chances = np.column_stack(
        [among * (present * evidence)[:, None], (1 - present) * (1 - evidence)]
    )
    chances /= chances.sum(axis=1, keepdims=True)
    authors = chances.argmax(axis=1)

    # A hand that allows no verdict, such as a copy of a known text, still has a nearest author.
    for hand, note in enumerate(judgement.notes[rows]):
        if note is not None:
            nearest = judgement.scores[rows][hand].argmax()
            authors[hand] = candidates if absent and note == "foreign" else nearest
            chances[hand] = (np.arange(candidates + 1) == authors[hand]) + 1 / (candidates + 1)
            chances[hand] /= 2
    return authors, chances
