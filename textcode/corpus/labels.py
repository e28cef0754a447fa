"""Gives texts their authors, from one source for the whole corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from textcode.corpus.finding import Entry
from textcode.corpus.text import Text

_NAMES_THAT_MUST_FIT = 0.8


def label_texts(
    texts: Sequence[Text], entries: Sequence[Entry], metadata: Path | None, by: str | None
) -> tuple[list[Text], str | None]:
    """The texts with authors, and where those came from. `entries[i]` gave `texts[i]`."""
    in_names = [_author_in(text.name) for text in texts]
    enough = sum(map(bool, in_names)) >= _NAMES_THAT_MUST_FIT * len(texts)
    sources: dict[str, Sequence[str | None]] = {
        "the keys given": [entry.author for entry in entries],
        "folder names": [entry.folders[-1] if entry.folders else None for entry in entries],
        "file names": in_names if enough else [],
        "the files' headers": [text.labels.get("author") for text in texts],
    }
    for source, authors in sources.items():
        if any(authors):
            pairs = zip(texts, authors, strict=True)
            return [replace(text, author=author) for text, author in pairs], source
    return list(texts), None


def _author_in(name: str) -> str | None:
    author, _, title = name.rpartition("/")[2].partition("_")
    return author if author and title else None
