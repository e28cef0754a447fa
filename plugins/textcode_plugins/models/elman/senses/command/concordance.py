"""Occurrences of words as they stand in their texts."""

from typing import NamedTuple

import numpy as np

from textcode.plugin import Mark, excerpt
from textcode_plugins.models.elman.senses.running_text import RunningText
from textcode_plugins.models.elman.senses.word_vectors import Indices

# Terminal cells on each side of the word.
_SIDE = 30


class Line(NamedTuple):
    text: str
    line: int
    context: str


def lines_at(running: RunningText, positions: Indices) -> list[Line]:
    """The line at each position, with its word in brackets. Each text is read once."""
    order = np.argsort(positions, kind="stable")
    texts, starts = np.unique(running.text_of(positions[order]), return_index=True)
    found: list[Line] = []
    for index, own in zip(texts.tolist(), np.split(positions[order], starts[1:]), strict=False):
        text, pieces = running.corpus[index], running.pieces(index, own)
        string, offsets = text.document().text, text.offsets()
        spans = zip(offsets[pieces].tolist(), offsets[pieces + 1].tolist(), strict=True)
        for line, (start, stop) in zip(text.lines(offsets[pieces]).tolist(), spans, strict=True):
            found.append(Line(text.name, line, excerpt(string, [Mark(start, stop)], _SIDE)))
    return [found[place] for place in np.argsort(order)]
