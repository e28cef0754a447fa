"""Rich text (RTF) files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Omission, Reader, TextcodeError
from textcode_plugins.readers.decoding import without_codes

# Marked as a group to pass over. The library would keep deleted and hidden text, and addresses.
_UNSEEN = r"\{(?=(?:\\[a-z]+-?\d* ?|[\r\n])*?\\(?:deleted|v)(?![a-z0]))"
_SWITCHED_OFF = r"\\(deleted|v)(?![a-z0])[^{}]{0,5000}?\\\1[0] ?"
_ASIDE = r"(?:\\\*)?\\(?:footnote|shp|shpinst|shptxt)(?![a-z])"
_FIELD = r"\{\\(author|title)\b[^{}]*\}"


@dataclass(frozen=True)
class Rtf(Reader):
    """Rich text with changes accepted, without notes, comments and headers."""

    name = "rtf"
    extensions = (".rtf",)

    def recognizes(self, name: str, head: bytes) -> bool:
        return head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf")

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from textcode_plugins.readers.prose import Prose

        if not self.recognizes(name, data):
            raise TextcodeError(f"{name} is not rich text (RTF).", "Give it its real extension.")
        source = _source(data).replace("{\\field{", "{\\field {")
        settings = "".join(re.findall(r"\\ansicpg\d+", source[:200]))
        try:
            text = _text(seen := re.sub(_UNSEEN, r"{\\*", re.sub(_SWITCHED_OFF, "", source)))
            labels = {
                found[1]: _text(f"{{{settings} {found[0][len(found[1]) + 2 :]}")
                for found in re.finditer(_FIELD, source)
            }
            whole = re.sub(_ASIDE, "", source)
            hidden = len(_text(whole)) - len(text) if whole != seen else 0
        except (LookupError, ValueError, TypeError):
            raise TextcodeError(f"{name} is damaged rich text.", "Save it again.") from None
        prose = Prose()
        for paragraph in text.split("\n"):
            prose.paragraph(paragraph.replace("|", " ") if paragraph.endswith("|") else paragraph)
        doubtful = hidden > len(text) / 4  # More than notes usually come to.
        prose.left_out.append(Omission("notes, deletions and boxes", max(0, hidden), doubtful))
        yield prose.document(labels)


def _source(data: bytes) -> str:
    """Bytes beyond ASCII are in the file's code page, unless a program has written UTF-8."""
    try:
        source = data.decode()
    except UnicodeError:
        source = re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%02x" % byte[0][0], data).decode()
    return without_codes(source[source.index("{") :])


def _text(source: str) -> str:
    from striprtf.striprtf import rtf_to_text

    text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # A character beyond the first 65,536 comes as its two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\r", "\n")
