"""Drops what Project Gutenberg adds to a book: header, credits, captions and licence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from textcode.plugin import Chapter, Document, Omission

# Header and licence are looked for only this far from the ends, so that long books cost no more.
_HEAD, _TAIL = 30_000, 40_000
# A short text with none of these has nothing to lose, and is spared the patterns.
_SIGNS = ("*", "[", "<<", "utenberg", "UTENBERG", "Proofread", "pgdp", "FULL LICENSE")

_START = re.compile(
    r"\*(?:\*\* ?(?i:START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG)"
    r"(?:[^*]{0,400}\*{3}|.*)"
    r"|END\*? ?THE SMALL PRINT!.*|SMALL PRINT!.{0,99}\*END\*)"
)
_AUSTRALIAN_START = re.compile(
    r"(?s:Project Gutenberg (?:of )?Australia e[Bb]ook.{0,2500})"
    r"(?:To contact Project Gutenberg|gutenberg\.net\.au/licen[cs]e).*"
    r"(?:\n\S*gutenberg\.net\.au\S*)?"
    r"(?:\s*+(?:-{5,}|(?:Title|Author):.*|GO TO Project Gutenberg.*))*+"
)
_END = re.compile(
    r"\n(?P<margin>[ \t*]{0,40}+)(?=[ETFSP])(?:(?P<sure>START: FULL LICENSE"
    r"|This site is full of FREE ebooks|Project Gutenberg Australia(?=\s*+\Z))"
    r"|(?i:(?:(?:the )?end\s+of\s+(?:the\s+|this\s+)?(?:copyrighted\s+)?|ende dieses |fin de )"
    r"Proje[ck]t\s+Gutenberg(?P<ebook>(?:['’]s)?\s+(?:(?:of\s+)?Australia\s+)?e-?(?:text(?:es)?|book)"
    r"(?=\s++(?:of|de|von)\b|\s*+(?-i:(?![a-z]))))?))"
)
_LICENCE = re.compile(
    r"\*\*\* ?(?:END|START) OF|FULL LICENSE|SMALL PRINT|This file should be named|Etext of"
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
_INSERTS = {
    ("[", "]"): re.compile(
        r"\[(?:Illustration|Transcriber.?s? [Nn]ote)"
        r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,500}+\]){0,2000}+\]"
    ),
    ("<", ">"): re.compile(r"<<THIS ELECTRONIC VERSION[^<>]{0,1000}>>"),
}
_FIELD = re.compile(r"^(Title|Author): *(.+(?:\n {2,}\S.*)*)", re.MULTILINE)

Span = tuple[int, int]


def unwrap(document: Document) -> Document:
    """The book alone. Title and author come from the header, and lines keep their numbers."""
    text = document.text
    if len(text) < _HEAD and not any(sign in text for sign in _SIGNS):
        return document
    header = _START.search(text, 0, _HEAD) or _AUSTRALIAN_START.search(text, 0, _HEAD // 3)
    start = _after_credits(text, header.end() if header else 0, certain=bool(header))
    end, seams, certain = _ending(text, start, wrapped=bool(header))
    inserts = [
        found.span()
        for (opening, closing), pattern in _INSERTS.items()
        if (first := text.find(opening, start, end)) >= 0  # Often far less to search.
        for found in pattern.finditer(text, first, text.rfind(closing, first, end) + 1)
    ]
    if (start, end) == (0, len(text)) and not inserts and not seams:
        return document

    # Inner cuts are filled with spaces, which leaves every offset and line where it was.
    pieces, position = [], start
    for left, right in sorted(seams + inserts):
        if left >= position:
            pieces += [text[position:left], re.sub(".", " ", text[left:right])]
            position = right
    pieces.append(text[position:end])
    fields = _FIELD.findall(text, 0, header.end()) if header else []
    labels = {key.lower(): " ".join(value.split()) for key, value in fields}
    wrapping = "Project Gutenberg's wrapping"
    return replace(
        document,
        text="".join(pieces),
        labels={**labels, **document.labels},
        first_line=document.first_line + text.count("\n", 0, start),
        chapters=_between(document.chapters, start, end),
        scenes=_between(document.scenes, start, end),
        left_out=(
            *document.left_out,
            Omission(wrapping, start + sum(right - left for left, right in seams)),
            Omission(wrapping, len(text) - end, guessed=not certain),
            Omission("captions and notices", sum(right - left for left, right in inserts)),
        ),
    )


def _after_credits(text: str, start: int, certain: bool) -> int:
    """Without a header, an opening "Produced by" is a credit only if it names the volunteers."""
    while (paragraph := _PARAGRAPH.match(text, start)) and _CREDIT.match(paragraph[1]):
        if not (certain or _VOLUNTEERS.search(paragraph[1])):
            break
        start = paragraph.end()
    return start


def _ending(text: str, start: int, wrapped: bool) -> tuple[int, list[Span], bool]:
    """Where the book ends, the wrapping between volumes in one file, and if the end is sure."""
    position = max(start - 1, 0 if wrapped else len(text) - _TAIL, 0)
    seams: list[Span] = []
    while ending := _END.search(text, position):
        position = ending.end()
        certain = bool(ending["sure"]) or "*" in ending["margin"]
        if not certain:
            # Prose may begin a line so too, but then goes on in lower case, and no licence follows.
            title = re.match(r"(?:['’]s|,)?\s++[^\sa-z]|\s*+\Z", text[position : position + 40])
            line = _PARAGRAPH.match(text, ending.start())
            after = line.end() if line else position
            last = _LICENCE.search(text, position, after + 400) or len(text) - after < 400
            closes = ending[0].lstrip().startswith(("End", "END", "Fin"))
            if not (ending["ebook"] and (closes or last)) and not (title and closes and last):
                continue
            certain = bool(last)
        header = _START.search(text, position)
        if not header:
            return max(start, ending.start()), seams, certain
        position = _after_credits(text, header.end(), certain=True)
        seams.append((ending.start(), position))
    return len(text), seams, True


def _between(divisions: Sequence[Chapter], start: int, end: int) -> tuple[Chapter, ...]:
    return tuple(Chapter(at - start, title) for at, title in divisions if start <= at < end)
