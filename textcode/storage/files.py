"""Writes a file whole or not at all, and never over an input or what lies among the inputs."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from textcode.errors import TextcodeError
from textcode.session import current

_END = 4096
# How textcode signs its JSON, HTML, PDF and PNG, at one end of the file or the other.
_SIGNATURE = re.compile(
    rb'\A\{"summary": \{"answer": |<meta name="generator" content="textcode'
    rb"|/Creator \(textcode\)|tEXtSoftware\0textcode"
)
_TENTH_OF_A_SECOND, _TICK = 100_000_000, 100  # in nanoseconds; Windows counts in such ticks


class FileFormat(NamedTuple):
    """For a file whose name may end in anything, so that a slip could name any other file."""

    name: str
    # Matches the start of every file in this format.
    opening: bytes

    def fits(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as file:
            return re.match(self.opening, file.read(_END), re.DOTALL) is not None
        return False


@contextmanager
def atomically(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once everything is written."""
    draft = path.with_name(f".{path.name[:81]}.{os.urandom(6).hex()}.part")
    kept_mode = path.stat().st_mode if not private and path.exists() else None
    opener = partial(os.open, mode=0o600 if private or kept_mode else 0o666)
    try:
        with open(draft, "xb", opener=opener) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if kept_mode:
            draft.chmod(kept_mode)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def check_output(path: Path, replacing: FileFormat | None = None) -> None:
    """Refuse a file that cannot be written, or whose loss the user cannot have meant."""
    if not path.parent.is_dir():
        raise TextcodeError(f"Cannot write {path}: there is no folder {path.parent}", "Create it.")
    if not path.exists():
        return
    if not path.is_file():
        raise TextcodeError(f"Cannot write {path}: it is not a file", "Give a file name.")
    remedy = "Give another name, or delete the file first."
    if any(_same(path, each) for each in current().inputs):
        raise TextcodeError(f"{path} is an input and will not be overwritten", "Give another name.")
    if not path.stat().st_size:
        return
    if replacing:
        if not replacing.fits(path):
            problem = f"{path} is not {replacing.name}, and will not be overwritten"
            raise TextcodeError(problem, remedy)
    elif not _is_own(path) and _lies_among_inputs(path):
        raise TextcodeError(f"{path} lies among the inputs and will not be overwritten", remedy)


@contextmanager
def output_file(path: Path, replacing: FileFormat | None = None) -> Iterator[BinaryIO]:
    """Open a file that the user asked for. `replacing` is all that it may take the place of."""
    check_output(path, replacing)
    try:
        with atomically(path.resolve()) as file:
            yield file
    except OSError as error:
        raise TextcodeError(
            f"Cannot write {path}: {error.strerror or error}",
            "Nothing was changed; free some space or choose another folder.",
        ) from error
    with suppress(OSError):
        status = path.stat()
        os.utime(path, ns=(status.st_atime_ns, _sealed(path, status.st_mtime_ns)))


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


def _lies_among_inputs(path: Path) -> bool:
    places = {path.resolve(), *path.resolve().parents, *path.parent.resolve().parents}
    places.add(path.parent.resolve())
    siblings = f"*{path.suffix.lower()}"
    return any(
        _same(each.parent, path.parent)
        if each.name == siblings
        else any(_same(each, place) for place in (places if each.is_dir() else [path]))
        for each in current().surroundings
    )


def _is_own(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        status = path.stat()
        ends = file.read(_END)
        file.seek(max(_END, status.st_size - _END))
        signed = _SIGNATURE.search(ends + file.read())
        return bool(signed) or status.st_mtime_ns == _sealed(path, status.st_mtime_ns)
    return False


def _sealed(path: Path, time: int) -> int:
    """The latest moment up to `time` whose last digits are a checksum of the file.

    A table has no room for a signature, and users add to the tables that textcode wrote. As the
    file's time, this tells one that is untouched, without a record of it being kept anywhere.
    """
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return time - (time - checksum * _TICK) % _TENTH_OF_A_SECOND
