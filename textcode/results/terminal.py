"""A result in a terminal: the answer first, then what fits, then how to see the rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from textcode.results.contents import Contents
from textcode.results.labels import shorten
from textcode.results.printable import printable
from textcode.results.table import Table

MOST_ROWS = 1000
_GAP = 2


def renderables(
    result: Contents, console: Console, table: str | None = None, chart: str | None = None
) -> list[RenderableType]:
    """What to print, in order. `table` and `chart` replace the result's own choice."""
    asked = [result.tables.choose(table, "table")] if table else []
    asked += [f"chart:{result.charts.choose(chart, 'chart')}"] if chart else []
    shown = asked or result.show
    parts: list[RenderableType] = [Text(printable(result.answer), style="bold")]
    for name in shown:
        if name.startswith("chart:"):
            from textcode.results.terminal_charts import draw

            described = result.charts[name.removeprefix("chart:")]
            parts += ["", draw(described, console.width, console.options.ascii_only)]
        else:
            parts += _table(result.tables[name], name, console.width, whole=bool(table))
    if others := [name for name in result.tables if name not in shown and not asked]:
        parts += ["", _hint(f"More with --table {', '.join(others)}; or --format json or csv.")]
    if result.charts and not asked:
        names = f" [--chart {'|'.join(result.charts)}]" if len(result.charts) > 1 else ""
        parts.append(_hint(f"Pictures with --output FILE.png{names}, or FILE.html."))
    return parts


def _hint(message: str) -> Text:
    return Text(printable(message), style="dim")


def _table(table: Table, name: str, width: int, whole: bool) -> Iterator[RenderableType]:
    rows = list(table.rows(stop=MOST_ROWS if whole else table.limit))
    if not rows:
        if whole:
            yield ""
            yield _hint(f"The {name} table is empty.")
        return
    values = dict(zip(table.columns, zip(*rows, strict=True), strict=True))
    filled = [column for column in values if any(each is not None for each in values[column])]
    cells = {
        column: [printable(table.cell(column, value)) for value in values[column]]
        for column in filled
    }
    headings = {column: printable(table.heading(column)) for column in filled}
    needs = {column: max(map(cell_len, [headings[column], *cells[column]])) for column in filled}
    fits = sum(needs.values()) + _GAP * (len(needs) - 1) <= width
    columns = filled if whole and fits else [each for each in table.show or filled if each in cells]
    numeric = {column for column in columns if all(map(_is_number, values[column]))}
    context = table.context()
    if context:
        # A row is one line, and the context has the first claim on it.
        for column in set(columns) - numeric - set(context):
            cells[column] = [shorten(cell, width // 5) for cell in cells[column]]
            needs[column] = max(map(cell_len, [headings[column], *cells[column]]))
    widths = _shared_out({column: needs[column] for column in columns}, numeric, width)
    for column, step in zip(context, (-1, 1), strict=False):
        if column in widths:
            cells[column] = [_cut(cell[::step], widths[column])[::step] for cell in cells[column]]

    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column in columns:
        grid.add_column(
            Text(headings[column]),
            justify="right" if column in numeric or column in context[:1] else "left",
            width=widths[column],
            overflow="fold",
            style="bold" if column == table.keyword else "",
        )
    for row in zip(*(cells[column] for column in columns), strict=True):
        grid.add_row(*map(Text, row))
    yield ""
    if table.title:
        yield Text(printable(table.title))
    yield grid
    if len(rows) < len(table):
        how = "" if len(table) <= MOST_ROWS else " --format csv"
        yield _hint(f"{len(rows):,} of {len(table):,} rows; see all with --table {name}{how}.")


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width).rstrip()


def _is_number(value: Any) -> bool:
    return value is None or (isinstance(value, int | float) and not isinstance(value, bool))


def _shared_out(needs: dict[str, int], fixed: set[str], width: int) -> dict[str, int]:
    """Column widths that fit: the widest text columns wrap, and numbers never do."""
    room = width - _GAP * (len(needs) - 1) - sum(needs[column] for column in fixed)
    widths = dict(needs)
    flexible = sorted((column for column in needs if column not in fixed), key=needs.__getitem__)
    for done, column in enumerate(flexible):
        widths[column] = max(4, min(needs[column], room // (len(flexible) - done)))
        room -= widths[column]
    return widths
