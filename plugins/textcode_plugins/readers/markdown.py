"""Markdown files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader
from textcode_plugins.readers.decoding import EncodingOption, decode

_FRONT_MATTER = r"\A\s*---[ \t]*\n(?=[\w-]+:)((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*$"
_FIELD = r"""(?m)^(\w+): +["']?(.*?)["']? {0,9}$"""
_FOOTNOTE = r"(?m)^\[\^[^\]\s]{1,40}\]:.*(?:\n.+|\n\n {4}.+)*|\[\^[^\]\s]{1,40}\]"
_UNSEEN_HTML = r"(?s)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>"


@dataclass(frozen=True)
class Markdown(Reader):
    """Markdown, without front matter, code, pictures, addresses and footnotes."""

    name = "markdown"
    extensions = (".md", ".markdown")

    encoding: EncodingOption = None

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        from html import unescape

        from markdown_it import MarkdownIt

        from textcode_plugins.readers.prose import Prose

        source, encoding = decode(data, name, self.encoding)
        labels = {}
        if front := re.match(_FRONT_MATTER, source, re.MULTILINE):
            labels = {key.lower(): value for key, value in re.findall(_FIELD, front[1])}
            source = _line_ends(front) + source[front.end() :]
        source = re.sub(_FOOTNOTE, _line_ends, source)

        prose, line, level = Prose(), 0, None
        # In prose an indented paragraph is a paragraph or a verse, and seldom code.
        parser = MarkdownIt("commonmark").enable("table").disable("code")
        for block in parser.parse(source):
            if block.type in ("heading_open", "heading_close"):
                level = int(block.tag[1]) if block.nesting > 0 else None
            if block.type == "html_block":
                text = unescape(re.sub(_UNSEEN_HTML, _line_ends, block.content)).rstrip()
            elif block.type == "inline":
                text = "".join(_inline(span.type, span.content) for span in block.children or ())
            else:
                continue
            # Every block stays on its line of the file.
            start = max(line, block.map[0] if block.map else line)
            prose.write("\n" * (start - line) or " " * bool(line))
            if level:
                prose.mark(re.sub(r"\{#[^{}]*\}$", "", text), level)
            prose.write(text)
            line = start + text.count("\n")
        yield prose.document(labels, encoding)


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _inline(kind: str, content: str) -> str:
    if kind in ("softbreak", "hardbreak"):
        return "\n"
    if kind == "html_inline":
        return " " if content.lower().startswith("<br") else ""
    return content if kind in ("text", "code_inline") else ""
