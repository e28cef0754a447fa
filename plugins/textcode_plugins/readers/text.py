"""Plain text files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textcode.plugin import Chapter, Document, Reader, TextcodeError
from textcode_plugins.readers.decoding import EncodingOption, decode
from textcode_plugins.readers.gutenberg import unwrap


@dataclass(frozen=True)
class PlainText(Reader):
    """Plain text in any common encoding, without Project Gutenberg's wrapping."""

    name = "text"
    extensions = (".txt", ".text", "")

    encoding: EncodingOption = None

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        if data.startswith(b"{\\rtf"):
            raise TextcodeError(f"{name} is rich text (RTF).", "Save it as plain text or DOCX.")
        text, encoding = decode(data, name, self.encoding)
        yield unwrap(Document(text, encoding=encoding))

    def chapters(self, document: Document) -> Sequence[Chapter]:
        from textcode_plugins.readers.chapters import find_chapters

        return find_chapters(document.text)
