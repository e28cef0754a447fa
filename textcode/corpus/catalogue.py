"""The corpora that `@name` and `@name/part` stand for, bundled or downloaded once."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath

from textcode.corpus.entries import Entry, in_folder, in_zip, read_file
from textcode.errors import TextcodeError, nearest_names
from textcode.plugin.reader import Reader
from textcode.registry import find
from textcode.session import progress


@dataclass(frozen=True)
class Listing:
    """One corpus, as corpora/catalogue.toml describes it."""

    name: str
    title: str
    language: str
    source: str
    terms: str
    url: str | None = None
    sha256: str | None = None
    size: int | None = None
    author: str | None = None
    reader: str | None = None
    parts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    files: str = "*"

    @property
    def file(self) -> Path:
        """Where the corpus is kept, whether or not it is there yet."""
        if self.url is None:
            return bundled_folder() / self.name
        return download_folder() / (self.name + PurePosixPath(self.url).suffix)

    @property
    def address(self) -> str | None:
        mirror = os.environ.get("TEXTCODE_MIRROR", "").rstrip("/")
        return f"{mirror}/{self.file.name}" if mirror and self.url else self.url


def bundled_folder() -> Path:
    """`corpora/`, which is inside the package once installed and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "corpora" if (package / "corpora").is_dir() else package.parent / "corpora"


def download_folder() -> Path:
    """Apart from the cache, which is trimmed and cleared, since these may have been put by hand."""
    if chosen := os.environ.get("TEXTCODE_CORPORA"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("textcode", appauthor=False) / "corpora"


def catalogue() -> dict[str, Listing]:
    import tomllib

    listings = tomllib.loads((bundled_folder() / "catalogue.toml").read_text("utf-8"))
    return {name: Listing(name, **fields) for name, fields in listings.items()}


def catalogue_entries(given: str) -> list[Entry]:
    listings = catalogue()
    name, _, part = given[1:].lower().rstrip("/").partition("/")
    listing = listings.get(name)
    # A wrong part is caught before the download; a bundled corpus also offers its texts by name.
    if listing and (not part or part in listing.parts or not listing.url):
        patterns = listing.parts.get(part, (part, f"{part}_*")) if part else ("*",)
        if chosen := [each for each in _entries(listing) if _matches(each.name, patterns)]:
            return chosen
    names = [f"@{each}" for each in listings]
    names += [f"@{each.name}/{part}" for each in listings.values() for part in each.parts]
    raise TextcodeError(f"The catalogue has no {given}", nearest_names(given, names))


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)


def _entries(listing: Listing) -> list[Entry]:
    shown = f"@{listing.name}"
    if listing.url is None:
        entries = in_folder(listing.file)
        return [replace(entry, path=f"{shown}/{Path(entry.path).name}") for entry in entries]
    file = _fetch(listing)
    if listing.reader:
        return _cut(listing)
    if file.suffix == ".zip":
        return [each for each in in_zip(file, shown) if _matches(each.name, [listing.files])]
    read = partial(read_file, file, str(file))
    return [Entry(listing.name, shown, read, file, explicit=True, author=listing.author)]


def _cut(listing: Listing) -> list[Entry]:
    """The texts that the listing's reader finds in its one file."""
    reader = find((Reader,), listing.reader or "")()
    documents = reader.read(read_file(listing.file, str(listing.file)), f"@{listing.name}")
    return [
        Entry(
            str(document.name),
            f"@{listing.name}/{document.name}",
            partial(bytes, document.text.encode()),
            listing.file,
            author=document.labels.get("author"),
        )
        for document in sorted(documents, key=lambda document: str(document.name))
    ]


def _fetch(listing: Listing) -> Path:
    file = listing.file
    if file.is_file():
        if hashlib.sha256(read_file(file, str(file))).hexdigest() == listing.sha256:
            return file
        raise TextcodeError(
            f"{file} is not the file of @{listing.name}: its checksum differs",
            f"Remove it to have it downloaded again from {listing.address}",
        )
    from textcode.storage.download import download

    with progress(f"Downloading @{listing.name}", listing.size) as advance:
        download(listing.address or "", file, listing.sha256, advance)
    return file
