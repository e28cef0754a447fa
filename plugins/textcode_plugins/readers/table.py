"""Tables with one text per row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated

from textcode.plugin import (
    AUTHOR_COLUMNS,
    Chapter,
    Document,
    Option,
    Reader,
    Sheet,
    TextcodeError,
    caution,
    check_width,
    distinct_names,
    label_of,
)
from textcode_plugins.readers.decoding import EncodingOption, decode
from textcode_plugins.readers.scraps import without_html
from textcode_plugins.readers.tidying import tidy

_TEXT_COLUMNS = (
    *("text", "full_text", "fulltext", "texts", "content", "contents", "body", "texte", "texto"),
    *("testo", "tekst", "inhalt", "текст", "正文", "文本", "内容", "內容", "passage", "excerpt"),
    *("message", "tweet", "post", "review", "essay", "article", "speech", "poem", "lyrics"),
)
_NAME_COLUMNS = ("id", "name", "text_id", "doc_id", "filename", "file", "title")
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class TextTable(Reader):
    """CSV, TSV, JSON, JSON Lines and XLSX files with one text per row."""

    name = "table"
    extensions = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".json", ".xlsx")

    encoding: EncodingOption = None
    text_column: Annotated[str | None, Option("In a table, the column of texts.")] = None
    author_column: Annotated[str | None, Option("In a table, the column of authors.")] = None
    name_column: Annotated[str | None, Option("In a table, the column of names.")] = None

    def recognizes(self, name: str, head: bytes) -> bool:
        """Excel saves "Unicode Text" as .txt, and standard input has no extension at all."""
        line = head[:500].replace(b"\0", b"").partition(b"\n")[0].decode(errors="ignore")
        possible = self.text_column or "text" in line.lower()
        if not possible or PurePath(name).suffix.lower() not in ("", ".txt"):
            return False
        headings = set(map(label_of, re.split("[,;\t]", line)))
        if self.text_column:
            return label_of(self.text_column) in headings
        tabular = "\t" in line or not re.search("[,;] ", line)
        return tabular and "text" in headings and not headings.isdisjoint(AUTHOR_COLUMNS)

    def sheets(self, data: bytes, name: str) -> list[Sheet]:
        """The cells of a file. This is how the host reads `--metadata`."""
        return _sheets(data, name, None)[0]

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        sheets, encoding = _sheets(data, name, self.encoding)
        wanted = (label_of(self.text_column),) if self.text_column else _TEXT_COLUMNS
        tables = [table for sheet in sheets if (table := _from_header(sheet, wanted))]
        if len(tables) > 1:
            caution(f"Only the first of the {len(tables)} sheets of texts in {name} was read.")
        if tables:
            return self._documents(tables[0], wanted, name, encoding)
        if not any(sheets):
            return ()
        top = next(filter(None, sheets))[:_ROWS_ABOVE_HEADER]
        columns = max((list(filter(None, row)) for _, row in top), key=len)
        raise TextcodeError(
            f"{name} has no column {self.text_column or 'of texts'}, "
            f"only {', '.join(column[:20] for column in columns[:8])}.",
            "Name one with --text-column or, if the table describes files, give it as --metadata.",
        )

    def chapters(self, document: Document) -> Sequence[Chapter]:
        from textcode_plugins.readers.chapters import find_chapters

        return find_chapters(document.text)

    def _documents(
        self, table: Sheet, wanted: Sequence[str], name: str, encoding: str | None
    ) -> Iterator[Document]:
        check_width(table, name)
        header = [label_of(cell) for cell in table[0][1]]
        text = next(column for column in wanted if column in header)
        if header.count(text) > 1:
            raise TextcodeError(f"{name} has two columns called {text}.", "Rename one.")
        author = _column(header, self.author_column, AUTHOR_COLUMNS, name)
        body = [(line, cells) for line, cells in table[1:] if cells != table[0][1]]
        rows = [dict(zip(header, cells, strict=False)) for _, cells in body]
        texts = [row.pop(text, "") for row in rows]
        if not self.text_column and any(texts) and all(map(_could_be_name, texts)):
            raise TextcodeError(
                f"The column {text} of {name} holds names, not texts.",
                "Give the table as --metadata, or name the column with --text-column.",
            )
        # A column names the rows by itself only if it tells them all apart.
        unique = [
            c for c in _NAME_COLUMNS if len({r.get(c) for r in rows} - {None, ""}) == len(rows)
        ]
        naming = _column(header, self.name_column, unique, name)
        names = distinct_names(row.get(naming) or str(n) for n, row in enumerate(rows, 1))
        for (line, _), row, content, own in zip(body, rows, texts, names, strict=True):
            labels = {**row, "author": row.get(author, "")}
            yield tidy(
                Document(
                    without_html(content, "\n"),
                    own,
                    {
                        key: " ".join(value.split())
                        for key, value in labels.items()
                        if key and value
                    },
                    first_line=line,
                    encoding=encoding,
                )
            )


def _sheets(data: bytes, name: str, encoding: str | None) -> tuple[list[Sheet], str | None]:
    from textcode_plugins.readers.sheets import delimited, json_records, workbook

    extension = PurePath(name).suffix.lower()
    if extension == ".xlsx":
        return workbook(data, name), None
    text, encoding = decode(data, name, encoding)
    if text.lstrip().startswith("```"):  # Pasted with the fence that it had in Markdown.
        text = re.sub(r"\A(\s*)```\w*|```\s*\Z", r"\1", text)
    parse = json_records if "json" in extension else delimited
    return [parse(text, name)], encoding


def _from_header(sheet: Sheet, wanted: Sequence[str]) -> Sheet:
    """The sheet from its header on. A title above the header may happen to be "Texts"."""
    found = [
        index
        for index, (_, row) in enumerate(sheet[:_ROWS_ABOVE_HEADER])
        if any(len(cell) < 100 and label_of(cell) in wanted for cell in row)
    ]
    wide = [index for index in found if sum(map(bool, sheet[index][1])) > 1]
    return sheet[(wide or found)[0] :] if found else []


def _column(header: Sequence[str], given: str | None, usual: Sequence[str], name: str) -> str:
    if given and label_of(given) not in header:
        raise TextcodeError(f"{name} has no column {given}.", f"Choose from {', '.join(header)}.")
    return label_of(given) if given else next((each for each in usual if each in header), "\0")


def _could_be_name(cell: str) -> bool:
    words = cell.split()
    if len(cell) > 100 or cell.endswith((".", "!", "?")) or re.search("[，。]", cell):
        return False
    return "_" in cell or 2 * sum(word.islower() for word in words[1:]) <= len(words)
