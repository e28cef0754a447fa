"""HTML pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader, TextcodeError
from textcode_plugins.readers.decoding import EncodingOption


@dataclass(frozen=True)
class Html(Reader):
    """HTML pages, without scripts, navigation, notes and page numbers."""

    name = "html"
    extensions = (".html", ".htm", ".xhtml")

    encoding: EncodingOption = None

    def recognizes(self, name: str, head: bytes) -> bool:
        opening = head.lstrip(b"\xef\xbb\xbf \t\r\n")[:400].lower()
        declared = opening.startswith(b"<?xml") and b"<html" in opening
        return declared or opening.startswith((b"<!doctype html", b"<html"))

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.markup import parse_html
        from textcode_plugins.readers.prose import Prose
        from textcode_plugins.readers.webpage import page_labels, transcribe_page

        if b'name="generator" content="textcode' in data[:2048]:
            raise TextcodeError(f"{name} is a report by textcode.", "Keep it in another folder.")
        root, encoding = parse_html(data, name, self.encoding)
        prose = Prose()
        transcribe_page(root, prose, standalone=True)
        yield prose.document(page_labels(root), encoding)
