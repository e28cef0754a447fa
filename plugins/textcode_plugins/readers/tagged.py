"""Texts whose words carry a part-of-speech tag: `word/tag` files and CoNLL-U."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import add, mul
from pathlib import PurePath
from typing import Annotated, Literal

from textcode.plugin import Document, Option, Reader, TextcodeError, brown_tags, nearest_names
from textcode_plugins.readers.decoding import EncodingOption, decode

# Dates, fractions, addresses and markup have slashes too.
_LOOKS_TAGGED = re.compile(rb"(?!.*://)[^<].*/(?:[A-Za-z][\w$*+:-]{0,23}|[^\w/>]{1,2}|-[A-Z]+-)")
_CONLLU_ROW = re.compile(rb"(?:\A|[\r\n])1(?:\t[^\t\r\n]+){9}[\r\n]")
# A range such as 1-2 is the written form of its words, and 1.1 is a word that was not written.
_WORD_OR_RANGE = re.compile(r"\d+(?:-\d+)?")
_UNWRITTEN = re.compile(r"\d+\.\d+")
_ELISION = re.compile(r"[^\W\d_]['’]\0[^\W\d_]|[^\W\d_]\0n?['’][^\W\d_]")
_TAG = re.compile(r"/([^\s/]++)(\s+|$)")
_PLAIN_EXTENSIONS = ("", ".txt", ".text", ".pos", ".tag", ".tagged")


def _plain_head(name: str, head: bytes) -> bytes:
    """The start of a file that its name leaves unexplained, with ASCII legible even in UTF-16."""
    if PurePath(name).suffix.lower() not in _PLAIN_EXTENSIONS:
        return b""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")


@dataclass(frozen=True)
class Tagged(Reader):
    """A sentence per line of word/tag tokens, as in the Brown Corpus."""

    name = "tagged"
    extensions = (".pos", ".tagged")

    encoding: EncodingOption = None

    def recognizes(self, name: str, head: bytes) -> bool:
        if head.count(b"/") < 2:
            return False
        tokens = _plain_head(name, head).split()[:200]
        tagged = sum(1 for token in tokens if b"/" in token and _LOOKS_TAGGED.fullmatch(token))
        return tagged > 1 and 2 * tagged >= len(tokens)

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        text, encoding = decode(data, name, self.encoding)
        body = text.lstrip()
        parts = _TAG.split(body)
        words, tags, spaces = parts[:-1:3], parts[1::3], parts[2::3]
        if not all(words) or len(words) != len(body.split()):
            raise _untagged(text, name)
        if brown_tags.is_tag_set(counts := Counter(tags)):
            categories = {tag: _category(tag, text, name) for tag in counts}
            tags = list(map(categories.__getitem__, tags))
            words = list(map(mul, words, map(bool, tags)))  # a word goes if its tag does
        margin = text[: len(text) - len(body)]
        text, tag_text = (margin + "".join(map(add, side, spaces)) for side in (words, tags))
        yield Document(text, encoding=encoding, tags=tag_text)


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    """Each token with its line and that line's number. Slow, so only for finding a fault."""
    lines = enumerate(text.split("\n"), 1)
    return ((number, line, token) for number, line in lines for token in line.split())


def _untagged(text: str, name: str) -> TextcodeError:
    number, line, token = next(each for each in _tokens(text) if not all(each[2].rpartition("/")))
    problem = f"{token[:40]!r} is not a word with a tag" if "/" in line else "the line has no tags"
    return TextcodeError(
        f"{name}, line {number}: {problem}", "Write every token as word/tag, or remove the line."
    )


def _category(tag: str, text: str, name: str) -> str:
    if brown_tags.is_known(category := brown_tags.fold(tag)):
        return category
    number = next(number for number, _, token in _tokens(text) if token.endswith(f"/{tag}"))
    raise TextcodeError(
        f"{name}, line {number}: {tag[:40]!r} is not one of the Brown Corpus's tags",
        nearest_names(category, brown_tags.CATEGORIES),
    )


@dataclass(frozen=True)
class Conllu(Reader):
    """CoNLL-U, the format of the Universal Dependencies treebanks."""

    name = "conllu"
    extensions = (".conllu",)

    encoding: EncodingOption = None
    tag_column: Annotated[
        Literal["upos", "xpos"] | None,
        Option("The tags to take from CoNLL-U files; upos unless that column is empty."),
    ] = None

    def recognizes(self, name: str, head: bytes) -> bool:
        return b"\t" in head and _CONLLU_ROW.search(_plain_head(name, head)) is not None

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        text, encoding = decode(data, name, self.encoding)
        lines = text.split("\n")
        sentences = _sentences(lines, name)
        rows = {n: row for each in sentences for n, row in each.items() if row[0].isdecimal()}

        def column(index: int | None) -> str:
            # A sentence stands on the line of its first word, so line numbers are the file's.
            joined = [""] * len(lines)
            for sentence in sentences:
                own = list(sentence.values())
                cells = (_cell(row[index or 1]) for row in own if row[0].isdecimal())
                joined[next((n for n in sentence if n in rows), min(sentence)) - 1] = (
                    " ".join(cells) if index else _as_written(own)
                )
            return "\n".join(joined)

        for choice in [self.tag_column] if self.tag_column else ["upos", "xpos"]:
            index = 3 if choice == "upos" else 4
            untagged = [number for number, row in rows.items() if row[index].strip() in ("_", "")]
            if not untagged:
                tags, words = column(index), column(1)
                yield Document(column(None), encoding=encoding, tags=tags, tagged_words=words)
                return
            if self.tag_column or len(untagged) < len(rows):
                raise TextcodeError(
                    f"{name}, line {untagged[0]}: the word has no {choice} tag",
                    "Add it, or choose the other column with --tag-column.",
                )
        yield Document(column(None), encoding=encoding)


def _cell(cell: str) -> str:
    return "_".join(cell.split()) or "_"


def _as_written(rows: list[list[str]]) -> str:
    """A sentence with `au` for `à le` and `don't` for `do n't`, and its other words apart."""
    text, covered, glued = "", 0, False
    for row in rows:
        first, _, last = row[0].partition("-")
        if int(first) > covered:
            form = _cell(row[1])
            elided = glued and _ELISION.search(f"{text[-2:]}\0{form[:3]}")
            text += form if elided or not text else f" {form}"
            covered, glued = int(last or 0), "SpaceAfter=No" in row[9]
    return text


def _opens_with_range(sentence: dict[int, list[str]]) -> bool:
    return len(sentence) == 1 and all("-" in row[0] for row in sentence.values())


def _sentences(lines: list[str], name: str) -> list[dict[int, list[str]]]:
    """The rows of each sentence's words, by line number."""
    sentences: list[dict[int, list[str]]] = [{}]
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        row = line.strip().split("\t")
        if len(row) != 10:
            raise TextcodeError(
                f"{name}, line {number}: CoNLL-U has 10 columns, and this line has {len(row)}",
                "Separate the columns with tabs, and write _ in an empty one.",
            )
        if row[0].startswith("1-") or (row[0] == "1" and not _opens_with_range(sentences[-1])):
            sentences.append({})
        if _WORD_OR_RANGE.fullmatch(row[0]):
            sentences[-1][number] = row
        elif not _UNWRITTEN.fullmatch(row[0]):
            raise TextcodeError(
                f"{name}, line {number}: {row[0][:40]!r} is not the number of a word",
                "Start the line with its number in the sentence, or with # for a comment.",
            )
    return list(filter(None, sentences))
