"""Writes a result to a file, in the format that the extension names."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from textcode.errors import UsageError
from textcode.results.contents import Contents
from textcode.results.data_formats import csv_chunks, json_chunks
from textcode.storage.files import check_output, output_file

EXTENSIONS = ("json", "csv", "xlsx", "html", "png", "svg", "pdf")


def check_destination(path: Path) -> str:
    """The format to write to `path`. Call it before the work, to fail early."""
    extension = path.suffix.lower().lstrip(".")
    if extension not in EXTENSIONS:
        raise UsageError(
            f"Cannot tell what to write to {path}", f"End the name in .{', .'.join(EXTENSIONS)}."
        )
    check_output(path)
    return extension


def save(result: Contents, path: Path, table: str | None, chart: str | None, caption: bool) -> None:
    extension = check_destination(path)
    chunks: Iterable[bytes]
    if extension in ("json", "csv"):
        chunks = map(
            str.encode, (json_chunks if extension == "json" else csv_chunks)(result, table)
        )
    elif extension == "xlsx":
        from textcode.results.workbook import workbook_bytes

        chunks = [workbook_bytes(result, table)]
    elif extension == "html":
        from textcode.results import report

        chunks = [report.render(result).encode()]
    else:
        from textcode.results import figures

        described = result.charts[result.charts.choose(chart, "chart")]
        words = (described.title, result.caption(described)) if caption else ("", "")
        described = replace(described, title=words[0], caption=words[1])
        chunks = [figures.render(described, extension)]
        warning = figures.font_caution(described, extension)
        if warning and warning not in result.cautions:
            result.cautions.append(warning)
    with output_file(path) as file:
        file.writelines(chunks)
