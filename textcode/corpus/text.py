"""One text of a corpus: a whole document, or a chapter or passage of one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from textcode.corpus.scanning import Array, Scan, piece_offsets
from textcode.plugin.reader import Chapter, Document

# The share of a text that is not lost to a guess without a caution.
MUCH = 0.1


class Origin(Protocol):
    """Where documents came from. Files are read again on demand, so that no text is held."""

    @property
    def path(self) -> str: ...
    @property
    def sha256(self) -> str: ...
    @property
    def key(self) -> str:
        """Identifies the documents: the bytes, and the way in which they were read."""

    def __hash__(self) -> int: ...
    def documents(self) -> Sequence[Document]: ...
    def chapters(self, document: Document) -> Sequence[Chapter]: ...
    def scenes(self, document: Document) -> Sequence[Chapter]: ...


class LeftOut(NamedTuple):
    """The share of a document that its reader left out for one reason."""

    reason: str
    share: float
    guessed: bool


@dataclass(frozen=True, eq=False)
class Text:
    name: str
    # The name of the work, which its files, chapters and passages share.
    book: str
    author: str | None
    labels: Mapping[str, str]
    origin: Origin = field(repr=False)
    position: int = field(repr=False)  # among the origin's documents
    scan: Scan = field(repr=False)
    pretokenized: bool = field(repr=False)
    # The text's pieces are `scan.ids[start:stop]`.
    start: int = field(repr=False)
    stop: int = field(repr=False)
    # The number of a chapter or passage in its book, from 1.
    number: int | None = None
    encoding: str | None = None
    tagged: bool = False
    left_out: Sequence[LeftOut] = field(default=(), repr=False)  # of the whole document

    @property
    def doubtful_omissions(self) -> list[LeftOut]:
        """What was left out on a guess, largest first, if that comes to much."""
        guessed = [each for each in self.left_out if each.guessed]
        return guessed if sum(each.share for each in guessed) >= MUCH else []

    @property
    def ids(self) -> Array:
        return self.scan.ids[self.start : self.stop]

    @property
    def whole_name(self) -> str:
        """The name of the file or row that this is, or was cut from. A book may have several."""
        return self.name.rpartition("#")[0] if self.number else self.name

    @property
    def is_whole(self) -> bool:
        return self.stop - self.start == len(self.scan.ids)

    def part(self, start: int, stop: int, number: int, title: str | None = None) -> Text:
        """Pieces `start` to `stop` of this text, as its part `number`."""
        # A third of the time of `replace`, which counts among thousands of passages.
        part = object.__new__(Text)
        vars(part).update(
            vars(self),
            name=f"{self.name}#{number}",
            labels={**self.labels, "chapter": title} if title else self.labels,
            start=self.start + start,
            stop=self.start + stop,
            number=number,
        )
        return part

    def document(self) -> Document:
        """The whole document that this text is, or is part of."""
        return _documents(self.origin)[self.position]

    def offsets(self) -> Array:
        """Where each piece starts in `document().text`, and where the next would."""
        return _offsets(self.origin, self.position, self.pretokenized)[self.start : self.stop + 1]

    def span(self) -> tuple[int, int]:
        """The characters of `document().text` that this text covers."""
        if self.is_whole:
            return 0, len(self.document().text)
        offsets = self.offsets()
        return int(offsets[0]), int(offsets[-1])

    def string(self) -> str:
        """The text as its reader gave it."""
        return self.document().text[slice(*self.span())]

    def lines(self, offsets: Array) -> Array:
        """The line of the file, counted from 1, for each of these character offsets."""
        document = self.document()
        # One byte for each character, whatever it is.
        codes = np.frombuffer(document.text.encode("ascii", "replace"), np.uint8)
        return np.searchsorted(np.flatnonzero(codes == ord("\n")), offsets) + document.first_line

    def chapters(self) -> Sequence[Chapter]:
        return self._within(_chapters(self.origin, self.position))

    def scenes(self) -> Sequence[Chapter]:
        return self._within(self.origin.scenes(self.document()))

    def _within(self, divisions: Sequence[Chapter]) -> Sequence[Chapter]:
        start, stop = self.span()
        return [each for each in divisions if start <= each.offset < stop]

    def runs_into(self, later: Text) -> bool:
        """Whether another part of the same document starts inside this one."""
        return self.scan is later.scan and self.start < later.start < self.stop


@lru_cache(maxsize=4)
def _documents(origin: Origin) -> Sequence[Document]:
    return origin.documents()


@lru_cache(maxsize=4)
def _chapters(origin: Origin, position: int) -> Sequence[Chapter]:
    return origin.chapters(_documents(origin)[position])


@lru_cache(maxsize=4)
def _offsets(origin: Origin, position: int, pretokenized: bool) -> Array:
    return piece_offsets(_documents(origin)[position].text, pretokenized)
