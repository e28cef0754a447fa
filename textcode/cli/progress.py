"""Progress bars on stderr, for work that has taken more than a second."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from textcode.session import Reporter

PATIENCE_SECONDS = 1.0


@dataclass(eq=False)
class _Task:
    label: str
    total: int | None
    done: int = 0


class TerminalReporter(Reporter):
    """Tasks only count. A timer starts drawing them, so quick runs never import the bars."""

    def __init__(self) -> None:
        self._tasks: list[_Task] = []
        self._noticed: set[str] = set()
        self._live: Any = None
        self._timer = threading.Timer(PATIENCE_SECONDS, self._start)

    def __enter__(self) -> TerminalReporter:
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._live:
            self._live.stop()

    @contextmanager
    def task(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        task = _Task(label, total)

        def advance(steps: int) -> None:
            task.done += steps

        self._tasks.append(task)
        try:
            yield advance
        finally:
            self._tasks.remove(task)

    def notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            print(message, file=sys.stderr)

    def _start(self) -> None:
        from rich.console import Console
        from rich.live import Live

        console = Console(stderr=True)
        self._live = Live(
            console=console, get_renderable=self._bars, transient=True, redirect_stdout=False
        )
        self._live.start()

    def _bars(self) -> Any:
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        grid = Table.grid(padding=(0, 1))
        for task in self._tasks[:3] or [_Task("Working", None)]:
            share = f"{task.done / task.total:.0%}" if task.total else ""
            grid.add_row(Text(task.label), ProgressBar(task.total, task.done, width=30), share)
        return grid
