"""Joins a table of labels to the texts, by name and never by the order of its rows."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from textcode.corpus.columns import AUTHOR_COLUMNS, Sheet, check_width, label_of, with_values
from textcode.corpus.entries import read_file, without_extension
from textcode.errors import TextcodeError, listed

_NAME_COLUMNS = ("file", "filename", "file_name", "path", "text", "name", "id", "document", "title")

Key = tuple[str, ...]


@runtime_checkable
class ReadsTables(Protocol):
    """A reader that can also give a file's cells."""

    @property
    def author_column(self) -> str | None: ...

    def sheets(self, data: bytes, name: str) -> list[Sheet]: ...


@dataclass(frozen=True)
class Metadata:
    """A table, joined to the texts of one corpus."""

    name: str
    columns: Sequence[str]
    # For each text, its labels, or None if no row names it.
    labels: Sequence[Mapping[str, str] | None]
    # The rows that name no text, by line.
    unmatched: Mapping[int, str]


def join_metadata(
    path: Path, readers: Sequence[object], names: Sequence[Sequence[str]]
) -> Metadata:
    """`names` has, for each text, the paths that it goes by, with `/` between folders."""
    reader = next((each for each in readers if isinstance(each, ReadsTables)), None)
    if reader is None:
        raise TextcodeError(f"No reader takes the table {path}", "Reinstall textcode.")
    sheets = reader.sheets(read_file(path, str(path)), str(path))
    authors = (label_of(reader.author_column),) if reader.author_column else AUTHOR_COLUMNS
    index = _Names(names)
    tables = [table for sheet in sheets if (table := _from_header(sheet, authors, index))]
    if not tables:
        raise TextcodeError(
            f"{path} is not a table of metadata",
            "Give it a column of file names and one of authors.",
        )
    columns = ((table, column) for table in tables for column in _likeliest_first(table[0][1]))
    table, naming = max(columns, key=lambda pair: index.named_in(*pair))
    check_width(table, str(path))
    headings = table[0][1]
    if index.find(headings[naming])[1] and label_of(headings[naming]) not in _NAME_COLUMNS:
        raise TextcodeError(f"{path} has no headings", "Add a first row such as: file,author")
    header = [label_of(cell) for cell in headings]
    if author := next((each for each in authors if each in header), None):
        if header.count(author) > 1:
            raise TextcodeError(f"{path} has two columns called {author}", "Rename one.")
        header = [
            "author" if each == author else "" if each == "author" else each for each in header
        ]

    best: dict[int, tuple[int, int, dict[str, str]]] = {}
    unmatched = {}
    for line, cells in table[1:]:
        cell = cells[naming] if naming < len(cells) else ""
        fit, texts = index.find(cell)
        if not texts and cells != headings:
            unmatched[line] = cell or f"line {line}"
        if len({index.folder(text) for text in texts}) > 1:
            raise TextcodeError(
                f"{cell} on line {line} of {path} could be {listed([names[t][0] for t in texts])}",
                "Give each file's folder with its name.",
            )
        pairs = zip(header, cells, strict=False)
        labels = with_values({key: " ".join(value.split()) for key, value in pairs if key})
        for text in texts:
            if text not in best or fit > best[text][0]:
                best[text] = fit, line, labels
            elif fit == best[text][0] and _differ(labels, best[text][2], header[naming]):
                raise TextcodeError(
                    f"Lines {best[text][1]} and {line} of {path} disagree about {cell}",
                    "Remove one of them.",
                )
    labelled = [best[text][2] if text in best else None for text in range(len(names))]
    return Metadata(str(path), list(filter(None, header)), labelled, unmatched)


class _Names:
    """Finds texts by any tail of their paths, in any letter case, with or without extension."""

    def __init__(self, names: Sequence[Sequence[str]]) -> None:
        self._names = names
        self._tails: dict[Key, dict[int, None]] = defaultdict(dict)
        self._whole: dict[Key, dict[int, None]] = defaultdict(dict)
        for text, paths in enumerate(names):
            self._whole[_key(paths[0])][text] = None
            for key in map(_key, paths):
                for start in range(len(key)):
                    self._tails[key[start:]][text] = None

    def find(self, cell: str) -> tuple[int, list[int]]:
        """How exactly a cell names texts, and which."""
        forms = [_key(cell), _key(without_extension(cell))]
        for rank, key in enumerate(forms):
            if texts := self._whole.get(key) or self._tails.get(key):
                return 4 * len(key) + 2 * (without_extension(cell) != cell) - rank, list(texts)
        # The table may have been made where the corpus lay in other folders.
        tails = (forms[1][start:] for start in range(1, len(forms[1])))
        return 0, next((list(self._whole[key]) for key in tails if key in self._whole), [])

    def named_in(self, table: Sheet, column: int) -> int:
        cells = {cells[column] for _, cells in table if column < len(cells)}
        return sum(bool(self.find(cell)[1]) for cell in cells if len(cell) < 1000)

    def folder(self, text: int) -> str:
        return self._names[text][0].rpartition("/")[0]


def _key(name: str) -> Key:
    name = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    parts = name.replace("\\", "/").split("/")
    # Spreadsheets turn 007 into 7.
    return tuple(p.lstrip("0") if p.isdecimal() else p for p in parts if p not in ("", ".", ".."))


def _from_header(sheet: Sheet, authors: Sequence[str], index: _Names) -> Sheet:
    """A sheet without the title and notes above its headings."""
    rows = [(at, cells) for at, (_, cells) in enumerate(sheet[:20]) if len(cells) > 1]
    known = {*authors, *_NAME_COLUMNS}
    scores = [(len(known.intersection(map(label_of, c))), sum(map(bool, c)), -at) for at, c in rows]
    first_text = next((at for at, cells in rows if any(index.find(c)[1] for c in cells)), 20)
    above = [score for score in scores if -score[2] < first_text or score[0] > 1] or scores[:1]
    return sheet[-max(above)[2] :] if above else []


def _likeliest_first(headings: Sequence[str]) -> Iterator[int]:
    labels = [label_of(heading) for heading in headings]
    yield from (labels.index(label) for label in _NAME_COLUMNS if label in labels)
    yield from (column for column, label in enumerate(labels) if label not in AUTHOR_COLUMNS)
    yield from range(len(labels))


def _differ(a: Mapping[str, str], b: Mapping[str, str], naming: str) -> bool:
    return {**a, naming: ""} != {**b, naming: ""}
