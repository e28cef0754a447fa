"""The printed lines of a PDF's page, in reading order."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

_HYPHEN = "\ufffe"  # PDFium's sign for a hyphen that ended a line.
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
_GAP = re.compile(r"\s+")
_GUTTER = 0.7  # The narrowest, in heights of a line. A space is about a quarter.
_FEWEST_ROWS = 3
_FEWEST_CHARACTERS = 20  # In the usual line of a column. Speakers' names and cells are shorter.


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


def page_lines(page: Any) -> list[Line] | None:
    """The lines of a page, or None if it has a picture and no text to speak of."""
    layer = _TextLayer(page)
    spans = [(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(layer.text)]
    lines = [layer.line(*span) for span in spans]
    # Measuring every space is slow, so a few lines show whether any row crosses a gutter.
    if sum(bool(layer.gaps(*span)) for span in spans[:: max(1, len(spans) // 6)]) > 1:
        lines = layer.cut_at_gutters(spans) or lines
    scanned = len(layer.text) < 80 and any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return None if scanned else _by_column(lines)


class _TextLayer:
    def __init__(self, page: Any) -> None:
        self._layer = page.get_textpage()
        self.text: str = self._layer.get_text_range()
        self._last = self._layer.count_chars() - 1

    def _box(self, index: int) -> Any:
        return self._layer.get_charbox(min(index, self._last), loose=True)

    def line(self, start: int, stop: int) -> Line:
        text = self.text[start:stop]
        _, bottom, _, top = self._box(start + len(text[: len(text) // 2 + 1].rstrip()) - 1)
        left, right = self._box(start)[0], self._box(stop - 1)[2]
        return Line(text.replace(_HYPHEN, "-"), left, right, bottom, top - bottom)

    def gaps(self, start: int, stop: int) -> list[tuple[int, int, int]]:
        """Each wide space of a line: its span, and how far across the page it ends."""
        found = []
        for space in _GAP.finditer(self.text, start, stop):
            before, after = self._box(space.start() - 1), self._box(space.end())
            if after[0] - before[2] > _GUTTER * (after[3] - after[1]):
                found.append((*space.span(), round(after[0])))
        return found

    def cut_at_gutters(self, spans: list[tuple[int, int]]) -> list[Line] | None:
        """The lines cut where many have a wide space at one place, if that gives columns."""
        gaps = [self.gaps(*span) for span in spans]
        ends = Counter(x for own in gaps for _, _, x in own)
        edges = [x for x, count in ends.items() if count >= max(_FEWEST_ROWS, len(spans) / 4)]
        lines = []
        for (start, stop), own in zip(spans, gaps, strict=True):
            for left, right, x in own:
                # A paragraph's first line starts a little after the edge.
                if any(-2 <= x - edge <= 40 and self._box(left - 1)[2] < edge for edge in edges):
                    lines.append(self.line(start, left))
                    start = right
            lines.append(self.line(start, stop))
        return lines if _gutter(lines) is not None else None


def _gutter(lines: list[Line]) -> float | None:
    """Where the second column starts, if the lines alternate between columns of prose."""
    starts = Counter(round(line.left) for line in lines)
    for edge in sorted(x - 2 for x, count in starts.items() if count >= _FEWEST_ROWS):
        sides = [line.left >= edge for line in lines if not line.left < edge < line.right]
        left = [len(line.text) for line in lines if line.right <= edge]
        right = [len(line.text) for line in lines if line.left >= edge]
        turns = sum(a != b for a, b in pairwise(sides))
        if (
            turns >= max(_FEWEST_ROWS, min(len(left), len(right)) / 2)
            and 2 * len(sides) > len(lines)
            and min(median(left), median(right)) >= _FEWEST_CHARACTERS
        ):
            return edge
    return None


def _by_column(lines: list[Line]) -> list[Line]:
    """Lines that were stored row by row, column by column. One across the page ends the columns."""
    if (edge := _gutter(lines)) is None:
        return lines
    shift = edge + 2 - min(line.left for line in lines)

    def bands() -> Iterator[Line]:
        for _, group in groupby(lines, lambda line: line.left < edge < line.right):
            band = list(group)
            yield from (line for line in band if line.left < edge)
            for line in _by_column([line for line in band if line.left >= edge]):
                yield line._replace(left=line.left - shift, right=line.right - shift)

    return list(bands())
