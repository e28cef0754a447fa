"""A query, read as the texts were, and its places in a stream of ids."""

import fnmatch
import glob
import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from textcode.plugin import Corpus, Matrix, UsageError

# Wildcards pass through the scan as two letters that have no case and that no fold changes.
_ANY, _ONE = "ǂ", "ǁ"
_TO_LETTERS = str.maketrans("*?", _ANY + _ONE)
_TO_WILDCARDS = str.maketrans(_ANY + _ONE, "*?")
_NUMBER = re.compile(rf"[{_ANY}{_ONE}]*\d(?:[.,]\d|[\d{_ANY}{_ONE}])*")
NUMBER = "0"


@dataclass(frozen=True)
class Query:
    typed: str
    # For each of its items, which ids of the stream fit.
    fits: list[Matrix]
    # The stream has one item for all numbers, so these are told apart by the text: (item, pattern).
    numbers: list[tuple[int, str]]
    # The items that an apostrophe joins to the one before, so that `don't` is not `don t`.
    joined: list[int]

    @classmethod
    def parse(cls, typed: str, corpus: Corpus, punctuation: bool) -> Self:
        lettered = "?".join(part.translate(_TO_LETTERS) for part in typed.split("\\?"))
        numbers = []
        if not corpus.tokenizer.pretokenized:
            numbers = [each.translate(_TO_WILDCARDS) for each in _NUMBER.findall(lettered)]
            lettered = _NUMBER.sub(NUMBER, lettered)
        own = Corpus.of([lettered], corpus.tokenizer).marks
        ids, pieces = own.located(0)
        items = [own.vocabulary[each] for each in ids]
        in_one = (np.flatnonzero(np.diff(pieces) == 0) + 1).tolist()
        joined = [each for each in in_one if punctuation and not is_punctuation(items[each])]
        items = [item for item in items if punctuation or not is_punctuation(item)]
        if not items:
            raise UsageError(f"The query {typed!r} has nothing to look for", "Give a word.")
        places = [place for place, item in enumerate(items) if item == NUMBER]
        fits = [_fitting(item, corpus) for item in items]
        return cls(typed, fits, list(zip(places, numbers, strict=False)), joined)

    def may_be_in(self, ids: Matrix) -> bool:
        """Whether a text with these distinct ids has something to fit every item."""
        return all(fit[ids].any() for fit in self.fits)

    def starts(self, ids: Matrix) -> Matrix:
        """Every place at which the items fit in a row."""
        found = np.flatnonzero(self.fits[0][ids[: max(len(ids) - len(self.fits) + 1, 0)]])
        for step, fit in enumerate(self.fits[1:], 1):
            found = found[fit[ids[found + step]]]
        return found


def is_punctuation(item: str) -> bool:
    return not any(map(str.isalnum, item))


def _fitting(item: str, corpus: Corpus) -> Matrix:
    stream, keeps_case = corpus.marks, corpus.tokenizer.fold("A") == "A"
    if is_punctuation(item) or not (_ANY in item or _ONE in item or keeps_case):
        fits: Matrix = np.arange(len(stream.vocabulary)) == stream.lookup([item])[0]
        return fits
    matches = re.compile(fnmatch.translate(glob.escape(item).translate(_TO_WILDCARDS)), re.I).match
    return np.array([bool(matches(w)) and not is_punctuation(w) for w in stream.vocabulary], bool)
