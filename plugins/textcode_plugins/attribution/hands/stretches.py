"""Each stretch of a divided work, as a reader would look it up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textcode.plugin import one_line
from textcode_plugins.attribution.hands.division import Division

OPENING_WORDS = 6


class Described(NamedTuple):
    author: int
    probability: float
    runner_up: int
    runner_up_probability: float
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
    for number, means in enumerate(work.means(work.firsts)):
        start, stop, author = starts[number], stops[number], int(work.authors[work.firsts[number]])
        first, last = int(before[start]), int(before[stop])
        rival = int(np.where(np.arange(len(means)) == author, -1, means).argmax())
        end = min(stop, before.searchsorted(first + OPENING_WORDS))
        first_in, last_in = (names[n] for n in places.searchsorted([first, last - 1], "right"))
        yield Described(
            *(author, float(means[author]), rival, float(means[rival])),
            *(first + 1, last - first, first_lines[number], last_lines[number]),
            *(first_in, last_in, one_line(string[offsets[start] : offsets[end]])),
        )
