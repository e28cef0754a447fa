"""Plain text files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textcode.plugin import Chapter, Document, Reader
from textcode_plugins.readers.decoding import EncodingOption, decode
from textcode_plugins.readers.scraps import without_html
from textcode_plugins.readers.tidying import tidy


@dataclass(frozen=True)
class PlainText(Reader):
    """Plain text in any common encoding, without Project Gutenberg's wrapping."""

    name = "text"
    extensions = (".txt", ".text", "")

    encoding: EncodingOption = None

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.aozora import without_apparatus

        text, encoding = decode(data, name, self.encoding)
        yield tidy(without_apparatus(Document(without_html(text, " "), encoding=encoding)))

    def chapters(self, document: Document) -> Sequence[Chapter]:
        from textcode_plugins.readers.chapters import find_chapters

        return find_chapters(document.text)

    def scenes(self, document: Document) -> Sequence[Chapter]:
        from textcode_plugins.readers.scenes import find_scenes

        return find_scenes(document.text)
