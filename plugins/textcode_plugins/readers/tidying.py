"""The last steps of every reader of prose, which give all formats the same words."""

from dataclasses import replace

from textcode.plugin import Document


def tidy(document: Document) -> Document:
    # Their patterns are slow to compile.
    from textcode_plugins.readers.gutenberg import unwrap
    from textcode_plugins.readers.hyphens import rejoin

    document = unwrap(document)
    text = rejoin(document.text)
    return document if text is document.text else replace(document, text=text)
