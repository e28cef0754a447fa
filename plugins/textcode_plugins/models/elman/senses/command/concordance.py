"""Occurrences of words as they stand in their texts."""

from typing import NamedTuple

import numpy as np

from textcode.plugin import lines_at
from textcode_plugins.models.elman.senses.running_text import RunningText
from textcode_plugins.models.elman.senses.word_vectors import Indices


class Citation(NamedTuple):
    text: str
    line: int
    context: str


def citations(running: RunningText, positions: Indices) -> list[Citation]:
    """The line at each position, with its word in brackets. Each text is read once."""
    order = np.argsort(positions, kind="stable")
    texts, starts = np.unique(running.text_of(positions[order]), return_index=True)
    found: list[Citation] = []
    for index, own in zip(texts.tolist(), np.split(positions[order], starts[1:]), strict=False):
        text, pieces = running.corpus[index], running.pieces(index, own)
        found += [Citation(text.name, at.line, at.marked) for at in lines_at(text, pieces, pieces)]
    return [found[place] for place in np.argsort(order)]
