"""A stretch of text on one line, with words marked in brackets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af"
# A line break in a script without spaces is no space.
_WRAP = re.compile(f"(?<=[{_WIDE}\\]}}])\\s+(?=[\\[{{]?[{_WIDE}])")
_IS_WIDE = re.compile(f"[{_WIDE}]")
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
    if _IS_WIDE.match(string, first):
        margin //= 2
    parts, at = [], first
    for start, stop, (opening, closing) in spans:
        word = _TRAILING.sub("", string[start:stop])
        parts += [string[at:start], opening + word + closing]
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
    return " ".join(_WRAP.sub("", string).split())


def _whole_words(string: str, most: int) -> str:
    space = string.rfind(" ", most // 2, most + 1)
    return string[: most if space < 0 else space]
