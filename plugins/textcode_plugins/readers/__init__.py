"""The built-in readers."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.readers.epub import Epub
from textcode_plugins.readers.federalist import Federalist
from textcode_plugins.readers.html import Html
from textcode_plugins.readers.markdown import Markdown
from textcode_plugins.readers.office import Docx, Odt
from textcode_plugins.readers.pdf import Pdf
from textcode_plugins.readers.rtf import Rtf
from textcode_plugins.readers.table import TextTable
from textcode_plugins.readers.tagged import Conllu, Tagged
from textcode_plugins.readers.tei import Tei
from textcode_plugins.readers.text import PlainText


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [
        PlainText,
        Tei,
        Html,
        Markdown,
        Epub,
        Docx,
        Odt,
        Rtf,
        Pdf,
        TextTable,
        Tagged,
        Conllu,
        Federalist,
    ]
