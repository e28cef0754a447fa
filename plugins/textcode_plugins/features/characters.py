"""N-grams of characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Layer, NgramFeatures, Option, State

_SPACE = "_"
# From here on, a word of one character belongs to a script that is written without spaces.
_UNSPACED = 0x2E80


@dataclass(frozen=True)
class Characters(NgramFeatures):
    """Sequences of characters, in the words joined by single spaces, which show as `_`."""

    name = "characters"
    usual_ngram = 4
    joint = ""
    separator = _SPACE

    within_words: Annotated[bool, Option("Count no sequence that spans two words.")] = False

    @property
    def noun(self) -> str:
        return "letters"

    @property
    def stays_in_words(self) -> bool:
        return self.within_words

    def spell(self, learnt: State, words: Sequence[str]) -> Layer:
        after = _SPACE if self.within_words else ""
        joined = _SPACE + (after + _SPACE).join(words) + after if words else ""
        codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
        widths = np.fromiter(map(len, words), np.int32, len(words)) + 1 + len(after)
        if not self.within_words:
            firsts = np.cumsum(widths) - widths
            unspaced = (widths == 2) & (codes[firsts + 1] >= _UNSPACED)
            codes, widths = np.delete(codes, firsts[unspaced]), widths - unspaced
        used = np.bincount(codes) > 0
        numbers = np.cumsum(used, dtype=np.int32) - 1
        letters = list(map(chr, np.flatnonzero(used).tolist()))
        return Layer(letters, np.cumsum(np.append(0, widths), dtype=np.int32), numbers[codes])
