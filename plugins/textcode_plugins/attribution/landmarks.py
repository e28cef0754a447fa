"""Where a text's scenes or chapters start, and how far into their work its parts lie."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Landmark, Matrix, Text


class Divisions(NamedTuple):
    """A text's scenes or else its chapters: the first piece and the short name of each."""

    noun: str
    pieces: Matrix
    names: list[str]

    @classmethod
    def of(cls, text: Text, unit: object = None) -> Divisions:
        scenes = () if unit == "chapters" else text.scenes()
        found = scenes or text.chapters()
        pieces = text.offsets().searchsorted([each.offset for each in found])
        if scenes:
            return cls("scene", pieces, [scene.title for scene in scenes])
        return cls("chapter", pieces, [str(number + 1) for number in range(len(found))])

    def landmarks(self, words_before: Matrix) -> list[Landmark]:
        """The first scene of each act is a major one."""
        acts = [re.match(r"\d+(?=\.)|", name)[0] for name in self.names]  # type: ignore[index]
        return [
            Landmark(int(words_before[piece]), name, bool(act) and act not in acts[:number][-3:])
            for number, (piece, name, act) in enumerate(
                zip(self.pieces, self.names, acts, strict=True)
            )
        ]


def words_before(texts: Corpus, index: int) -> Matrix:
    """How many words precede each piece of a text, and its end."""
    return np.append(0, np.cumsum(texts.words.widths(index), dtype=np.int64))
