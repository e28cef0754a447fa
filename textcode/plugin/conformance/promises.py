"""The ways in which every kind is put to the test."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from textcode.errors import TextcodeError
from textcode.session import current, using
from textcode.storage.keys import digest
from textcode.storage.state import State, put_together, take_apart

Value = TypeVar("Value")


def require(kept: object, promise: str) -> None:
    if not kept:
        raise AssertionError(promise)


def repeatable(what: str, work: Callable[[], Value], key: Callable[[Value], Any] = digest) -> Value:
    """What `work` gives, which must be the same on one thread as on two."""
    values = []
    for jobs in (1, 2):
        with using(replace(current(), jobs=jobs)):
            values.append(work())
    require(
        key(values[0]) == key(values[1]),
        f"{what} must be the same on every run and for any --jobs; take randomness from seed()",
    )
    return values[0]


@contextmanager
def answered_or_refused(what: str) -> Iterator[None]:
    """Hard input may be refused, but only with a TextcodeError."""
    try:
        yield
    except TextcodeError:
        pass
    except AssertionError:
        raise
    except Exception as error:
        raise AssertionError(
            f"{what} must give an answer or a TextcodeError, and gave {error!r}"
        ) from error


def stored(state: State) -> State:
    """A state as it comes back from the cache or a model file."""
    try:
        outline, arrays = take_apart(state)
    except TypeError as error:
        raise AssertionError(f"its state cannot be saved: {error}") from error
    copy: State = put_together(outline, lambda number: arrays[number].copy())
    return copy


def state_key(state: State) -> str:
    return digest(stored(state))
