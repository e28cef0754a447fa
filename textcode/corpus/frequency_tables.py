"""Tells a frequency table from other files, and reads it whichever way round it is."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from textcode.corpus.columns import AUTHOR_COLUMNS, Sheet, distinct_names, label_of
from textcode.corpus.entries import Entry, without_extension
from textcode.corpus.metadata import ReadsTables
from textcode.corpus.scanning import Array, scan_text
from textcode.corpus.tabulated import NOMINAL_WORDS, FromTable
from textcode.corpus.text import Text
from textcode.errors import TextcodeError
from textcode.plugin.reader import Reader
from textcode.session import caution

_EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", "")
# Among more files than this none is looked at, since that reads each a second time.
_MOST_FILES = 20
_FEWEST_FEATURES = 5
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s?%?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
# Features that fall this closely with their place are in the order of some count.
_ORDERED = 0.9


class _Grid(NamedTuple):
    columns: list[str]
    rows: list[str]
    values: Array
    # Columns of words beside the numbers, by their labels.
    labels: dict[str, list[str]]

    def transposed(self) -> _Grid:
        return _Grid(self.rows, self.columns, self.values.T, self.labels)


def frequency_rows(
    entries: Sequence[Entry], readers: Sequence[Reader]
) -> tuple[list[Text], list[Entry]] | None:
    """If the entries are frequency tables: their texts, and an entry named for each."""
    reader = next((each for each in readers if isinstance(each, ReadsTables)), None)
    if reader is None or getattr(reader, "text_column", None) or len(entries) > _MOST_FILES:
        return None
    found = [_texts_in(entry, reader) for entry in entries]
    if not any(found):
        return None
    if not all(found):
        table, other = (entries[list(map(bool, found)).index(each)] for each in (True, False))
        raise TextcodeError(
            f"{table.path} is a frequency table, and {other.path} is not",
            "Give one of them apart from the other, as with --against.",
        )
    pairs = [(text, entry) for texts, entry in zip(found, entries, strict=True) for text in texts]
    return [text for text, _ in pairs], [replace(entry, name=text.name) for text, entry in pairs]


def _texts_in(entry: Entry, reader: ReadsTables) -> list[Text]:
    if entry.plain or not entry.explicit or entry.extension not in _EXTENSIONS:
        return []
    try:
        data = entry.read()
        is_numeric = entry.extension == ".xlsx" or _ends_in_numbers(data)
        sheets = reader.sheets(data, entry.path) if is_numeric else []
    except TextcodeError:  # The file's own reader will say what is wrong with it.
        return []
    grid = _grid(next(filter(None, sheets), []), entry.path)
    if grid:
        grid = _without_totals(_without_totals(grid).transposed()).transposed()
    if grid and not grid.labels and _rows_are_features(grid):
        grid = grid.transposed()
    if not grid or len(grid.columns) < _FEWEST_FEATURES:
        return []
    origin, scan = _origin(grid, entry.path, hashlib.sha256(data).hexdigest()), scan_text("", False)
    names = distinct_names(
        [without_extension(name) or str(row) for row, name in enumerate(grid.rows, 1)]
    )
    labels = [{key: cells[row] for key, cells in grid.labels.items()} for row in range(len(names))]
    return [
        Text(name, name, None, own, origin, row, scan, False, 0, 0)
        for row, (name, own) in enumerate(zip(names, labels, strict=True))
    ]


def _ends_in_numbers(data: bytes) -> bool:
    tail = re.split(b"[\r\n]", data, maxsplit=1)[-1][-2000:].replace(b"\0", b"")
    return 4 * sum(map(tail.count, b"0123456789")) > len(re.sub(rb"[\s,;\"]", b"", tail))


def _grid(sheet: Sheet, path: str) -> _Grid | None:
    """The sheet as numbers under headings and beside names, if that is what it holds."""
    if not sheet:
        return None
    filled = [len(cells) - cells.count("") for _, cells in sheet]
    # A title above the table, or a note below it, has a cell or two.
    usual = np.median(filled)
    rows = [row for row, count in zip(sheet, filled, strict=True) if 2 * count > usual]
    if len(rows) < 2:
        return None
    header, body = rows[0][1], [cells for _, cells in rows[1:]]
    width = Counter(map(len, body)).most_common(1)[0][0]
    # R leaves out the heading of the names.
    header = ["", *header] if len(header) == width - 1 else header
    padded = [[*cells, *[""] * (len(header) - len(cells))] for cells in (header, *body)]
    columns = [column for column in zip(*padded, strict=False) if any(column)]
    worded = [not any(map(_NUMBER.fullmatch, column[1:])) for column in columns]
    if len(columns) > 2 and not columns[0][0] and worded[1] and not worded[0]:
        del columns[0], worded[0]  # pandas numbers the rows.
    if all(re.fullmatch(r"\d*[.,]\d+|0", cell) for cell in columns[0][1:]):  # There are no names.
        columns, worded = [("", *map(str, range(1, len(rows)))), *columns], [True, *worded]
    numeric = [at for at in range(1, len(columns)) if not worded[at]]
    cells = [cell for at in numeric for cell in columns[at][1:] if cell]
    odd = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
    others = [columns[at] for at in range(1, len(columns)) if worded[at] and any(columns[at][1:])]
    if (
        len(cells) < _FEWEST_FEATURES
        or len(odd) > max(1, len(cells) // 10)
        or _FEWEST_FEATURES * len(others) > len(numeric)
        or any(_is_prose(column[1:]) for column in (columns[0], *others))
    ):
        return None
    for line, own in rows[1:]:
        if len(own) < width or any(own[len(header) :]):
            raise TextcodeError(
                f"The row at line {line} of {path} has {len(own):,} cells, and most have {width:,}",
                "Give every text a figure for every feature.",
            )
    is_decimal = not all(_THOUSANDS.fullmatch(cell) for cell in cells if "," in cell)
    # Where zeros are written out, an empty cell is a figure that is missing.
    blank = "" if {"0", "0.0", "0,0"} & set(cells) else "0"
    values = np.empty((len(body), len(numeric)))
    for place, at in enumerate(numeric):
        for row, cell in enumerate(columns[at][1:]):
            if (value := _number(cell or blank, is_decimal)) is None:
                raise TextcodeError(
                    f"Line {rows[row + 1][0]} of {path} has {cell[:30]!r} under {columns[at][0]}, "
                    "where a frequency belongs",
                    "Give a number that is not negative.",
                )
            values[row, place] = value
    labels = {label_of(column[0]): list(column[1:]) for column in others}
    if authors := next(filter(None, map(labels.get, AUTHOR_COLUMNS)), None):
        labels["author"] = authors
    names = [_unguarded(columns[at][0]) for at in numeric]
    return _Grid(names, list(map(_unguarded, columns[0][1:])), values, labels)


def _without_totals(grid: _Grid) -> _Grid:
    """A spreadsheet's last row is often the sum or the mean of the others."""
    others, last = grid.values[:-1], grid.values[-1]
    summed = others.sum(axis=0)
    if len(others) > 1 and any(np.allclose(last, summed / n, 1e-3, 0.01) for n in (1, len(others))):
        return grid._replace(rows=grid.rows[:-1], values=others)
    return grid


