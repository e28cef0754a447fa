"""The last steps of every reader of prose, which give all formats the same words."""

from dataclasses import replace

from textcode.plugin import Document
from textcode_plugins.readers.gutenberg import unwrap


def tidy(document: Document) -> Document:
    from textcode_plugins.readers.hyphens import rejoin  # Its patterns are slow to compile.

    document = unwrap(document)
    text = rejoin(document.text)
    return document if text is document.text else replace(document, text=text)
