"""Word processors' files: DOCX and ODT."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from textcode.plugin import Archive, Document, Reader

_APPARATUS_STYLE = re.compile(r"toc |contents|caption|table of figures|index ")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


@dataclass(frozen=True)
class Docx(Reader):
    """Word documents with changes accepted, without notes, comments, headers and contents."""

    name = "docx"
    extensions = (".docx", ".docm")

    def recognizes(self, name: str, head: bytes) -> bool:
        return head.startswith(b"PK") and b"word/_rels/document.xml" in head

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from lxml import etree

        from textcode_plugins.readers.markup import local_name, parse_xml
        from textcode_plugins.readers.prose import Prose

        archive = Archive(data, name)
        main = next((m for m in archive.sizes if re.fullmatch(r"word/document\d*\.xml", m)), None)
        root, _ = parse_xml(archive.read(main or "word/document.xml"), name)
        unseen = (
            "del",
            "moveFrom",
            "drawing",
            "pict",
            "AlternateContent",
            "rt",
            "tabs",
            "pPrChange",
        )
        etree.strip_elements(root, *(f"{{*}}{tag}" for tag in unseen))
        for hidden in list(root.iterfind(".//{*}r/{*}rPr/{*}vanish")):
            if _value(hidden) not in ("0", "false"):
                hidden.getparent().getparent().clear()
        styles = {}
        if "word/styles.xml" in archive.sizes:
            sheet, _ = parse_xml(archive.read("word/styles.xml"), name)
            styles = {_value(style, "styleId"): style for style in sheet.iter("{*}style")}
        # Styles keep their English names in every language of Word; their ids do not.
        names = {key: _value(style.find("{*}name")).lower() for key, style in styles.items()}
        levels = {key: _value(style.find("{*}pPr/{*}outlineLvl")) for key, style in styles.items()}

        prose = Prose()
        signs = ["{*}t", *(f"{{*}}{tag}" for tag in _SIGNS)]
        for paragraph in root.iter("{*}p"):
            key = _value(paragraph.find("{*}pPr/{*}pStyle"))
            style = names.get(key, key.lower())
            if _APPARATUS_STYLE.match(style):
                continue
            outline = _value(paragraph.find("{*}pPr/{*}outlineLvl")) or levels.get(key, "")
            level = int(outline) + 1 if re.fullmatch("[0-8]", outline) else None
            if heading := re.fullmatch(r"heading ?([1-9])", style):
                level = int(heading[1])
            runs = (run.text or _SIGNS.get(local_name(run), "") for run in paragraph.iter(signs))
            prose.paragraph("".join(runs), level)
        yield prose.document(_properties(archive, "docProps/core.xml", name))


@dataclass(frozen=True)
class Odt(Reader):
    """OpenDocument texts with changes accepted, without notes, comments and contents."""

    name = "odt"
    extensions = (".odt",)

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.markup import Role, local_name, parse_xml, transcribe
        from textcode_plugins.readers.prose import Prose

        unseen = ("note", "annotation", "tracked-changes", "table-of-content", "frame", "scripts")
        roles = dict.fromkeys(unseen, Role.SKIP)
        roles |= {"p": Role.BLOCK, "s": Role.WORD, "tab": Role.WORD, "line-break": Role.LINE}

        def role_of(element: Any) -> Role | int:
            if local_name(element) == "h":
                level = _value(element, "outline-level")
                return int(level) if re.fullmatch("[1-9]", level) else 1
            return roles.get(local_name(element), Role.INLINE)

        archive = Archive(data, name)
        prose = Prose()
        transcribe(parse_xml(archive.read("content.xml"), name)[0], role_of, prose)
        yield prose.document(_properties(archive, "meta.xml", name))


def _value(element: Any, attribute: str = "val") -> str:
    """An attribute in the element's own namespace, which differs between versions of the format."""
    if element is None:
        return ""
    return str(element.get(element.tag[: element.tag.find("}") + 1] + attribute, ""))


def _properties(archive: Archive, member: str, name: str) -> dict[str, str]:
    from textcode_plugins.readers.markup import parse_xml

    if member not in archive.sizes:
        return {}
    root, _ = parse_xml(archive.read(member), name)
    author = root.findtext(".//{*}initial-creator") or root.findtext(".//{*}creator", "")
    return {"author": author, "title": root.findtext(".//{*}title", "")}
