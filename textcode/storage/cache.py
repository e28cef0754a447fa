"""The cache of scanned texts, profiles and trained models.

An entry is one file, written atomically and named by its key: a CRC-32, the header's length,
a JSON header, then the arrays. Any fault in reading or writing one only costs the time to rebuild.
"""

from __future__ import annotations

import json
import os
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from textcode.errors import UsageError
from textcode.session import caution, collecting_cautions, current
from textcode.storage.files import atomically
from textcode.storage.keys import digest
from textcode.storage.state import State, put_together, take_apart

DEFAULT_LIMIT_MIB = 2048
_PREFIX = struct.Struct("<IQ")
_ALIGNMENT = 64
# Only these are ever deleted, since TEXTCODE_CACHE may name a folder that holds other files.
_ENTRY = re.compile(r"\.?[a-z]{1,10}-[0-9a-f]{64}\.entry(\.[0-9a-f]{12}\.part)?")
_written_since_trim: dict[Path, int] = {}


def cache_folder() -> Path:
    return _folder(os.environ.get("TEXTCODE_CACHE", ""))


@cache
def _folder(chosen: str) -> Path:
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("textcode", appauthor=False)


def cache_limit() -> int:
    """The most that the entries may take, in bytes."""
    chosen = os.environ.get("TEXTCODE_CACHE_MIB") or str(DEFAULT_LIMIT_MIB)
    if not chosen.isdecimal():
        raise UsageError(f"TEXTCODE_CACHE_MIB cannot be {chosen!r}", "Give a whole number of MiB.")
    return int(chosen) << 20


def cached(key: tuple[Any, ...], build: Callable[[], State], *, seeded: bool = True) -> State:
    """`build()`, or what it gave when last run for this key, along with its cautions.

    The key starts with a word that says what is stored, then has all that the state depends on:
    components, corpora, models, arrays and plain values. The seed is added unless not `seeded`.
    """
    session = current()
    if not session.use_cache:
        return build()
    label = "".join(re.findall("[a-z]", key[0].lower()))[:10] or "other"
    path = cache_folder() / f"{label}-{digest(key, session.seed if seeded else None)}.entry"
    entry = _read(path)
    if entry is None:
        with collecting_cautions() as cautions:
            entry = {"state": build(), "cautions": cautions}
        with suppress(OSError):
            _write(path, entry)
    caution(*entry["cautions"])
    state: State = entry["state"]
    return state


def _read(path: Path) -> State | None:
    try:
        with path.open("rb") as file:
            checksum, header_size = _PREFIX.unpack(file.read(_PREFIX.size))
            body = np.empty(os.fstat(file.fileno()).st_size - _PREFIX.size, np.uint8)
            file.readinto(body.data)
        if zlib.crc32(body.data, zlib.crc32(path.name.encode())) != checksum:
            return None
        layout, _, outline = body[:header_size].tobytes().partition(b"\n")
        arrays, start = [], header_size
        for dtype, shape, size in json.loads(layout):
            start += -start % _ALIGNMENT
            arrays.append(body[start : start + size].view(dtype).reshape(shape))
            start += size
        entry: State = put_together(outline, arrays.__getitem__)
    except (OSError, ValueError, TypeError, IndexError, struct.error):
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used entries go first.
    return entry


def _write(path: Path, entry: State) -> None:
    outline, arrays = take_apart(entry)
    layout = [(array.dtype.str, array.shape, array.nbytes) for array in arrays]
    header = json.dumps(layout).encode() + b"\n" + outline
    chunks: list[bytes | memoryview] = [header]
    size = len(header)
    for array in arrays:
        chunks += [bytes(-size % _ALIGNMENT), array.reshape(-1).view(np.uint8).data]
        size += -size % _ALIGNMENT + array.nbytes
    limit = cache_limit()
    if size > limit // 2:
        return
    checksum = zlib.crc32(path.name.encode())
    for chunk in chunks:
        checksum = zlib.crc32(chunk, checksum)
    # Entries hold the words of users' texts in order, and the folder may be one that others share.
    if not path.parent.is_dir():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with atomically(path, private=True, durable=False) as file:
        file.write(_PREFIX.pack(checksum, len(header)))
        file.writelines(chunks)
    # Listing the folder is slow, so it is done at a run's first write and then now and again.
    written = _written_since_trim.get(path.parent, limit) + size
    _written_since_trim[path.parent] = 0 if written > limit // 8 else written
    if written > limit // 8:
        trim_cache(limit - limit // 8)


def cache_entries() -> list[tuple[Path, os.stat_result]]:
    """Every entry and abandoned draft, least recently used first."""
    found = []
    with suppress(OSError), os.scandir(cache_folder()) as listing:
        for entry in listing:
            if _ENTRY.fullmatch(entry.name):
                with suppress(OSError):
                    found.append((Path(entry.path), entry.stat()))
    return sorted(found, key=lambda entry: entry[1].st_mtime_ns)


def trim_cache(size: int) -> None:
    """Delete the least recently used entries until the rest take at most `size` bytes."""
    entries = cache_entries()
    total = sum(status.st_size for _, status in entries)
    for path, status in entries:
        with suppress(OSError):
            if total > size or not size:
                total -= status.st_size
                path.unlink()
            elif status.st_mode & 0o077 and os.name == "posix":  # as 0.1.0 left it
                path.chmod(0o600)
