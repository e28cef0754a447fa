"""Words in their context, on one line: for the concordance and for every example line."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from textcode.corpus.text import Text

# Every wide character lies past U+10FF.
_MAYBE_WIDE = "[\u1100-\u11ff\u2e80-\U0010ffff]"  # slow to compile, so left until it is needed
_BREAK = re.compile(r"([]}]?)\s*\n\s*([\[{]?)")
_TRAILING = re.compile(r"[\s._*]+$")


class Mark(NamedTuple):
    start: int
    stop: int
    brackets: str = "[]"


class Line(NamedTuple):
    """Words in their context. `left` and `right` keep the space, if any, next to the match."""

    line: int
    left: str
    match: str
    right: str

    @property
    def marked(self) -> str:
        return f"{self.left}[{self.match}]{self.right}"


def lines_at(text: Text, first: ArrayLike, last: ArrayLike, margin: int = 30) -> list[Line]:
    """A line for each run of pieces, `first` to `last` as `Text.offsets` counts them."""
    string, offsets = text.document().text, text.offsets()
    starts = offsets[np.asarray(first, int)].tolist()
    ends = offsets[np.minimum(np.asarray(last, int) + 1, len(offsets) - 1)].tolist()
    stops = [a + len(_bare(string[a:b])) for a, b in zip(starts, ends, strict=True)]
    return lines_between(text, starts, stops, margin)


def lines_between(
    text: Text, starts: Sequence[int], stops: Sequence[int], margin: int, ellipsis: str = "…"
) -> list[Line]:
    """A line for each span of characters in `text.document().text`."""
    string, lines = text.document().text, []
    numbers = text.lines(np.asarray(starts, int)).tolist()
    for number, start, stop in zip(numbers, starts, stops, strict=True):
        left, right = _sides(string, start, stop, margin, ellipsis)
        lines.append(Line(number, left, one_line(string[start:stop]), right))
    return lines


def excerpt(string: str, spans: Sequence[Mark], margin: int) -> str:
    """From the first span to the last, and up to `margin` terminal cells on either side.

    A span may run on over the space or period that follows its word.
    """
    parts, at = [], spans[0].start
    for start, stop, brackets in spans:
        word = _bare(string[start:stop])
        parts += [string[at:start], word.join(brackets)]
        at = start + len(word)
    left, right = _sides(string, spans[0].start, at, margin, "…")
    return one_line(left + "".join(parts) + right)


def _bare(word: str) -> str:
    return _TRAILING.sub("", word) or word.rstrip()


def _sides(string: str, start: int, stop: int, margin: int, ellipsis: str) -> tuple[str, str]:
    if _is_wide(string[start]):
        margin //= 2
    # Runs of white space shrink, so more is taken than will be kept.
    reach = 2 * margin + 40
    left = one_line(string[max(start - reach, 0) : start + 1])[:-1]
    right = one_line(string[stop - 1 : stop + reach])[1:]
    if len(left) > margin:
        left = ellipsis + _whole_words(left[::-1], margin)[::-1]
    if len(right) > margin:
        right = _whole_words(right, margin) + ellipsis
    return left, right


def one_line(string: str) -> str:
    """White space as single spaces. In a script without spaces, a line break is none."""
    if string.isascii() or not re.search(_MAYBE_WIDE, string):
        return " ".join(string.split())

    def joint(space: re.Match[str]) -> str:
        sides = (
            string[max(space.start() - 1, 0) : space.start()]
            + string[space.end() : space.end() + 1]
        )
        return ("" if len(sides) == 2 and all(map(_is_wide, sides)) else " ").join(space.groups())

    return " ".join(_BREAK.sub(joint, string).split())


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _whole_words(string: str, most: int) -> str:
    space = string.rfind(" ", most // 2, most + 1)
    return string[: most if space < 0 else space]
