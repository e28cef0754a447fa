"""A result as one HTML page that needs nothing else, or as a piece of a notebook."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from textcode.errors import TextcodeError
from textcode.results.charts import Chart
from textcode.results.printable import printable
from textcode.results.result import Result
from textcode.results.table import Table

MOST_ROWS = 5000

Part = TypeVar("Part")


class ShownChart(NamedTuple):
    name: str
    title: str
    caption: str
    svg: Markup


class ShownTable(NamedTuple):
    name: str
    title: str
    # Each column's name, and whether it holds numbers.
    columns: list[tuple[str, bool]]
    # Each cell as people read it, and the number by which it sorts.
    rows: list[list[tuple[str, float | None]]]
    length: int


def render(result: Result) -> str:
    """The whole report."""
    left_out: list[str] = []
    charts = [_chart(*each) for each in _built(result.charts, result.charts, left_out)]
    tables = [_table(*each, MOST_ROWS) for each in _built(result.tables, result.tables, left_out)]
    script = files(__name__).joinpath("sorting.js").read_text("utf-8")
    page = _templates().get_template("page.html")
    return page.render(
        result=result,
        charts=charts,
        tables=tables,
        left_out=left_out,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def fragment(result: Result) -> str:
    """The answer, its cautions, the main chart and the tables that a terminal would show."""
    left_out: list[str] = []
    names = [name for name in result.show if name in result.tables]
    tables = [_table(*each, each[1].limit) for each in _built(result.tables, names, left_out)]
    charts = [_chart(*each) for each in _built(result.charts, list(result.charts)[:1], left_out)]
    piece = _templates().get_template("fragment.html")
    return piece.render(result=result, charts=charts, tables=tables, left_out=left_out)


def _built(
    parts: Mapping[str, Part], names: Iterable[str], left_out: list[str]
) -> Iterator[tuple[str, Part]]:
    """Each part that can be built. One refused, as too large, must not cost the user the rest."""
    for name in names:
        try:
            yield name, parts[name]
        except TextcodeError as error:
            left_out.append(f"Left out of this report: {name}. {error}")


def _chart(name: str, chart: Chart) -> ShownChart:
    from textcode.results import figures

    svg = figures.render(chart, "svg").decode()
    # Inside HTML the prologue and namespaces are needless, and the groups' ids would clash.
    root, _, body = svg[svg.index("<svg") :].partition(">")
    root = re.sub(r' xmlns(:\w+)?="[^"]*"', "", root)
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    return ShownChart(name, chart.title, chart.caption, Markup(f"{root}>{body}"))


def _table(name: str, table: Table, most: int) -> ShownTable:
    rows = [
        [
            (table.cell(column, value), value if type(value) in (int, float) else None)
            for column, value in zip(table.columns, row, strict=True)
        ]
        for row in table.rows(stop=most)
    ]
    numeric = [any(row[at][1] is not None for row in rows) for at in range(len(table.columns))]
    columns = list(zip(table.columns, numeric, strict=True))
    return ShownTable(name, table.title, columns, rows, len(table))


def _in_words(value: Any) -> str:
    """A value of the summary or the provenance, on one line."""
    if isinstance(value, Mapping) and {"kind", "name"} <= value.keys():  # a component
        options = _in_words(value.get("options", {}))
        return f"{value['name']} ({options})" if options else str(value["name"])
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {_in_words(each)}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "none" if value is None else str(value)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["in_words"] = _in_words
    return environment
