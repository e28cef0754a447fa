"""The two places that documents come from: a file, and a string in memory."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textcode.corpus.scanning import scan_text
from textcode.corpus.text import Origin, Text
from textcode.errors import TextcodeError
from textcode.plugin.reader import Chapter, Document, Reader
from textcode.session import collecting_cautions

if TYPE_CHECKING:
    from textcode.corpus.entries import Entry


@dataclass(frozen=True, eq=False)
class FromFile:
    entry: Entry
    reader: Reader
    sha256: str
    key: str
    encoding: str | None = None  # as the first reading found it

    @property
    def path(self) -> str:
        return self.entry.path

    def documents(self) -> Sequence[Document]:
        data = self.entry.read()
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise TextcodeError(f"{self.path} has changed since it was read", "Read it again.")
        with collecting_cautions():  # They were given at the first reading.
            if self.encoding and getattr(self.reader, "encoding", "") is None:
                # Spares a second detection, except for a damaged file, which it would refuse.
                with suppress(TextcodeError):
                    told = replace(self.reader, encoding=self.encoding)  # type: ignore[type-var]
                    return list(told.read(data, self.path))
            return list(self.reader.read(data, self.path))

    def chapters(self, document: Document) -> Sequence[Chapter]:
        return self.reader.chapters(document)

    def scenes(self, document: Document) -> Sequence[Chapter]:
        return self.reader.scenes(document)


@dataclass(frozen=True, eq=False)
class FromMemory:
    document: Document
    path: str
    sha256: str
    key: str

    def documents(self) -> Sequence[Document]:
        return [self.document]

    def chapters(self, document: Document) -> Sequence[Chapter]:
        return document.chapters

    def scenes(self, document: Document) -> Sequence[Chapter]:
        return document.scenes


def text_in_memory(
    name: str, document: Document, pretokenized: bool, source: Origin | None = None
) -> Text:
    """A text from a string. One derived from `source` keeps its path and hash for provenance."""
    key = hashlib.sha256(document.text.encode(errors="replace")).hexdigest()
    path, sha256 = (source.path, source.sha256) if source else (name, key)
    origin = FromMemory(document, path, sha256, key)
    scan = scan_text(document.text, pretokenized)
    return Text(name, name, None, {}, origin, 0, scan, pretokenized, 0, len(scan.ids))
