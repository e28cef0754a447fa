"""The things to read in a folder or a zip archive, without the system's litter."""

from __future__ import annotations

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NoReturn

from textcode.corpus.archives import LARGEST_TEXT, Archive, check_size
from textcode.errors import TextcodeError

_LITTER = re.compile(
    r"(?s)(?:\.|~\$).*|.*~|(?i:(?:eh)?thumbs\.db|desktop\.ini|__macosx|icon\r|\$recycle\.bin)"
    r"|(?:(?i:read[ _]?me|licen[cs]e)|COPYING|CONTENTS|CITATION)(?:\.\w{2,4})?"
)
# What follows the period in "Mr. Smith" or "paper.01" is part of the name.
_EXTENSION = re.compile(r"(?<=[^/])\.[A-Za-z][A-Za-z0-9]{0,7}$")


@dataclass(frozen=True)
class Entry:
    """Something to read: a file, a member of an archive, standard input, or a string in memory."""

    name: str  # of the text: the path below the folder given, without the extension
    path: str  # as messages and provenance show it
    read: Callable[[], bytes]  # can be pickled, and called again later
    file: Path | None = None
    # Given by name and not found in a folder, so it is read whatever its extension.
    explicit: bool = False
    # The folders between the one given and the file.
    folders: tuple[str, ...] = ()
    # The name of the folder or archive that was given.
    root: str | None = None
    # Given with a string in memory, or by the catalogue.
    author: str | None = None
    # A string in memory is plain text, whatever it looks like.
    plain: bool = False

    @cached_property
    def extension(self) -> str:
        return self.path[len(without_extension(self.path)) :].lower()


def without_extension(name: str) -> str:
    return _EXTENSION.sub("", name)


def in_folder(folder: Path) -> list[Entry]:
    return list(_children(folder, folder, {os.path.realpath(folder)}))


def below(path: Path, top: Path, seen: set[str]) -> Iterator[Entry]:
    """The entries at a path inside `top`. `seen` has the folders entered, against symlink loops."""
    if _LITTER.fullmatch(path.name):
        return
    if os.path.isdir(path):  # noqa: PTH112
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            yield from _children(path, top, seen)
    elif os.path.isfile(path):  # noqa: PTH113
        yield from in_file(path, top) if path.suffix.lower() != ".zip" else _inner_zip(path, top)
    elif not _is_loop(path):
        yield _refused(
            path, top, TextcodeError(f"{path} is a broken link or no file", "Remove it.")
        )


def in_file(path: Path, top: Path) -> list[Entry]:
    parts = path.parts[len(top.parts) :]
    file = path.absolute()
    return [_entry(parts, str(path), partial(read_file, file, str(path)), file)]


def in_zip(path: Path, shown: str, folders: tuple[str, ...] = ()) -> list[Entry]:
    """The files in an archive. A single folder around them all is the archive itself."""
    file = path.absolute()
    members = {member: tuple(filter(None, member.split("/"))) for member in _open(file).sizes}
    members = {m: tuple(p for p in parts if p not in (".", "..")) for m, parts in members.items()}
    kept = sorted((p, m) for m, p in members.items() if p and not any(map(_LITTER.fullmatch, p)))
    wrapped = len({parts[:1] for parts, _ in kept}) == 1 and len(kept[0][0]) > 1
    return [
        _entry(folders + parts[wrapped:], f"{shown}/{member}", partial(_unpack, file, member), file)
        for parts, member in kept
    ]


def read_file(path: Path, shown: str) -> bytes:
    try:
        status = path.stat()
        check_size(shown, status.st_size)
        regular = stat.S_ISREG(status.st_mode)
        with path.open("rb", buffering=0 if regular else -1) as file:
            data: bytes = file.read() if regular else file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise TextcodeError(f"Cannot read {shown}: {error.strerror}", "Check the path.") from error
    check_size(shown, len(data))
    return data


def _children(folder: Path, top: Path, seen: set[str]) -> Iterator[Entry]:
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError as error:
        fault = TextcodeError(f"Cannot open {folder}: {error.strerror}", "Check its permissions.")
        yield _refused(folder, folder.parent, fault)
        return
    # A page saved from a browser or from Word has its pictures and frames in a folder beside it.
    pages = [without_extension(c.name) for c in children if c.name.endswith((".htm", ".html"))]
    furniture = {page + end for page in pages for end in ("_files", "-Dateien", "_fichiers")}
    folders, absolute = folder.parts[len(top.parts) :], folder.absolute()
    for child in (child for child in children if child.name not in furniture):
        path = folder / child.name
        # The listing already tells the plain files, of which there may be tens of thousands.
        if child.is_file(follow_symlinks=False) and not child.name.lower().endswith(".zip"):
            if not _LITTER.fullmatch(child.name):
                file, shown = path if absolute is folder else absolute / child.name, str(path)
                yield _entry((*folders, child.name), shown, partial(read_file, file, shown), file)
        # A link to a folder that the walk reaches anyway must not lend that folder its name.
        elif not (child.is_symlink() and _is_reached(Path(os.path.realpath(path)), top)):
            yield from below(path, top, seen)


def _is_reached(target: Path, top: Path) -> bool:
    top = Path(os.path.realpath(top))
    if not os.path.isdir(target):  # noqa: PTH112
        return False
    if target.is_relative_to(top):
        return not any(map(_LITTER.fullmatch, target.relative_to(top).parts))
    return top.is_relative_to(target)


def _is_loop(path: Path) -> bool:
    return os.path.islink(os.path.realpath(path))  # noqa: PTH114


def _inner_zip(path: Path, top: Path) -> list[Entry]:
    try:
        return in_zip(path, str(path), path.with_suffix("").parts[len(top.parts) :])
    except TextcodeError as error:
        return [_refused(path, top, error)]


def _entry(parts: tuple[str, ...], path: str, read: Callable[[], bytes], file: Path) -> Entry:
    parts = tuple(map(_legible, parts))
    name = without_extension("/".join(parts))
    return Entry(name, _legible(path), read, file, folders=parts[:-1])


def _legible(name: str) -> str:
    """macOS decomposes accents, and a name on Linux need not be in UTF-8 at all."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _refused(path: Path, top: Path, error: TextcodeError) -> Entry:
    """An entry that fails when it is read, and so is named along with the other unreadable ones."""
    return _entry(path.parts[len(top.parts) :], str(path), partial(_raise, error), path.absolute())


def _raise(error: TextcodeError) -> NoReturn:
    raise error


def _unpack(file: Path, member: str) -> bytes:
    return _open(file).read(member)


def _open(file: Path) -> Archive:
    try:
        status = file.stat()
    except OSError as error:
        raise TextcodeError(f"Cannot read {file}: {error.strerror}", "Check the path.") from error
    return _archive(file, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _archive(file: Path, *version: int) -> Archive:
    """Kept open, or each member would cost a reading of the whole index."""
    return Archive(file, file.name)
