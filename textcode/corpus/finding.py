"""Turns what a user gives (paths, globs, `@names`, strings) into the entries to read."""

from __future__ import annotations

import glob
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from textcode.corpus.archives import LARGEST_TEXT, check_size
from textcode.corpus.entries import (
    Entry,
    below,
    in_file,
    in_folder,
    in_zip,
    read_file,
    without_extension,
)
from textcode.errors import TextcodeError, UsageError


def find_entries(given: Any) -> list[Entry]:
    """The entries of a path, a list of paths, or a mapping of names or authors to strings."""
    if isinstance(given, Mapping):
        return list(_strings(given))
    entries: dict[Any, Entry] = {}
    for path in _paths(given):
        if not isinstance(path, str | os.PathLike):
            raise UsageError(f"{path!r} is not a path", "Give paths, or a dict of strings.")
        for entry in _at(os.fspath(path)):
            entries.setdefault((entry.file, os.path.abspath(entry.path)), entry)  # noqa: PTH100
    return _named_apart(list(entries.values()))


def surroundings(given: Any, entries: Sequence[Entry]) -> frozenset[Path]:
    """All that lies among the inputs, in the form that `Session.surroundings` has."""
    named = [] if isinstance(given, Mapping) else map(os.path.expanduser, _paths(given))
    folders = {Path(each).absolute() for each in filter(os.path.isdir, named)}
    files = {entry.file for entry in entries if entry.file}
    # `--output novels/*.html` takes the first novel for the output, and reads the others.
    loose = {entry.file for entry in entries if entry.file and not entry.root}
    alike = {file.with_name(f"*{file.suffix.lower()}") for file in loose}
    return frozenset(files | alike | folders)


def _paths(given: Any) -> list[Any]:
    several = not isinstance(given, str | os.PathLike) and hasattr(given, "__iter__")
    return list(given) if several else [given]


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
            read = partial(bytes, data)
            yield Entry(name, f"{name}.txt", read, explicit=True, author=author, plain=True)


def _at(given: str) -> list[Entry]:
    if given == "-":
        if sys.stdin is None:
            raise TextcodeError("Standard input is closed", "Pipe a text in, or give a path.")
        data = sys.stdin.buffer.read(LARGEST_TEXT + 1)
        check_size("Standard input", len(data))
        return [Entry("stdin", "stdin", partial(bytes, data), explicit=True)]
    if "\n" in given or len(given) > 4096:
        raise UsageError("A text was given in place of a path", 'Give it as {"name": text}.')
    path = Path(given).expanduser()
    if given.startswith("@") and not os.path.exists(path):  # noqa: PTH110
        from textcode.corpus.catalogue import catalogue_entries

        return catalogue_entries(given)
    if given and os.path.isdir(path):  # noqa: PTH112
        if entries := in_folder(path):
            root = Path(os.path.abspath(path)).name  # noqa: PTH100
            return [replace(entry, root=root) for entry in entries]
        raise TextcodeError(f"The folder {given} has no files", "Give a folder of texts.")
    if given and os.path.exists(path):  # noqa: PTH110
        if not path.is_file():  # A pipe can be read only once.
            return [Entry(path.stem, given, partial(bytes, read_file(path, given)), explicit=True)]
        if path.suffix.lower() != ".zip":
            return [replace(entry, explicit=True) for entry in in_file(path, path.parent)]
        if entries := in_zip(path, str(path)):
            return [replace(entry, root=path.stem) for entry in entries]
        raise TextcodeError(f"The archive {given} has no files", "Give an archive of texts.")
    if matches := sorted(glob.glob(str(path), recursive=True)) if given else []:  # noqa: PTH207
        top = Path(os.path.commonpath([Path(match).parent for match in matches]))
        seen: set[str] = set()
        if entries := [entry for match in matches for entry in below(Path(match), top, seen)]:
            return entries
    raise TextcodeError(f"There is no file or folder {given!r}", "Check the path.")


def _named_apart(entries: list[Entry]) -> list[Entry]:
    """Where texts would share a name, each goes by as much of its path as tells it apart."""
    namesakes = defaultdict(list)
    for index, entry in enumerate(entries):
        namesakes[entry.name].append(index)
    for group in (group for group in namesakes.values() if len(group) > 1):
        # By their parts, since paths on two drives have no common folder.
        paths = [Path(entries[index].path).absolute().parts for index in group]
        levels = zip(*(path[:-1] for path in paths), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        tails = [Path(*path[shared:]).as_posix() for path in paths]
        choices = (
            [entries[index].name + entries[index].extension for index in group],
            [without_extension(tail) for tail in tails],
            tails,
        )
        apart = (c for c in choices if len(set(c) - namesakes.keys()) == len(group))
        whole = [entries[index].path for index in group]
        for index, name in zip(group, next(apart, whole), strict=True):
            entries[index] = replace(entries[index], name=name)
    return entries
