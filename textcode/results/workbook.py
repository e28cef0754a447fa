"""A result as an Excel workbook, which unlike CSV opens rightly in every language."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from textcode.errors import TextcodeError
from textcode.results.contents import Contents
from textcode.results.printable import printable

# Excel's limits.
_ROWS, _COLUMNS, _CHARACTERS, _TITLE = 1_048_576, 16_384, 32_767, 31


def workbook_bytes(result: Contents, table: str | None = None) -> bytes:
    """A sheet for each table, the main one first, and a last one with the answer and cautions."""
    names = [result.tables.choose(table, "table")] if table else list(result.tables)
    tables = {name: result.tables[name] for name in names}
    for name, each in tables.items():
        if len(each) >= _ROWS or len(each.columns) > _COLUMNS:
            raise TextcodeError(
                f"The table {name} has {len(each):,} rows and {len(each.columns):,} columns, "
                f"and a sheet holds at most {_ROWS - 1:,} and {_COLUMNS:,}",
                "Save it as .csv, or choose another with --table.",
            )
    book = Workbook(write_only=True)
    book.properties.creator = "textcode"
    for name, each in tables.items():
        _add_sheet(book, name, chain([list(each.columns)], each.rows()))
    about = [
        *{"name": "value", "answer": result.answer, **result.summary}.items(),
        *(("caution", each) for each in result.cautions),
        ("command", result.provenance.get("command")),
    ]
    _add_sheet(book, "summary", about)
    contents = io.BytesIO()
    book.save(contents)
    return contents.getvalue()


def _add_sheet(book: Any, name: str, rows: Iterable[Sequence[Any]]) -> None:
    sheet = book.create_sheet(re.sub(r"[][:*?/\\']", "_", name)[: _TITLE - 1])
    sheet.freeze_panes = "A2"
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, int | float | None):
        return value
    text = printable("; ".join(map(str, value)) if isinstance(value, list) else str(value))
    cell = WriteOnlyCell(sheet, text if len(text) <= _CHARACTERS else text[: _CHARACTERS - 1] + "…")
    cell.data_type = "s"  # Or one that starts with = would be a formula.
    return cell
