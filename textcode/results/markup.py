"""The HTML templates, and a table as they take it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from rich.cells import cell_len

from textcode.results.printable import printable

MOST_COLUMNS = 14
# A longer cell is prose, which wraps.
LONGEST_NAME, LONGEST_PHRASE = 36, 24
# A longer cell is folded until it is opened.
LONGEST_OPEN = 240
# In ems of a wide font: a character, one of a heading, a cell's padding, and the least for prose.
_CHARACTER, _BOLD, _PADDING, _PROSE = 0.61, 0.65, 0.9, 14


class Tabular(Protocol):
    """What is needed of a `Table`, which itself comes here to be displayed."""

    @property
    def columns(self) -> Mapping[str, Any]: ...
    @property
    def title(self) -> str: ...
    def __len__(self) -> int: ...
    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[Any, ...]]: ...
    def cell(self, column: str, value: Any) -> str: ...
    def heading(self, column: str) -> str: ...
    def context(self) -> tuple[str, ...]: ...


class ShownColumn(NamedTuple):
    heading: str
    kind: str  # number, name, prose; or before, keyword, after


class ShownTable(NamedTuple):
    name: str
    title: str
    columns: list[ShownColumn]
    # Each cell as people read it, and the number by which it sorts.
    rows: list[list[tuple[str, float | None]]]
    length: int
    more_columns: int
    # In ems. On a narrower page its rows are set as paragraphs.
    width: int


def shown_table(name: str, table: Tabular, most: int) -> ShownTable:
    """The first rows and columns, without the columns that are empty."""
    values = dict(zip(table.columns, zip(*table.rows(stop=most), strict=True), strict=False))
    filled = [column for column in values if any(each is not None for each in values[column])]
    context = dict(zip(table.context(), ("before", "after"), strict=False))
    columns: list[ShownColumn] = []
    cells, width = [], 0.0
    for column in filled[:MOST_COLUMNS]:
        numbers = [each if type(each) in (int, float) else None for each in values[column]]
        written = [table.cell(column, each) for each in values[column]]
        heading, longest = table.heading(column), max(map(cell_len, written))
        wraps = longest > (LONGEST_PHRASE if any(" " in each for each in written) else LONGEST_NAME)
        if numbers.count(None) == values[column].count(None):
            kind = "number"
        elif columns and columns[-1].kind == "before":
            kind = "keyword"
        else:
            kind = context.get(column, "prose" if wraps else "name")
        columns.append(ShownColumn(heading, kind))
        cells.append(list(zip(written, numbers, strict=True)))
        own = _PROSE if wraps else _CHARACTER * longest
        width += _PADDING + max([own, *(_BOLD * cell_len(word) for word in heading.split())])
    rows = [list(row) for row in zip(*cells, strict=True)]
    more = max(len(filled) - MOST_COLUMNS, 0)
    return ShownTable(name, table.title, columns, rows, len(table), more, round(width))


def template(name: str) -> Template:
    return _environment().get_template(name)


def _in_words(value: Any) -> str:
    """A value of the summary or the provenance, on one line."""
    if isinstance(value, Mapping) and {"kind", "name"} <= value.keys():  # a component
        options = _in_words(value.get("options", {}))
        return f"{value['name']} ({options})" if options else str(value["name"])
    if isinstance(value, Mapping):
        given = {key: each for key, each in value.items() if each not in (None, [], ())}
        return "; ".join(f"{key}: {_in_words(each)}" for key, each in given.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "none" if value is None else str(value)


def _as_label(key: str) -> str:
    return f"{key[:1].upper()}{key[1:]}".replace("_", " ")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("textcode.results", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"in_words": _in_words, "as_label": _as_label}
    environment.globals["LONGEST_OPEN"] = LONGEST_OPEN
    return environment
