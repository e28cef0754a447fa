"""A tokenizer for textcode. To start with, it counts words with and without accents together."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from textcode.plugin import Tokenizer


@dataclass(frozen=True)
class Example(Tokenizer):
    """Words in lower case and without their accents."""

    name = "NAME"

    def fold(self, word: str) -> str:
        letters = unicodedata.normalize("NFD", word.lower())
        return "".join(each for each in letters if not unicodedata.combining(each)) or word

    def tokens(self, word: str) -> Sequence[str]:
        return (word,)
