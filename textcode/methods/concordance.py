"""A stretch of text on one line, with words marked in brackets."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

_BREAK = re.compile(r"([]}]?)\s*\n\s*([\[{]?)")
_TRAILING = re.compile(r"[\s._*]+$")


class Mark(NamedTuple):
    start: int
    stop: int
    brackets: str = "[]"


def excerpt(string: str, spans: Sequence[Mark], margin: int) -> str:
    """From the first span to the last, and up to `margin` terminal cells on either side.

    A span may run on over the space or period that follows its word.
    """
    first, last = spans[0].start, spans[-1].stop
    if _is_wide(string[first]):
        margin //= 2
    parts, at = [], first
    for start, stop, brackets in spans:
        word = _TRAILING.sub("", string[start:stop])
        parts += [string[at:start], word.join(brackets)]
        at = start + len(word)
    reach = 4 * margin
    before = one_line(string[max(first - reach, 0) : first + 1])[:-1]
    after = one_line(string[at - 1 : last + reach])[1:]
    if len(before) > margin:
        before = "…" + _whole_words(before[::-1], margin)[::-1]
    if len(after) > margin:
        after = _whole_words(after, margin) + "…"
    return one_line(before + "".join(parts) + after)


def one_line(string: str) -> str:
    """White space as single spaces. In a script without spaces, a line break is none."""

    def joint(space: re.Match[str]) -> str:
        sides = (
            string[max(space.start() - 1, 0) : space.start()]
            + string[space.end() : space.end() + 1]
        )
        return ("" if len(sides) == 2 and all(map(_is_wide, sides)) else " ").join(space.groups())

    return " ".join((string if string.isascii() else _BREAK.sub(joint, string)).split())


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _whole_words(string: str, most: int) -> str:
    space = string.rfind(" ", most // 2, most + 1)
    return string[: most if space < 0 else space]
