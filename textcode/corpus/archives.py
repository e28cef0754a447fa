"""Reads zip archives without ever unpacking more than one text may hold."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from textcode.corpus.member_names import member_names
from textcode.errors import TextcodeError

LARGEST_TEXT = 512 << 20
_ENCRYPTED = 0x1
# zipfile can bound the output of only these two methods.
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def check_size(name: str, size: int, unpacked: bool = False) -> None:
    if size > LARGEST_TEXT:
        raise TextcodeError(
            f"{name} {'unpacks to' if unpacked else 'has'} more than the limit of 512 MiB",
            "Cut it into smaller files.",
        )


class Archive:
    """A zip file, or a format built on one. `name` is what messages call it."""

    def __init__(self, source: bytes | Path, name: str) -> None:
        self.name = name
        with self._undamaged():
            self._zip = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
        files = [info for info in self._zip.infolist() if not info.is_dir()]
        names = member_names(files, partial(self._sample, files))
        self._members = dict(zip(names, files, strict=True))
        # The unpacked size of each file, by its path in the archive.
        self.sizes = {member: info.file_size for member, info in self._members.items()}

    def check_size(self, members: Iterable[str]) -> None:
        """Refuse members that together, as the parts of one text, are past the limit."""
        check_size(self.name, sum(self.sizes.get(each, 0) for each in members), unpacked=True)

    def read(self, member: str) -> bytes:
        info = self._members.get(member)
        if info is None:
            raise TextcodeError(f"{self.name} is damaged: it lacks {member}", "Get a new copy.")
        check_size(f"{member} in {self.name}", info.file_size, unpacked=True)
        if info.flag_bits & _ENCRYPTED:
            raise TextcodeError(f"{self.name} is locked by a password", "Unpack it first.")
        if info.compress_type not in _BOUNDED:
            raise TextcodeError(f"{self.name} uses an unusual compression", "Unpack it first.")
        with self._undamaged(), self._zip.open(info) as file:
            # Asking for a size stops a member that is larger than it claims.
            return file.read(info.file_size + 1)

    def _sample(self, files: Sequence[zipfile.ZipInfo]) -> Iterator[bytes]:
        """The starts of a few members."""
        for info in files[:: len(files) // 8 + 1]:
            if info.compress_type in _BOUNDED and not info.flag_bits & _ENCRYPTED:
                with suppress(*_FAULTS), self._zip.open(info) as file:
                    yield file.read(1 << 14)

    @contextmanager
    def _undamaged(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            raise TextcodeError(
                f"{self.name} is a damaged archive, or no archive at all ({error})",
                "Get a new copy, or save it again without a password.",
            ) from error
