"""A kind of feature: the letter trigrams of words."""

from dataclasses import dataclass

from textcode.plugin import NgramFeatures


@dataclass(frozen=True)
class Trigrams(NgramFeatures):
    """The letter trigrams of each word, most of which survive odd spelling and OCR errors."""

    name = "trigrams"

    def symbols(self, word: str) -> list[str]:
        padded = f"_{word}_"
        return [padded[start : start + 3] for start in range(len(word))]
