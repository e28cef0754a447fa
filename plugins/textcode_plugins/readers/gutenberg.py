"""Drops what Project Gutenberg adds to a book: header, credits, captions and licence."""

import re
from dataclasses import replace

from textcode.plugin import Chapter, Document

# Header and licence are looked for only this far from the ends, so that long books cost no more.
_HEAD, _TAIL = 30_000, 40_000

_START = re.compile(
    r"\*\*\* ?(?i:START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG)"
    r"(?:[^*]{0,400}\*{3}|.*)"
    r"|\*END\*? ?THE SMALL PRINT!.*|\*SMALL PRINT!.{0,99}\*END\*"
)
_END = re.compile(
    r"\n[ \t*]{0,40}+(?=[ETFS])(?:START: FULL LICENSE"
    r"|(?i:(?:(?:the )?end\s+of\s+(?:the\s+|this\s+)?(?:copyrighted\s+)?|ende dieses |fin de )"
    r"Proje[ck]t\s+Gutenberg))"
)
_PARAGRAPH = re.compile(r"\s*+(.{1,1000}?)(?:\n *\n|\Z)", re.DOTALL)
_CREDIT = re.compile(
    r"(?:(?:This )?e-?(?:text|book|file) (?:was )?)?"
    r"(?:produced|prepared|transcribed|typed|scanned|digiti[sz]ed)(?: and \w+)? (?:by|from) "
    r"|Note: Project Gutenberg|Transcriber.?s? note|\[?Portions of this header"
    r"|\[?Project Gutenberg is a TradeMark",
    re.IGNORECASE,
)
_VOLUNTEERS = re.compile(r"Distributed\s+Proofread|pgdp\.net|Project\s+Gutenberg")
_CAPTION = re.compile(r"\[(?:Illustration|Transcriber.?s? [Nn]ote)[^\[\]]{0,2000}\]")
_FIELD = re.compile(r"^(Title|Author): *(.+(?:\n {2,}\S.*)*)", re.MULTILINE)

Span = tuple[int, int]


def unwrap(document: Document) -> Document:
    """The book alone. Title and author come from the header, and lines keep their numbers."""
    text = document.text
    header = _START.search(text, 0, _HEAD)
    start = _after_credits(text, header.end() if header else 0, certain=bool(header))
    end, seams = _ending(text, start, wrapped=bool(header))
    brackets = (
        max(start, text.find("[")),
        min(end, text.rfind("]") + 1),
    )  # Often far less to search.
    captions = [found.span() for found in _CAPTION.finditer(text, *brackets)]
    if (start, end) == (0, len(text)) and not captions:
        return document

    # Inner cuts are filled with spaces, which leaves every offset and line where it was.
    pieces, position = [], start
    for left, right in sorted(seams + captions):
        if left >= position:
            pieces += [text[position:left], re.sub(".", " ", text[left:right])]
            position = right
    pieces.append(text[position:end])
    fields = _FIELD.findall(text, 0, header.start()) if header else []
    labels = {key.lower(): " ".join(value.split()) for key, value in fields}
    return replace(
        document,
        text="".join(pieces),
        labels={**labels, **document.labels},
        first_line=document.first_line + text.count("\n", 0, start),
        chapters=tuple(
            Chapter(chapter.offset - start, chapter.title)
            for chapter in document.chapters
            if start <= chapter.offset < end
        ),
    )


def _after_credits(text: str, start: int, certain: bool) -> int:
    """Without a header, an opening "Produced by" is a credit only if it names the volunteers."""
    while (paragraph := _PARAGRAPH.match(text, start)) and _CREDIT.match(paragraph[1]):
        if not (certain or _VOLUNTEERS.search(paragraph[1])):
            break
        start = paragraph.end()
    return start


def _ending(text: str, start: int, wrapped: bool) -> tuple[int, list[Span]]:
    """Where the book ends, and the wrapping between volumes that were joined in one file."""
    position = max(start - 1, 0 if wrapped else len(text) - _TAIL, 0)
    seams: list[Span] = []
    while ending := _END.search(text, position):
        header = _START.search(text, ending.end())
        if not header:
            return max(start, ending.start()), seams
        position = _after_credits(text, header.end(), certain=True)
        seams.append((ending.start(), position))
    return len(text), seams
