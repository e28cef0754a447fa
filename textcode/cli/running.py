"""Runs one command: the result goes to stdout and files, all else to stderr."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from itertools import chain
from typing import Any

import typer

from textcode.api import run_analysis
from textcode.cli.output import Output
from textcode.cli.progress import TerminalReporter
from textcode.errors import TextcodeError
from textcode.plugin import Analysis, Result
from textcode.results.data_formats import csv_chunks, json_chunks
from textcode.results.printable import printable
from textcode.results.saving import check_destination


def run_command(analysis: type[Analysis], given: Mapping[str, Any], shown: dict[str, Any]) -> None:
    try:
        output = Output(**shown)
        for path in output.output:
            check_destination(path)
        with nullcontext() if output.quiet else TerminalReporter() as reporter:
            result = run_analysis(analysis, given, reporter, output.table)
            write = _prepared(result, output)
            for path in output.output:
                result.save(path, table=output.table, chart=output.chart)
    except Exception as error:
        if shown.get("debug"):
            raise
        known = isinstance(error, TextcodeError)
        fault = f"Unexpected {type(error).__name__}: {error}. Run with --debug to see where."
        print(f"Error: {printable(str(error) if known else fault)}", file=sys.stderr)
        raise typer.Exit(getattr(error, "exit_status", 1)) from error
    write()
    sys.stdout.flush()
    for message in result.cautions:
        print(f"Caution: {printable(message)}", file=sys.stderr)


def _prepared(result: Result, output: Output) -> Callable[[], None]:
    """Build what stdout gets while progress still shows, and return the step that writes it."""
    if output.format == "table":
        from rich.console import Console, Group

        from textcode.results.terminal import renderables

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        console = Console(highlight=False, markup=False, emoji=False)
        parts = renderables(result, console, output.table, None if output.output else output.chart)
        return lambda: console.print(Group(*parts))
    chunks = (json_chunks if output.format == "json" else csv_chunks)(result, output.table)
    first = next(chunks)
    return lambda: sys.stdout.buffer.writelines(map(str.encode, chain([first], chunks)))
