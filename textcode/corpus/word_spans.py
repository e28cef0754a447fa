"""Finds the words of a short string, such as a query, without loading the compiled scan."""

from __future__ import annotations

import re
from functools import cache

from textcode.corpus import typography as kinds

_LETTERS = {
    kinds.LETTER: "a",
    kinds.COMBINING: "m",
    kinds.DIGIT: "0",
    kinds.SINGLE: "s",
    kinds.APOSTROPHE: "'",
    kinds.INVISIBLE: "i",
    kinds.SOFT_HYPHEN: "i",
    kinds.PERIOD: ".",
}
_SIGNS = {kinds.VIRAMA: "v", kinds.COENG: "c", kinds.ASAT: "k", kinds.DOT_BELOW: "d"}
_WORD = re.compile(r"a[ami]*(?:'a[ami]*)*|s(?:[vc]s|s(?=d?[kv])|[mvckd])*|0+(?:\.0+)*")
_SPACED = re.compile(r"\S+")


def word_spans(string: str, pretokenized: bool = False) -> list[tuple[int, int]]:
    """Where each word or number starts and stops."""
    if pretokenized:
        return [match.span() for match in _SPACED.finditer(string)]
    classes = string.translate({ord(each): _class_of(each) for each in set(string)})
    return [match.span() for match in _WORD.finditer(classes)]


@cache
def _class_of(character: str) -> str:
    if ord(character) in _SIGNS:
        return _SIGNS[ord(character)]
    entry = kinds.table_entry(ord(character))
    # Inside a number, a comma is read like a period.
    if entry & kinds.CHARACTER == ord(","):
        return "."
    return _LETTERS.get(entry >> kinds.CLASS_SHIFT, " ")
