"""The cells of CSV, JSON Lines and XLSX files, as rows of strings."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from textcode.plugin import Archive, Sheet, TextcodeError, caution
from textcode_plugins.readers.decoding import without_codes

_EXCEL_CELL = 32_767
_WIDEST = 1000
_SAMPLE_LINES = 200


def delimited(text: str, name: str) -> Sheet:
    csv.field_size_limit(2**31 - 1)
    lines = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    delimiter = max(",;\t|", key=lambda each: _regularity(lines, each))
    if re.match(r'"[^"\n]*" "[^"\n]*"(?: "|\n)', text):  # as R writes a table
        delimiter = " "
    if delimiter != "\t":
        return list(_rows(text, name, delimiter, csv.QUOTE_MINIMAL))
    # Many programs write tab-separated text with its quotation marks just as they are. Taken for
    # CSV's, these would fail, or join rows that are each complete.
    with suppress(TextcodeError):
        rows = list(_rows(text, name, delimiter, csv.QUOTE_MINIMAL))
        if not any("\t" in cell and "\n" in cell for _, row in rows for cell in row):
            return rows
        if len({line.count("\t") for line in text.split("\n")[rows[0][0] - 1 :] if line}) > 1:
            return rows
    return list(_rows(text, name, delimiter, csv.QUOTE_NONE))


def _rows(text: str, name: str, delimiter: str, quoting: Any) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(
        io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for row in rows:
            if any(cells := list(map(_trimmed, row))):
                yield line, cells
            line = rows.line_num + 1
    except csv.Error:
        raise TextcodeError(
            f"{name} has an unmatched quotation mark in the row at line {line}.",
            "Put the cell in quotation marks, and double those inside it.",
        ) from None


def _trimmed(cell: str) -> str:
    """stylo spaces out the characters of an n-gram, and the first or last may be a space."""
    trimmed = cell.strip()
    return cell if trimmed and trimmed != cell and re.fullmatch(".(?: .)+", cell) else trimmed


def _regularity(lines: list[str], delimiter: str) -> tuple[bool, int, int]:
    """How many lines lie in rows of one width. csv.Sniffer is misled by punctuation in prose."""
    widths: list[int] = []
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = 0
    for row in rows:
        # The sample may end inside a long cell, before the row has its full width.
        cut = rows.line_num == _SAMPLE_LINES > done + 1 and widths
        width = max(len(row), widths[-1]) if cut else len(row)
        widths += [width] * sum(map(bool, lines[done : rows.line_num])) * any(row)
        done = rows.line_num
    width, count = max(Counter(widths).items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width > 1 and 2 * count >= len(widths[1:]), count, width


def json_records(text: str, name: str) -> Sheet:
    """The objects of a JSON array, or of a file with one on each line."""
    if text.lstrip().startswith("["):
        records = [(1, record) for record in _parsed(text, name, 1) or [None]]
    else:
        lines = enumerate(text.split("\n"), 1)
        records = [(line, _parsed(source, name, line)) for line, source in lines if source.strip()]
    for line, record in records:
        if not isinstance(record, dict):
            raise TextcodeError(
                f"Line {line} of {name} is not a JSON object, nor a whole array of them.",
                "Put one object on each line.",
            )
    records = [(line, _flat(record)) for line, record in records]
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > _WIDEST:
        raise TextcodeError(f"{name} has over {_WIDEST:,} keys.", "Keep only those that you need.")
    return [(0, keys), *((line, [_shown(each.get(key)) for key in keys]) for line, each in records)]


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """`{"user": {"name": …}}` has the column `user.name`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        inner = isinstance(value, dict)
        flat |= {f"{key}.{each}": value[each] for each in value} if inner else {key: value}
    return flat


def _parsed(source: str, name: str, line: int) -> Any:
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        raise TextcodeError(
            f"Line {line + error.lineno - 1} of {name} is not JSON, from "
            f"{source[error.pos : error.pos + 12].strip() or 'its end'!r}.",
            "Give an array of objects, or one on each line, without comments or final commas.",
        ) from None
    except (ValueError, RecursionError):
        return None


def workbook(data: bytes, name: str) -> list[Sheet]:
    """The visible sheets of an Excel file."""
    from openpyxl import load_workbook

    archive = Archive(data, name)
    archive.check_size(archive.sizes)
    for member in archive.sizes:
        archive.read(member)  # openpyxl would trust the sizes that the members claim.
    sheets = []
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                sheet.reset_dimensions()
                rows = ([*map(_shown, row)] for row in sheet.values)
                sheets.append([(line, row) for line, row in enumerate(rows, 1) if any(row)])
    except Exception as error:  # openpyxl has no error of its own for a malformed file.
        raise TextcodeError(f"{name} is a damaged workbook.", "Save it again.") from error
    if any(len(cell) == _EXCEL_CELL for sheet in sheets for _, row in sheet for cell in row):
        caution(f"Excel has cut texts in {name} to {_EXCEL_CELL:,} characters; use CSV for those.")
    return sheets


def _shown(value: Any) -> str:
    """A cell as its spreadsheet shows it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list):
        items = list(map(str, value))  # Names or keywords, or else a text's paragraphs.
        value = (", " if all(len(item.split()) < 5 for item in items) else "\n\n").join(items)
    text = "" if value is None else str(value).removesuffix(" 00:00:00")
    # Excel spells a carriage return out, and JSON can hold half of a surrogate pair.
    text = re.sub(r"(?:\r|_x000D_)\n?", "\n", text) if "\r" in text or "_x0" in text else text
    return without_codes(text).encode(errors="replace").decode().strip()