def _number(cell: str, decimal_comma: bool) -> float | None:
    try:
        value = float(cell.rstrip("% \xa0").replace(",", "." if decimal_comma else ""))
    except ValueError:
        return None
    return value if 0 <= value < np.inf else None


def _unguarded(name: str) -> str:
    """A name without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=[-=+@])", "", name)


def _is_prose(cells: Sequence[str]) -> bool:
    """Unlike names and n-grams, which are short or mostly capitalized."""
    words = [word for cell in cells for word in cell.split() if len(word) > 1]
    is_wordy = len(words) > 6 * len(cells) and 5 * sum(map(str.islower, words)) > 3 * len(words)
    return is_wordy or max(map(len, cells)) > 200


def _rows_are_features(grid: _Grid) -> bool:
    if _are_counts(grid.values):  # Texts may then differ in size as much as words do.
        rows, columns = (np.mean(list(map(_could_be_word, n))) for n in (grid.rows, grid.columns))
        if abs(rows - columns) > 0.3:
            return bool(rows > columns)
    # Texts' frequencies add up to much the same, and features' do not.
    rows, columns = (np.std(sums) / (np.mean(sums) or 1) for sums in map(grid.values.sum, (1, 0)))
    return bool(rows > columns)


def _could_be_word(name: str) -> bool:
    return name == name.lower() and not re.search(r"\d|\w_\w{3}|\.\w", name)


def _are_counts(values: Array) -> bool:
    return bool((values == values.round()).all())


def _origin(grid: _Grid, path: str, sha256: str) -> FromTable:
    counts, lengths = grid.values * (NOMINAL_WORDS / 100), np.full(len(grid.rows), NOMINAL_WORDS)
    if _are_counts(grid.values):
        counts, lengths = grid.values, grid.values.sum(axis=1).astype(np.int64)
        caution(f"{path} has whole numbers, so each is taken as a share of its text's total there.")
    order = np.argsort(-(counts / np.maximum(lengths, 1)[:, None]).sum(axis=0), kind="stable")
    places = np.arange(len(order))
    if np.corrcoef(order, places)[0, 1] > _ORDERED:
        order = places
    features = distinct_names(grid.columns)
    return FromTable(path, sha256, sha256, [features[n] for n in order], counts[:, order], lengths)
