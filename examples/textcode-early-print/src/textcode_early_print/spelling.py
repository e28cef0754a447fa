"""Until about 1640, u and v were one letter, and so were i and j."""

import re
from dataclasses import dataclass

from textcode.plugin import Tokenizer

ONE_LETTER = str.maketrans({"v": "u", "j": "i", "æ": "ae", "œ": "oe"})


@dataclass(frozen=True)
class EarlyModern(Tokenizer):
    """Early printed words, with u and v, i and j, and vv and w counted as the same."""

    name = "early-modern"

    def fold(self, word: str) -> str:
        # Both spellings become the old one: u inside a word, and v at its start.
        return re.sub("^u", "v", word.lower().replace("vv", "w").translate(ONE_LETTER))
