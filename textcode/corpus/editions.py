"""What an edition may add to a text or take from it, and how a word reads without it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import compress, count
from operator import not_
from typing import Literal

# "typography" is the marks that are the printer's as much as the author's: quotes, hyphens,
# dashes, square brackets and numbers. "pauses" is the choice among the marks that remain.
Trait = Literal["accents", "capitals", "punctuation", "typography", "pauses"]

_AUTHORS_MARKS = frozenset(",.;:!?()…、")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not decompose, as those who lack them type them.
_STAND_INS = str.maketrans(
    dict(zip("łŁøØđĐðÐħĦı", "lLoOdDdDhHi", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


def without_accents(word: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare).translate(_STAND_INS) or word


def is_word(item: str) -> bool:
    """Whether an item of a stream is a word, and not a mark or a number."""
    return item[:1].isalpha() or (not item[:1].isdecimal() and any(map(str.isalpha, item)))


def respelled(items: Sequence[str], without: Collection[Trait]) -> dict[int, Sequence[str]]:
    """For each item that reads otherwise without these traits, its place and what it becomes."""
    # Each trait leaves alone the items that pass a quick test.
    tests = {"accents": str.isascii, "capitals": str.islower}
    changed: set[int] = set()
    for test in {tests.get(trait, str.isalpha) for trait in without}:
        changed.update(compress(count(), map(not_, map(test, items))))
    return {place: _respelled(items[place], without) for place in sorted(changed)}


def _respelled(item: str, without: Collection[Trait]) -> Sequence[str]:
    if is_word(item):
        item = without_accents(item) if "accents" in without else item
        item = item.lower() if "capitals" in without else item
        return list(filter(None, item.split("'"))) if "punctuation" in without else (item,)
    if "punctuation" in without or ("typography" in without and item not in _AUTHORS_MARKS):
        return ()
    if "pauses" in without and item in _AUTHORS_MARKS:
        return () if item in "()" else (",",)
    return (item,)
