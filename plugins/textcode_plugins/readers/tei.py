"""TEI editions of novels, poems and plays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from textcode.plugin import Document, Reader, TextcodeError, caution, listed
from textcode_plugins.readers.decoding import EncodingOption


@dataclass(frozen=True)
class Tei(Reader):
    """TEI XML: the body, without notes, speaker names and stage directions."""

    name = "tei"
    extensions = (".xml", ".tei")

    encoding: EncodingOption = None

    def recognizes(self, name: str, head: bytes) -> bool:
        is_markup = head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        return is_markup and bool(re.search(rb"<(?:TEI(?:\.2)?|teiCorpus)[\s>]", head))

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.edition import read_edition
        from textcode_plugins.readers.markup import local_name, parse_xml

        root, encoding = parse_xml(data, name, self.encoding)
        texts = [text for text in root.iter("{*}text") if text.getparent() is not None]
        texts = [text for text in texts if local_name(text.getparent()).upper().startswith("TEI")]
        included = root.xpath(
            "//*[local-name() = 'include'][not(ancestor::*[local-name() = 'teiHeader'])]/@href"
        )
        if included:
            caution(f"{name} includes {listed(included)}, but no other file is read with it.")
        if not texts:
            raise TextcodeError(
                f"{name} is XML, but has no TEI text in it.", "Convert it to TEI or to plain text."
            )
        for number, text in enumerate(texts, 1):
            document = read_edition(text, encoding)
            yield document if len(texts) == 1 else replace(document, name=str(number))
