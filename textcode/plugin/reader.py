"""Readers turn a file's bytes into documents."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from textcode.plugin.component import Component


class Chapter(NamedTuple):
    offset: int  # of its first character in the document's text
    title: str


class Omission(NamedTuple):
    """Text that a reader found in a file and left out."""

    reason: str  # what it was taken for, such as "notes"
    characters: int
    guessed: bool = False  # It may be the author's text after all.


@dataclass(frozen=True)
class Document:
    """One text as its author wrote it, with LF line ends."""

    text: str
    # Given only when a file holds several documents, such as the rows of a table.
    name: str | None = None
    # What the file itself says: "author", "title" and any other label.
    labels: Mapping[str, str] = field(default_factory=dict)
    chapters: Sequence[Chapter] = ()
    # The line of the file on which `text` starts.
    first_line: int = 1
    encoding: str | None = None
    # In a tagged text, which has a sentence per line: the same lines with a tag for each word.
    tags: str | None = None
    # The words that the tags belong to, where they are not those written: `à le` for `au`.
    tagged_words: str | None = None
    left_out: Sequence[Omission] = ()
    # In a play, each under the name by which it is cited: "3.2".
    scenes: Sequence[Chapter] = ()


class Reader(Component):
    """Reads one format. Its options are offered by every command that reads texts."""

    kind = "reader"
    # Lower-case, with the dot. The reader with "" also takes a named file of an unknown type.
    extensions: ClassVar[tuple[str, ...]] = ()

    def recognizes(self, name: str, head: bytes) -> bool:
        """Claim a file by its name and first 4 KiB, ahead of any reader's extensions."""
        return False

    @abstractmethod
    def read(self, data: bytes, name: str) -> Iterable[Document]:
        """The documents in a file, or a TextcodeError that says why there are none."""

    def chapters(self, document: Document) -> Sequence[Chapter]:
        """Where chapters start. Called only on demand, so it may take its time."""
        return document.chapters

    def scenes(self, document: Document) -> Sequence[Chapter]:
        """Likewise for the scenes of a play."""
        return document.scenes
