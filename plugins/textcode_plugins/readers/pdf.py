"""PDF files that have a text layer."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader, TextcodeError, caution

_PDFIUM = threading.Lock()  # The library is not thread-safe, even across documents.


@dataclass(frozen=True)
class Pdf(Reader):
    """PDF files with a text layer, without running heads, page numbers and footnotes."""

    name = "pdf"
    extensions = (".pdf",)

    def recognizes(self, name: str, head: bytes) -> bool:
        return head.startswith(b"%PDF-")

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        import pypdfium2

        from textcode_plugins.readers.layout import page_lines
        from textcode_plugins.readers.pages import reflow

        try:
            with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
                pages = [page_lines(page) for page in pdf]
                fields = pdf.get_metadata_dict()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise TextcodeError(
                    f"{name} is locked by a password.", "Save a copy without one."
                ) from None
            raise TextcodeError(f"{name} is a damaged PDF.", "Get a new copy.") from None
        if fields.get("Creator", "").startswith("textcode"):
            raise TextcodeError(f"{name} is a figure by textcode.", "Keep it in another folder.")
        scans = pages.count(None)
        if scans > len(pages) / 2 or not any(pages):
            raise TextcodeError(
                f"{name} is a scanned PDF, with no text layer"
                + (f" on {scans} of its {len(pages)} pages." if any(pages) else "."),
                "Run it through OCR first, for example with ocrmypdf.",
            )
        if scans > len(pages) / 10:
            caution(f"{name} has only a picture, and no text, on {scans} of {len(pages)} pages.")
        labels = {key.lower(): fields.get(key, "") for key in ("Author", "Title")}
        yield reflow([page for page in pages if page]).document(labels)
