"""EPUB books."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from textcode.plugin import Archive, Document, Reader, TextcodeError


@dataclass(frozen=True)
class Epub(Reader):
    """EPUB books, in reading order, without cover, contents and notes."""

    name = "epub"
    extensions = (".epub",)

    def recognizes(self, name: str, head: bytes) -> bool:
        return head.startswith(b"PK") and b"mimetypeapplication/epub+zip" in head[:100]

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.markup import parse_html, parse_xml, text_of
        from textcode_plugins.readers.prose import DIVISION, Prose
        from textcode_plugins.readers.webpage import transcribe_page

        archive = Archive(data, name)
        container, _ = parse_xml(archive.read("META-INF/container.xml"), name)
        path = container.xpath("string(//*[local-name() = 'rootfile']/@full-path)")
        package, _ = parse_xml(archive.read(path), name)

        def member(reference: str) -> str:
            relative = unquote(reference.partition("#")[0])
            return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))

        pages = {
            item.get("id"): member(item.get("href", ""))
            for item in package.iter("{*}item")
            if not item.get("media-type", "").startswith(("image", "audio", "video"))
            and "nav" not in item.get("properties", "").split()
        }
        apparatus = {
            member(entry.get("href", ""))
            for entry in package.iter("{*}reference")
            if entry.get("type") in ("toc", "copyright-page", "colophon", "notes")
            and "#" not in entry.get("href", "")
        }
        spine = dict.fromkeys(
            pages[entry.get("idref")]
            for entry in package.iter("{*}itemref")
            if entry.get("idref") in pages and entry.get("linear") != "no"
        )
        members = [page for page in spine if page not in apparatus] or list(spine)
        archive.check_size(members)
        if "META-INF/encryption.xml" in archive.sizes:
            locks, _ = parse_xml(archive.read("META-INF/encryption.xml"), name)
            if any(unquote(lock.get("URI", "")) in spine for lock in locks.iter()):
                raise TextcodeError(f"{name} is locked by DRM.", "Use a copy that is not.")

        prose = Prose()
        for page in members:
            root, _ = parse_html(archive.read(page), name)
            prose.mark("", DIVISION)
            transcribe_page(root, prose, standalone=False)
        listed = {pages.get(entry.get("idref"), "") for entry in package.iter("{*}itemref")}
        aside = sorted(listed.intersection(archive.sizes).difference(members))
        archive.check_size(members + aside)
        for page in aside:
            text = text_of(parse_html(archive.read(page), name)[0].find("body"))
            if page in apparatus:
                prose.leave_out(text, "front and back matter")
            else:
                prose.leave_out(text, "pages outside the reading order", guessed=True)
        yield prose.document(
            {"author": text_of(_author(package)), "title": text_of(package.find(".//{*}title"))}
        )


def _author(package: Any) -> Any:
    """The first creator who is called the author, or else the first who is given no role."""
    refined = {
        meta.get("refines", "").lstrip("#"): (meta.text or "").strip()
        for meta in package.iterfind(".//{*}meta[@property='role']")
    }
    by_role: dict[str, Any] = {}
    for creator in package.iter("{*}creator"):
        role = creator.xpath("string(@*[local-name() = 'role'])") or refined.get(creator.get("id"))
        by_role.setdefault((role or "").lower(), creator)
    return next((by_role[role] for role in ("aut", "author", "cre", "") if role in by_role), None)
