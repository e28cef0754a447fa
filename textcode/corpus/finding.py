"""Turns what a user gives (paths, globs, `@names`, strings) into the entries to read."""

from __future__ import annotations

import glob
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from textcode.errors import TextcodeError, UsageError

LARGEST_TEXT = 512 << 20
_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")


@dataclass(frozen=True)
class Entry:
    """Something to read: a file, standard input, or a string in memory."""

    name: str  # of the text: the path below the folder given, without the extension
    path: str  # as messages and provenance show it
    read: Callable[[], bytes]  # can be pickled, and called again later
    file: Path | None = None
    # Given by name and not found in a folder, so it is read whatever its extension.
    explicit: bool = False
    # The folders between the one given and the file.
    folders: tuple[str, ...] = ()
    # Given with a string in memory.
    author: str | None = None


def find_entries(given: Any) -> list[Entry]:
    """The entries of a path, a list of paths, or a mapping of names or authors to strings."""
    if isinstance(given, Mapping):
        return list(_strings(given))
    several = not isinstance(given, str | os.PathLike) and hasattr(given, "__iter__")
    entries: dict[Any, Entry] = {}
    for path in given if several else [given]:
        if not isinstance(path, str | os.PathLike):
            raise UsageError(f"{path!r} is not a path", "Give paths, or a dict of strings.")
        for entry in _at(os.fspath(path)):
            entries.setdefault(entry.file or entry.path, entry)
    return _named_apart(list(entries.values()))


def _strings(given: Mapping[Any, Any]) -> Iterator[Entry]:
    for key, value in given.items():
        if isinstance(value, str):
            named, author = {str(key): value}, None
        elif isinstance(value, Mapping | list | tuple):
            pairs = value.items() if isinstance(value, Mapping) else enumerate(value, 1)
            named, author = {f"{key}/{name}": text for name, text in pairs}, str(key)
        else:
            named, author = {str(key): value}, None
        for name, text in named.items():
            if not isinstance(text, str):
                raise UsageError(
                    f"{name} is a {type(text).__name__}", "Give each text as a string."
                )
            # The byte-order mark settles the encoding for whichever reader gets the bytes.
            data = text.encode("utf-8-sig", "replace")
            yield Entry(name, f"{name}.txt", partial(bytes, data), explicit=True, author=author)


def _at(given: str) -> list[Entry]:
    if given == "-":
        data = sys.stdin.buffer.read(LARGEST_TEXT + 1)
        _check_size("Standard input", len(data))
        return [Entry("stdin", "stdin", partial(bytes, data), explicit=True)]
    if "\n" in given or len(given) > 4096:
        raise UsageError("A text was given in place of a path", 'Give it as {"name": text}.')
    path = Path(given).expanduser()
    if given.startswith("@") and not os.path.exists(path):  # noqa: PTH110
        from textcode.corpus.catalogue import catalogue_entries

        return catalogue_entries(given)
    if given and os.path.isdir(path):  # noqa: PTH112
        if entries := in_folder(path):
            return entries
        raise TextcodeError(f"The folder {given} has no files", "Give a folder of texts.")
    if given and os.path.exists(path):  # noqa: PTH110
        if not path.is_file():  # A pipe can be read only once.
            return [Entry(path.stem, given, partial(bytes, _read_file(path)), explicit=True)]
        return [replace(_file(path, path.parent), explicit=True)]
    if matches := sorted(glob.glob(str(path), recursive=True)) if given else []:  # noqa: PTH207
        top = Path(os.path.commonpath([Path(match).parent for match in matches]))
        files = [file for match in map(Path, matches) for file in _walk(match, set())]
        return [_file(file, top) for file in files]
    raise TextcodeError(f"There is no file or folder {given!r}", "Check the path.")


def in_folder(folder: Path) -> list[Entry]:
    seen = {folder.resolve()}
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        raise TextcodeError(f"Cannot open {folder}: {error.strerror}", "Check it.") from error
    return [_file(file, folder) for child in children for file in _walk(child, seen)]


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    if path.name.startswith((".", "~$")) or path.name.lower() in _LITTER:
        return
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in seen:
        seen.add(real)
        for child in sorted(path.iterdir()):
            yield from _walk(child, seen)


def _file(file: Path, top: Path) -> Entry:
    below = PurePosixPath(*file.parts[len(top.parts) :])
    absolute = file.absolute()
    return Entry(
        str(below.with_suffix("")),
        str(file),
        partial(_read_file, absolute),
        absolute,
        folders=below.parts[:-1],
    )


def _read_file(path: Path) -> bytes:
    try:
        _check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise TextcodeError(f"Cannot read {path.name}: {error.strerror}", "Check it.") from error


def _check_size(name: str, size: int) -> None:
    if size > LARGEST_TEXT:
        raise TextcodeError(f"{name} is over the limit of 512 MiB", "Cut it into smaller files.")


def _named_apart(entries: list[Entry]) -> list[Entry]:
    """Where two texts would share a name, each goes by its path."""
    uses = Counter(entry.name for entry in entries)
    return [each if uses[each.name] == 1 else replace(each, name=each.path) for each in entries]
