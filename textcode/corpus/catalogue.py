"""The corpora that `@name` stands for."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from textcode.corpus.finding import Entry, in_folder
from textcode.errors import TextcodeError, nearest_names


def bundled_folder() -> Path:
    """`corpora/`, which is inside the package once installed and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "corpora" if (package / "corpora").is_dir() else package.parent / "corpora"


def catalogue_entries(given: str) -> list[Entry]:
    names = [f"@{each.name}" for each in sorted(bundled_folder().iterdir()) if each.is_dir()]
    if given not in names:
        raise TextcodeError(f"The catalogue has no {given}", nearest_names(given, names))
    entries = in_folder(bundled_folder() / given[1:])
    return [replace(entry, path=f"{given}/{Path(entry.path).name}") for entry in entries]
