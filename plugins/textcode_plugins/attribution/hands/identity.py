"""Whose each hand of a work is."""

from __future__ import annotations

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.attribution.attribute.verdicts import ENOUGH_FOR_NONE
from textcode_plugins.attribution.attributor.judgement import Judgement

# The prior with which hands are judged, so that `present` holds the evidence alone.
EVEN = 0.5
# A hand that leans to the same author as a likelier hand was picked out for being least like
# them, so its evidence for a stranger is overstated. Chosen on the English novels.
SELECTION_BIAS = 5


def identify(
    judgement: Judgement, rows: slice, words: Matrix, absent: float
) -> tuple[Matrix, Matrix]:
    """Each hand's author and probabilities, with someone else after the candidates.

    A work's chance of holding a stranger falls mostly on its small hands: a song or an insertion
    is more often by someone unnamed than half the work is.
    """
    among, evidence = judgement.among[rows], judgement.present[rows]
    candidates, first = among.shape[1], among.argmax(axis=1)
    present = (1 - absent) ** (1 / words / np.sum(1 / words))
    for_stranger = (1 - present) * (1 - evidence)
    for hand in range(len(words)) if candidates > 1 else ():
        if (first[evidence > evidence[hand]] == first[hand]).any():
            for_stranger[hand] /= SELECTION_BIAS ** among[hand].max()
    chances = np.column_stack([among * (present * evidence)[:, None], for_stranger])
    chances /= chances.sum(axis=1, keepdims=True)
    # As in `attribute`, the nearest author is named unless someone else is clearly likelier.
    against_nearest = chances[:, -1] / (chances[:, -1] + chances[:, :-1].max(axis=1))
    authors = np.where(against_nearest >= ENOUGH_FOR_NONE, candidates, first)

    # A hand that allows no verdict, such as a copy of a known text, still has a nearest author.
    for hand, note in enumerate(judgement.notes[rows]):
        if note is not None:
            nearest = judgement.scores[rows][hand].argmax()
            authors[hand] = candidates if absent and note == "foreign" else nearest
            chances[hand] = (np.arange(candidates + 1) == authors[hand]) + 1 / (candidates + 1)
            chances[hand] /= 2
    return authors, chances
