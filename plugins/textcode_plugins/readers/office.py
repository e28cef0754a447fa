"""Word processors' files: DOCX and ODT."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from textcode.plugin import Archive, Document, Reader


@dataclass(frozen=True)
class Docx(Reader):
    """Word documents with changes accepted, without notes, comments, headers and contents."""

    name = "docx"
    extensions = (".docx", ".docm")

    def recognizes(self, name: str, head: bytes) -> bool:
        return head.startswith(b"PK") and b"word/_rels/document.xml" in head

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.prose import Prose
        from textcode_plugins.readers.word import transcribe_word

        archive, prose = Archive(data, name), Prose()
        transcribe_word(archive, name, prose)
        yield prose.document(_properties(archive, "docProps/core.xml", name))


@dataclass(frozen=True)
class Odt(Reader):
    """OpenDocument texts with changes accepted, without notes, comments and contents."""

    name = "odt"
    extensions = (".odt",)

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.markup import (
            Role,
            Skip,
            attribute,
            local_name,
            parse_xml,
            transcribe,
        )
        from textcode_plugins.readers.prose import Prose

        roles: dict[str, Role | Skip] = {
            **dict.fromkeys(("note", "annotation"), Skip("notes")),
            **dict.fromkeys(("s", "tab"), Role.WORD),
            "tracked-changes": Skip("deletions"),
            "table-of-content": Skip("contents"),
            "frame": Skip("text boxes", guessed=True),
            "ruby-text": Skip("ruby readings"),
            "scripts": Skip(),
            "p": Role.BLOCK,
            "line-break": Role.LINE,
        }

        def role_of(element: Any) -> Role | Skip | int:
            if local_name(element) == "h":
                level = attribute(element, "outline-level")
                return int(level) if re.fullmatch("[1-9]", level) else 1
            return roles.get(local_name(element), Role.INLINE)

        archive = Archive(data, name)
        prose = Prose()
        transcribe(parse_xml(archive.read("content.xml"), name)[0], role_of, prose)
        yield prose.document(_properties(archive, "meta.xml", name))


def _properties(archive: Archive, member: str, name: str) -> dict[str, str]:
    from textcode_plugins.readers.markup import parse_xml

    if member not in archive.sizes:
        return {}
    root, _ = parse_xml(archive.read(member), name)
    author = root.findtext(".//{*}initial-creator") or root.findtext(".//{*}creator", "")
    return {"author": author, "title": root.findtext(".//{*}title", "")}
