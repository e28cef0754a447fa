"""Running text, in stretches that a report shades by author."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Shade(NamedTuple):
    """One stretch. Its author is None for someone else."""

    author: str | None
    # What follows the author's name in the heading, and the lines under it.
    heading: str
    notes: Sequence[str]
    text: str
    # Characters to mark, as start, stop, and whether they speak for the author or against.
    marks: Sequence[tuple[int, int, bool]] = ()
    # The names of the chapters or scenes, by the character at which each starts.
    landmarks: Mapping[int, str] = {}
    doubtful: bool = False


class ShadedText(NamedTuple):
    name: str
    shades: Sequence[Shade]
