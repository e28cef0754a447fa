"""Writes a file whole or not at all, and never over an input."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from textcode.errors import TextcodeError
from textcode.session import current


@contextmanager
def atomically(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once everything is written."""
    draft = path.with_name(f".{path.name[:81]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if durable and path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def check_output(path: Path) -> None:
    """Refuse a file that cannot be written, or that this run reads."""
    if not path.parent.is_dir():
        raise TextcodeError(f"Cannot write {path}: there is no folder {path.parent}", "Create it.")
    if path.exists() and not path.is_file():
        raise TextcodeError(f"Cannot write {path}: it is not a file", "Give a file name.")
    if path.exists() and any(each.exists() and path.samefile(each) for each in current().inputs):
        raise TextcodeError(f"{path} is an input and will not be overwritten", "Give another name.")


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that the user asked for."""
    check_output(path)
    try:
        with atomically(path.resolve()) as file:
            yield file
    except OSError as error:
        raise TextcodeError(
            f"Cannot write {path}: {error.strerror or error}",
            "Nothing was changed; free some space or choose another folder.",
        ) from error
