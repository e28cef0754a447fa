"""A result as one HTML page that needs nothing else, or as a piece of a notebook."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from textcode.errors import TextcodeError
from textcode.results.charts import Chart
from textcode.results.contents import Contents
from textcode.results.markup import shown_table, template
from textcode.results.report.running_text import shown_texts

HOLDS_TEXT = "The HTML report holds the text itself. Share it only where you may share the text."

Part = TypeVar("Part")


class ShownChart(NamedTuple):
    name: str
    title: str
    caption: str
    svg: Markup


def render(result: Contents) -> str:
    """The whole report. The tables that a terminal would show come before the charts."""
    left_out: list[str] = []
    charts = [_chart(result, *each) for each in _built(result.charts, result.charts, left_out)]
    tables = [
        shown_table(name, table, table.report_limit)
        for name, table in _built(result.tables, result.tables, left_out)
    ]
    texts = shown_texts(result.shaded())
    script = files(__name__).joinpath("tables.js").read_text("utf-8")
    page = template("page.html").render(
        result=result,
        texts=texts,
        charts=charts,
        main_tables=[t for name in result.show for t in tables if t.name == name and t.rows],
        tables=[table for table in tables if table.name not in result.show and table.rows],
        cautions=[each for each in result.cautions if each != HOLDS_TEXT] + left_out,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    if texts and HOLDS_TEXT not in result.cautions:
        result.cautions.append(HOLDS_TEXT)
    return page


def fragment(result: Contents) -> str:
    """The answer, its cautions, the main chart and the tables that a terminal would show."""
    left_out: list[str] = []
    names = [name for name in result.show if name in result.tables]
    tables = [shown_table(*each, each[1].limit) for each in _built(result.tables, names, left_out)]
    main = _built(result.charts, list(result.charts)[:1], left_out)
    charts = [_chart(result, *each) for each in main]
    piece = template("fragment.html")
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


def _chart(result: Contents, name: str, chart: Chart) -> ShownChart:
    from textcode.results import figures

    svg = figures.render(replace(chart, title="", caption=""), "svg", salt=name).decode()
    # Inside HTML the prologue and namespaces are needless, and the groups' ids would clash.
    root, _, body = svg[svg.index("<svg") :].partition(">")
    root = re.sub(r' xmlns(:\w+)?="[^"]*"', "", root)
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    return ShownChart(name, chart.title, result.caption(chart), Markup(f"{root}>{body}"))
