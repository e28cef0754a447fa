"""The cells of CSV, JSON Lines and XLSX files, as rows of strings."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from textcode.plugin import Archive, Sheet, TextcodeError, caution
from textcode_plugins.readers.decoding import without_codes

_EXCEL_CELL = 32_767
_WIDEST = 1000


def delimited(text: str, name: str) -> Sheet:
    csv.field_size_limit(2**31 - 1)
    delimiter = max(",;\t|", key=lambda each: _regularity(text[:1_000_000], each))
    try:
        return list(_rows(text, name, delimiter, csv.QUOTE_MINIMAL))
    except TextcodeError:
        if delimiter != "\t":
            raise
        # Many programs write tab-separated text with its quotation marks just as they are.
        return list(_rows(text, name, delimiter, csv.QUOTE_NONE))


def _rows(text: str, name: str, delimiter: str, quoting: Any) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(
        io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for row in rows:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = rows.line_num + 1
    except csv.Error:
        raise TextcodeError(
            f"{name} has an unmatched quotation mark in the row at line {line}.",
            "Put the cell in quotation marks, and double those inside it.",
        ) from None


def _regularity(text: str, delimiter: str) -> tuple[bool, int, int]:
    """How well a delimiter fits. csv.Sniffer is misled by the punctuation of prose."""
    widths: list[int] = []
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        widths += map(len, islice(filter(any, rows), 50))
    width, count = max(Counter(widths).items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width > 1 and 2 * count >= len(widths[1:]), count, width


def json_records(text: str, name: str) -> Sheet:
    """The objects of a JSON array, or of a file with one on each line."""
    if text.lstrip().startswith("["):
        records = [(1, record) for record in _parsed(text) or [None]]
    else:
        lines = enumerate(text.split("\n"), 1)
        records = [(line, _parsed(source)) for line, source in lines if source.strip()]
    for line, record in records:
        if not isinstance(record, dict):
            raise TextcodeError(
                f"Line {line} of {name} is not a JSON object, nor a whole array of them.",
                "Put one object on each line.",
            )
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > _WIDEST:
        raise TextcodeError(f"{name} has over {_WIDEST:,} keys.", "Keep only those that you need.")
    return [(0, keys), *((line, [_shown(each.get(key)) for key in keys]) for line, each in records)]


def _parsed(source: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(source, strict=False)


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
                rows = ([*map(_shown, row[:_WIDEST])] for row in sheet.values)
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
        value = ", ".join(map(str, value))
    text = "" if value is None else str(value).removesuffix(" 00:00:00")
    # Excel spells a carriage return out, and JSON can hold half of a surrogate pair.
    text = re.sub(r"(?:\r|_x000D_)\n?", "\n", text) if "\r" in text or "_x0" in text else text
    return without_codes(text).encode(errors="replace").decode().strip()
