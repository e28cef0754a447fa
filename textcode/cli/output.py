"""The options that say where a result goes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from textcode.plugin.options import Option, Options


@dataclass(frozen=True)
class Output(Options):
    format: Annotated[Literal["table", "json", "csv"], Option("What to print.")] = "table"
    table: Annotated[str | None, Option("Keep only this table.", metavar="NAME")] = None
    output: Annotated[
        tuple[Path, ...],
        Option("Also write a .json, .csv, .xlsx, .html, .png, .svg or .pdf; repeatable."),
    ] = ()
    chart: Annotated[str | None, Option("The chart to draw.", metavar="NAME")] = None
    no_caption: Annotated[bool, Option("Leave the title and caption off a figure.")] = False
    quiet: Annotated[bool, Option("Show no progress.")] = False
    debug: Annotated[bool, Option("Show a traceback on error.")] = False
