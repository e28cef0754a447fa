"""Turns the printed lines of a PDF back into the author's paragraphs."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from textcode.plugin import Omission
from textcode_plugins.readers.layout import Line
from textcode_plugins.readers.numerals import ROMAN
from textcode_plugins.readers.prose import Prose

_PAGE_NUMBER = re.compile(rf"\W*(?:(?i:page) )?(?:\d+(?: ?(?:of|/) ?\d+)?|{ROMAN.lower()})\W*")
_NOTE_SIGN = re.compile(r"\d{1,3}|[*†‡¹²³]+|\[\d+\]")
_HEADING = 1.15  # Type this much larger than the usual is a heading.
_SENTENCE_END = tuple(".!?:\"”’'»。！？」")


def reflow(pages: Sequence[list[Line]]) -> Prose:
    """The pages as running text, with headings marked by their larger type."""
    height = median(line.height for page in pages for line in page)
    steps = [a.bottom - b.bottom for page in pages for a, b in pairwise(page)]
    steps = sorted(step for step in steps if step > 0.5 * height) or [height]
    leading = min(steps[len(steps) // 10], 2.5 * height)
    framed = _without_margins(pages, leading, height)
    bodies = [_without_footnotes(page, height) for page in framed]

    prose, paragraph = Prose(), list[Line]()
    for reason, whole, rest in (("running heads", pages, framed), ("footnotes", framed, bodies)):
        prose.left_out.append(Omission(reason, _size(whole) - _size(rest), guessed=True))

    def end_paragraph() -> None:
        text = "\n".join(line.text for line in paragraph)
        size = paragraph[0].height / height if paragraph and height else 0
        prose.paragraph(text, max(1, round(50 - 10 * size)) if size > _HEADING else None)
        paragraph.clear()

    for page in filter(None, bodies):
        left, right = median(line.left for line in page), max(line.right for line in page)
        for index, line in enumerate(page):
            if paragraph:
                before = paragraph[-1]
                spaced = index > 0 and before.bottom - line.bottom > 1.3 * leading
                indented = line.left > left + 0.6 * height
                stops_short = index == 0 and before.right < right - 8 * height
                resized = (line.height > _HEADING * height) != (before.height > _HEADING * height)
                ended = before.text.endswith(_SENTENCE_END)
                opens = spaced or resized or (ended and (indented or stops_short))
                if opens and not (before.text.endswith(("-", "¬", "⸗")) and line.text[0].islower()):
                    end_paragraph()
            paragraph.append(line)
    end_paragraph()
    return prose


def _size(pages: Sequence[list[Line]]) -> int:
    return sum(len(line.text) for page in pages for line in page)


def _without_margins(
    pages: Sequence[list[Line]], leading: float, height: float
) -> list[list[Line]]:
    """Drops page numbers, and top or bottom lines that recur in the same place on nearby pages."""

    def margins(page: list[Line]) -> list[Line]:
        rows = sorted(page, key=lambda line: line.bottom)
        return [
            line
            for line in page
            if min(line.bottom - rows[0].bottom, rows[-1].bottom - line.bottom) < leading / 2
            and line.height < _HEADING * height
        ]

    def stands_apart(line: Line, page: list[Line]) -> bool:
        gaps = (abs(line.bottom - other.bottom) for other in page)
        return not any(leading / 2 < gap < 1.3 * leading for gap in gaps)

    def likeness(line: Line) -> tuple[str, int]:
        # A page number changes from page to page, but a chapter's number belongs to its heading.
        text = line.text if _is_heading(line.text) else re.sub(r"\d+", "", line.text).strip()
        return text, round(line.bottom / leading)

    edges = [[line for line in margins(page) if stands_apart(line, page)] for page in pages]
    kinds = [set(map(likeness, lines)) for lines in edges]
    bodies = []
    for number, page in enumerate(pages):
        nearby = set().union(*kinds[max(0, number - 2) : number], *kinds[number + 1 : number + 3])
        lowest = min(line.bottom for line in page)
        running = {line for line in edges[number] if likeness(line) in nearby}
        running |= {
            line
            for line in margins(page)
            if _PAGE_NUMBER.fullmatch(line.text) and line.bottom - lowest < leading / 2
        }
        bodies.append([line for line in page if line not in running])
    return bodies


def _is_heading(text: str) -> bool:
    return bool(re.fullmatch(r"(?i:chap|kapit|cap[ií]t)\w* \d+\.?|第 ?\d+ ?[回章].*", text))


def _without_footnotes(page: list[Line], height: float) -> list[Line]:
    """Drops the small type at the foot of each column from its first note on, and the signs."""
    kept: list[Line] = []
    cuts = [i for i in range(1, len(page)) if page[i].bottom > page[i - 1].bottom + 3 * height]
    for column in (page[a:b] for a, b in pairwise([0, *cuts, len(page)])):
        end, signs = len(column), []
        for index in range(len(column) - 1, 0, -1):
            if column[index].height > 0.9 * height:
                break
            if sign := _NOTE_SIGN.match(column[index].text):
                end = index
                signs.append(re.escape(sign[0]))
        if signs:
            calls = re.compile(rf"(?<=[^\s\d])(?:{'|'.join(signs)})(?!\S)")
            column = [line._replace(text=calls.sub("", line.text)) for line in column]
        kept += column[:end]
    return kept
