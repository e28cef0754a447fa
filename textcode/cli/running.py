"""Runs one command: the result goes to stdout and files, all else to stderr."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, redirect_stdout
from itertools import chain
from typing import Any, NoReturn, TextIO

import typer

from textcode.api import run_analysis
from textcode.cli import encoding, interrupts
from textcode.cli.output import Output
from textcode.cli.progress import TerminalReporter
from textcode.errors import TextcodeError
from textcode.plugin import Analysis, Result
from textcode.registry import described
from textcode.results.data_formats import csv_chunks, json_chunks
from textcode.results.printable import printable
from textcode.results.saving import check_destination

# What a shell reports for any tool whose reader has gone away: 128 + SIGPIPE.
CLOSED_PIPE = 141


def run_command(analysis: type[Analysis], given: Mapping[str, Any], shown: dict[str, Any]) -> None:
    stdout = sys.stdout
    try:
        output = Output(**shown)
        for path in output.output:
            check_destination(path)
        with (
            redirect_stdout(sys.stderr),  # A plugin's stray print must not spoil JSON or CSV.
            nullcontext() if output.quiet else TerminalReporter() as reporter,
        ):
            result = run_analysis(analysis, given, reporter, output.table, output.output)
            with result.resumed():
                write = _prepared(result, output, stdout)
            for path in output.output:
                result.save(
                    path, table=output.table, chart=output.chart, caption=not output.no_caption
                )
        try:
            _deliver(write)
        finally:
            warn([*result.cautions, *encoding.cautions])
    except typer.Exit:
        raise
    except Exception as error:
        if shown.get("debug") or interrupts.received:
            raise
        if isinstance(error, TextcodeError):
            fail(error)
        fail(TextcodeError(f"Unexpected {described(error)}", "Run with --debug to see where."))


def fail(error: TextcodeError) -> NoReturn:
    print(f"Error: {printable(str(error))}", file=sys.stderr)
    raise typer.Exit(error.exit_status) from error


def warn(cautions: Iterable[str]) -> None:
    for message in cautions:
        print(f"Caution: {printable(message)}", file=sys.stderr)


def _prepared(result: Result, output: Output, stdout: TextIO) -> Callable[[], None]:
    """Build what stdout gets while progress still shows, and return the step that writes it."""
    if output.format != "table":
        chunks = (json_chunks if output.format == "json" else csv_chunks)(result, output.table)
        first = next(chunks)
        return lambda: stdout.buffer.writelines(map(str.encode, chain([first], chunks)))
    from rich.console import Console, Group

    from textcode.results.terminal import renderables

    console = Console(file=stdout, highlight=False, markup=False, emoji=False)
    console.on_broken_pipe = _closed_pipe  # type: ignore[method-assign]
    parts = renderables(result, console, output.table, None if output.output else output.chart)
    return lambda: console.print(Group(*parts))


def _deliver(write: Callable[[], None]) -> None:
    try:
        write()
        sys.stdout.flush()
    except BrokenPipeError:
        _closed_pipe()
    except OSError as error:
        _abandon_stdout()
        raise TextcodeError(f"Cannot write the result: {error.strerror}") from error


def _closed_pipe() -> NoReturn:
    _abandon_stdout()
    raise typer.Exit(CLOSED_PIPE)


def _abandon_stdout() -> None:
    """Python would try to flush it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
