"""Collects the paragraphs and headings of a marked-up file into a Document."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from textcode.plugin import Chapter, Document, Omission
from textcode_plugins.readers import scenes
from textcode_plugins.readers.chapters import divides, find_chapters
from textcode_plugins.readers.tidying import tidy

# The markup says outright that this is a chapter; levels from 1 up are those of headings.
CHAPTER = 0
# Last resort: the file's own divisions, such as the pieces of an EPUB.
DIVISION = 99
# What word processors and converters put down as the author when they have been told of none.
_ACCOUNT = re.compile(r"(?i)(?:microsoft office |windows )?user|admin(?:istrator)?|owner|unknown")


class Prose:
    """A text under construction."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._marks: list[tuple[Chapter, int]] = []
        self._staged: list[scenes.Heading] = []
        self.left_out: list[Omission] = []

    def leave_out(self, text: str, reason: str, guessed: bool = False) -> None:
        """Accounts for text that is not written."""
        size = len(" ".join(text.split()))
        self.left_out.append(Omission(reason, size, guessed))

    def write(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def mark(self, title: str, level: int) -> None:
        """Notes that a division starts here."""
        self._marks.append((Chapter(self._length, " ".join(title.split())), level))

    def stage(self, kind: str, title: str, number: str) -> None:
        """Notes that a division of this type starts here, if it is part of a play."""
        if heading := scenes.marked(self._length, kind, title, number):
            self._staged.append(heading)

    def paragraph(self, text: str, level: int | None = None) -> None:
        """Adds a paragraph or, with a level, a heading."""
        if text := text.strip():
            if level is not None:
                self.mark(text, level)
            self.write(text + "\n\n")

    def document(self, labels: Mapping[str, str], encoding: str | None = None) -> Document:
        labels = {key: " ".join(value.split()) for key, value in labels.items() if value.strip()}
        if _ACCOUNT.fullmatch(labels.get("author", "")):
            del labels["author"]
        if "author" in labels:
            labels["author"] = _natural_order(labels["author"])
        text = "".join(self._pieces)
        document = Document(text, None, labels, self._chapters(text), encoding=encoding)
        staged = scenes.named(self._staged) or scenes.find_scenes(text)
        return tidy(replace(document, left_out=self.left_out, scenes=staged))

    def _chapters(self, text: str) -> tuple[Chapter, ...]:
        levels = defaultdict(list)
        for chapter, level in self._marks:
            if chapter.offset < len(text):
                levels[level].append(chapter)
        # So much text before the first is no title page, and must not be lost in splitting.
        named = levels.pop(CHAPTER, [])
        if named and named[0].offset <= len(text) / 5:
            return tuple(named)
        if named:
            peers = next((own for own in levels.values() if named[0] in own), named)
            opening = [Chapter(0, "")] if peers[0].offset > len(text) / 5 else []
            return (*opening, *sorted({*peers, *named}))
        marked = [
            chapters
            for _, chapters in sorted(levels.items())
            if len(chapters) > 1 and divides([chapter.offset for chapter in chapters], len(text))
        ]
        # Numbered headings tell chapters from prefaces and parts better than levels do.
        numbered = find_chapters(text)
        headings = {c.offset: c for c, level in self._marks if level != DIVISION}
        agreeing = sum(chapter.offset in headings for chapter in numbered)
        finer = next((c for c in marked if c is not levels[DIVISION]), [])
        if numbered and (not finer or 2 * agreeing > max(len(numbered), len(finer))):
            return tuple(headings.get(chapter.offset, chapter) for chapter in numbered)
        return tuple(marked[0]) if marked else ()


def _natural_order(author: str) -> str:
    """A library's "Carroll, Lewis (1832-1898)." becomes "Lewis Carroll", as other files have it."""
    name = re.sub(r" ?[(\[][^()\[\]]*[)\]]\.?|, \d{3,4}\??-.*", "", author).strip() or author
    inverted = re.fullmatch(r"([^, ]+), (?![JS]r\b)([^,;]+)", name)
    return f"{inverted[2]} {inverted[1]}" if inverted else name
