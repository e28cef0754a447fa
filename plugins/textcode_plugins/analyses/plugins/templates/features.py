"""Features for textcode. To start with, they are the lengths of words."""

from collections.abc import Sequence
from dataclasses import dataclass

from textcode.plugin import NgramFeatures


@dataclass(frozen=True, kw_only=True)
class Example(NgramFeatures):
    """The lengths of words, two in a row."""

    name = "NAME"
    usual_ngram = 2

    def symbols(self, word: str) -> Sequence[str]:
        return (str(len(word)),)
