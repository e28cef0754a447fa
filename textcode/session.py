"""The settings of the run in progress, and its way of speaking to whoever started it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any


class Reporter:
    """Hears of progress. This one is silent; the command line has one that draws bars."""

    @contextmanager
    def task(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        yield lambda steps: None

    def notice(self, message: str) -> None:
        """Say something that is worth knowing now and is no part of the result."""


def available_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass(frozen=True)
class Session:
    seed: int = 0
    jobs: int = field(default_factory=available_cores)
    use_cache: bool = True
    client: Any = None
    table: str | None = None
    # The options that the user gave.
    given: frozenset[str] = frozenset()
    # By option, the components that stood in for a default one, as the record must say.
    substitutes: dict[str, Any] = field(default_factory=dict)
    reporter: Reporter = field(default_factory=Reporter)
    cautions: list[str] = field(default_factory=list)
    # The files read so far, which no output may replace.
    inputs: set[Path] = field(default_factory=set)
    # Files, folders and `folder/*.extension`s among them, where only textcode's own files may be.
    surroundings: set[Path] = field(default_factory=set)
    abandoned: threading.Event = field(default_factory=threading.Event)


_current: ContextVar[Session] = ContextVar("session")


def current() -> Session:
    return _current.get(None) or Session()


@contextmanager
def using(session: Session) -> Iterator[Session]:
    token = _current.set(session)
    try:
        yield session
    finally:
        _current.reset(token)


@contextmanager
def collecting_cautions() -> Iterator[list[str]]:
    """Keep the cautions raised inside the block apart from the run's own."""
    with using(replace(current(), cautions=[])) as session:
        yield session.cautions


def seed() -> int:
    """The run's `--seed`, from which all randomness must come."""
    return current().seed


def asked_table() -> str | None:
    """The table named with `--table`, so that one too large can be refused before any work."""
    return current().table


def caution(*messages: str) -> None:
    """Add to the result something that its reader should know before trusting it."""
    cautions = current().cautions
    cautions.extend(message for message in dict.fromkeys(messages) if message not in cautions)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Show progress if the block is slow. Call the yielded function after each step."""
    session = current()
    with session.reporter.task(label, total) as report:

        def advance(steps: int = 1) -> None:
            # Ctrl-C reaches only the main thread; this is where the others learn of it.
            if session.abandoned.is_set():
                raise KeyboardInterrupt
            report(steps)

        yield advance
