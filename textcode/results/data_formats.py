"""A result as JSON or CSV, in chunks, so that a large table is never held twice."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from textcode.results.contents import Contents
from textcode.results.printable import printable
from textcode.results.table import Table, plain_data

_ROWS_AT_ONCE = 10_000
_UNESCAPED_CONTROLS = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def json_chunks(result: Contents, table: str | None = None) -> Iterator[str]:
    names = [result.tables.choose(table, "table")] if table else list(result.tables)
    # Built before anything is written, so that a refusal leaves no half of a document.
    tables = {name: result.tables[name] for name in names}
    yield f'{{"summary": {_json(plain_data({"answer": result.answer, **result.summary}))},\n'
    yield '"tables": {'
    for number, (name, each) in enumerate(tables.items()):
        yield f"{', ' if number else ''}\n{_json(name)}: ["
        rows, separator = iter(each), ""
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            yield separator + _json(batch)[1:-1]
            separator = ", "
        yield "]"
    yield f'}},\n"cautions": {_json(result.cautions)},\n'
    yield f'"provenance": {_json(plain_data(result.provenance))}}}\n'


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=str)
    return _UNESCAPED_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def csv_chunks(result: Contents, table: str | None = None) -> Iterator[str]:
    if result.tables or table:
        chosen = result.tables[result.tables.choose(table, "table")]
    else:
        chosen = Table({"name": list(result.summary), "value": list(result.summary.values())})
    batch, rows = [tuple(chosen.columns)], chosen.rows()
    while batch:
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows(map(_cell, row) for row in batch)
        yield buffer.getvalue()
        batch = list(islice(rows, _ROWS_AT_ONCE))


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A spreadsheet would run a cell that starts like this.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
