"""Shaded texts as the report's template takes them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from textcode.results.charts import SOMEONE_ELSE
from textcode.results.printable import printable
from textcode.results.shading import Shade, ShadedText

# About two long novels. Past it, the longest stretches lose their middles.
MOST_CHARACTERS = 4_000_000
_BLOCK = 6000
_CHARACTERS_TO_A_LINE = 90
# Where a block may end, best first.
_ENDS = (re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r"[\s。]"))


class Block(NamedTuple):
    landmark: str
    html: Markup
    lines: int  # roughly, for the scroll bar
    skipped: int  # characters left out before it


class ShownShade(NamedTuple):
    shade: Shade
    author: str
    colour: str
    blocks: list[Block]


def shown_texts(texts: Sequence[ShadedText]) -> list[tuple[str, list[ShownShade]]]:
    if not texts:
        return []
    from textcode.results.figures.timeline import author_looks

    room = _room_for_each([len(shade.text) for text in texts for shade in text.shades])
    shown = []
    looks = author_looks({shade.author for text in texts for shade in text.shades})
    for name, shades in texts:
        own = [
            ShownShade(s, s.author or SOMEONE_ELSE, looks[s.author].colour, [*_blocks(s, room)])
            for s in shades
        ]
        shown.append((name, own))
    return shown


def _room_for_each(lengths: list[int]) -> int:
    """The most that one stretch may keep, if all are to fit."""
    left = MOST_CHARACTERS
    for number, length in enumerate(sorted(lengths)):
        if length > (share := left // (len(lengths) - number)):
            return share
        left -= length
    return MOST_CHARACTERS


def _blocks(shade: Shade, room: int) -> Iterator[Block]:
    text, marks, shown_to = shade.text, sorted(shade.marks), 0
    for start, stop in _spans(shade):
        if start > room / 2 and stop < len(text) - room / 2:
            continue
        pieces, at = [], start
        for first, last, favours in marks[
            bisect_left(marks, (start,)) : bisect_left(marks, (stop,))
        ]:
            if first >= at:
                tag, last = "mark" if favours else "u", min(last, stop)
                pieces += [_safe(text[at:first]), f"<{tag}>{_safe(text[first:last])}</{tag}>"]
                at = last
        html = Markup("".join([*pieces, _safe(text[at:stop])]))
        lines = max(text.count("\n", start, stop), (stop - start) // _CHARACTERS_TO_A_LINE) + 1
        yield Block(shade.landmarks.get(start, ""), html, lines, start - shown_to)
        shown_to = stop


def _spans(shade: Shade) -> Iterator[tuple[int, int]]:
    for start, stop in pairwise(sorted({0, *shade.landmarks, len(shade.text)})):
        while stop - start > 2 * _BLOCK:
            ends = (end.search(shade.text, start + _BLOCK, start + 2 * _BLOCK) for end in _ENDS)
            cut = next((found.end() for found in ends if found), start + _BLOCK)
            yield start, cut
            start = cut
        yield start, stop


def _safe(text: str) -> str:
    return "\n".join(escape(printable(line)) for line in text.split("\n"))
