"""Markdown files."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader
from textcode_plugins.readers.decoding import EncodingOption, decode

_FRONT_MATTER = r"\A\s*---[ \t]*\n(?=[\w-]+:)((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*$"
_FIELD = r"""(?m)^(\w+): +["']?(.*?)["']? {0,9}$"""
_FOOTNOTE = r"(?m)^\[\^[^\]\s]{1,40}\]:.*(?:\n.+|\n\n {4}.+)*|\[\^[^\]\s]{1,40}\]"
_UNSEEN_HTML = r"(?s)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>"
_FENCE = r"[ >]{0,3}(~{3,}+|`{3,}+(?!.*`)) *(.*?) {0,9}$"
_LANGUAGE = r"\{.*\}|[a-z][\w+#.-]*(?: .*[^~])?"
_SENTENCE_END = r"(?m)[\w)] ?[.!?…。！？][\"”“’'»«」*_]*$"
_CODE_SIGN = r"[={}<>$/\\|]|\w\(|\w_\w"
# A note or comment this long may have been left open, and have swallowed the text after it.
_LONG = 2000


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
        labels, prose = {}, Prose()

        def blanked(found: re.Match[str], reason: str) -> str:
            prose.leave_out(found[0], reason, guessed=len(found[0]) > _LONG)
            return _line_ends(found)

        def unseen(found: re.Match[str]) -> str:
            is_tag = found[0].count("<") == 1 and not found[0].startswith("<!--")
            return _line_ends(found) if is_tag else blanked(found, "comments and scripts")

        if front := re.match(_FRONT_MATTER, source, re.MULTILINE):
            labels = {key.lower(): value for key, value in re.findall(_FIELD, front[1])}
            source = blanked(front, "front matter") + source[front.end() :]
        source = re.sub(_FOOTNOTE, lambda note: blanked(note, "notes"), _without_ornaments(source))

        line, level = 0, None
        # In prose an indented paragraph is a paragraph or a verse, and seldom code.
        parser = MarkdownIt("commonmark").enable("table").disable("code")
        for block in parser.parse(source):
            if block.type in ("heading_open", "heading_close"):
                level = int(block.tag[1]) if block.nesting > 0 else None
            if block.type == "html_block":
                text = unescape(re.sub(_UNSEEN_HTML, unseen, block.content)).rstrip()
            elif block.type == "inline":
                text = "".join(_inline(span.type, span.content) for span in block.children or ())
            else:
                prose.leave_out(block.content, "code", guessed=True)
                continue
            # Every block stays on its line of the file.
            start = max(line, block.map[0] if block.map else line)
            prose.write("\n" * (start - line) or " " * bool(line))
            if level:
                prose.mark(re.sub(r"\{#[^{}]*\}$", "", text), level)
            prose.write(text)
            line = start + text.count("\n")
        yield prose.document(labels, encoding)


def _without_ornaments(source: str) -> str:
    """Blanks the `~~~` that is a break between scenes, and would open a block of code."""
    lines, start = source.split("\n"), 0
    fences = {n: found for n, line in enumerate(lines) if (found := re.match(_FENCE, line))}
    closers = [n for n, found in fences.items() if not found[2]]
    for number, found in fences.items():
        if number < start:
            continue
        later = closers[bisect(closers, number) :][:100]
        stop = next((n for n in later if fences[n][1].startswith(found[1])), len(lines))
        inside = "\n".join(lines[number + 1 : min(stop, number + 200)])
        closed = stop < len(lines)
        declared = closed and (found[1][0] == "`" or re.fullmatch(_LANGUAGE, found[2]))
        spaced = not closed or inside[:1] in ("", "\n") or re.search(_SENTENCE_END, inside)
        if not declared and spaced and 30 * len(re.findall(_CODE_SIGN, inside)) <= len(inside):
            lines[number] = found[2].strip(" ~`") if found[2].endswith("~") else ""
        else:
            start = stop + 1
    return "\n".join(lines)


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _inline(kind: str, content: str) -> str:
    if kind in ("softbreak", "hardbreak"):
        return "\n"
    if kind == "html_inline":
        if re.fullmatch(r"<\w+(?: +[\w.:-]+){2,} *>", content):  # <Words in angle brackets>
            return content
        return " " if content.lower().startswith("<br") else ""
    return content if kind in ("text", "code_inline") else ""
