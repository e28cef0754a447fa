"""Each stretch of a divided work, as a reader would look it up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textcode.plugin import one_line
from textcode_plugins.attribution.hands.division import Division

OPENING_WORDS = 5


class Described(NamedTuple):
    author: int
    probability: float
    first_word: int
    words: int
    first_line: int
    last_line: int
    # The names of scenes or chapters.
    starts_in: str | None
    ends_in: str | None
    opening: str


def described(work: Division) -> Iterator[Described]:
    windows, text = work.windows, work.windows.work[0]
    offsets, string, before = text.offsets(), text.document().text, windows.before
    starts, stops = windows.edges[work.firsts], windows.edges[work.stops]
    first_lines, last_lines = text.lines(offsets[np.array([starts, stops - 1])]).tolist()
    names, places = [None, *windows.divisions.names], before[windows.divisions.pieces]
    for number, chance in enumerate(work.chances.tolist()):
        start, stop = starts[number], stops[number]
        first, last = int(before[start]), int(before[stop])
        starts_in, ends_in = (names[n] for n in places.searchsorted([first, last - 1], "right"))
        end = min(stop, before.searchsorted(first + OPENING_WORDS))
        yield Described(
            author=int(work.authors[work.firsts[number]]),
            probability=chance,
            first_word=first + 1,
            words=last - first,
            first_line=first_lines[number],
            last_line=last_lines[number],
            starts_in=starts_in,
            ends_in=ends_in,
            opening=one_line(string[offsets[start] : offsets[end]]),
        )
