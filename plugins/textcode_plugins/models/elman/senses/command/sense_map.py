"""A map of a word's occurrences, coloured by sense."""

import numpy as np

from textcode.plugin import Scatter
from textcode_plugins.models.elman.senses.tagging import SenseTagger

_MOST_POINTS = 1500


def sense_map(tagger: SenseTagger, word: str, shown: str) -> Scatter:
    assigned = tagger.assignment(word)
    every = slice(None, None, 1 + len(assigned.senses) // _MOST_POINTS)
    vectors, senses = tagger.vectors(assigned.positions[every]), assigned.senses[every]
    centres = tagger.inventory.divisions[word].mixture.centres
    vectors = vectors - vectors.mean(axis=0)
    between = centres - centres.mean(axis=0)
    # The senses set the axes. Two senses set only one, and the spread of the points the other.
    scatter = between.T @ between + 0.1 * vectors.T @ vectors / len(vectors)
    axes = np.linalg.eigh(scatter)[1][:, ::-1][:, :2]
    points = vectors @ (axes * np.sign(centres[0] @ axes + 1e-9))
    names = [
        f"{sense}: {', '.join(words[:3])}" if words else str(sense)
        for sense, words in enumerate(tagger.neighbors(word), 1)
    ]
    order = np.argsort(senses, kind="stable")
    return Scatter(
        f"Senses of {shown}",
        points[order, 0],
        points[order, 1],
        groups=[names[sense] for sense in senses[order]],
        x_label="first direction",
        y_label="second direction",
        caption="Each point is one occurrence, and near points have like contexts. The view is "
        "the one that sets the senses furthest apart, so a gap alone is no proof of two senses.",
    )
