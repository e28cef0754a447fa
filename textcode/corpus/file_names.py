"""The author, title and year that a file's name gives, read beside the names of the others."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textcode.corpus.books import without_part
from textcode.corpus.name_words import GIVEN_NAMES, TITLE_WORDS, bare, is_kind_of_text

SHARE_THAT_MUST_FIT = 0.8
DASH = r"\s+[-–—]+\s+|\s*[–—]\s*"
_UNDERSCORED = re.compile(
    r"(?![\d .-]+_|[Tt]he_)(?P<author>[^_]+)_(?P<title>.+?)(?:_(?P<year>[12]\d{3}))?"
)
_PUNCTUATED = (
    rf"(?:\d+\W+)?(?P<author>.+?)(?:{DASH})(?P<title>.+)",
    rf"(?P<title>.+)(?:{DASH}| by )(?P<author>.+)",
    r"(?P<title>.+?) ?[(（\[](?P<author>[^()]+)[)）\]]",
    r"(?P<author>.+?) ?[《『「](?P<title>.+)[》』」]",
    r"(?P<author>[^-]+)-(?P<title>.*[^\W\d_]{2}.*)",
)


@dataclass(frozen=True)
class FileName:
    author: str
    title: str
    year: str | None = None
    # The first word of the name, and the first two, either of which may be the author.
    prefix: str | None = None
    full_name: str | None = None


def underscored(stems: Sequence[str]) -> list[FileName | None]:
    """Names such as `Austen_Emma_1815`, if most are so. The author is the first word, for now."""
    found = (_UNDERSCORED.fullmatch(stem) for stem in stems)
    names = [
        FileName(**each.groupdict(), prefix=each["author"])
        if each and not re.search(r"\s[-–—]\s", each["author"])
        else None
        for each in found
    ]
    return names if mostly(names) else [None] * len(stems)


def punctuated(stems: Sequence[str]) -> tuple[list[FileName | None], bool]:
    """Names such as `Austen, Jane - Emma`, either way round, and whether they look personal."""
    wholes = [without_part(stem) for stem in stems]
    readings = []
    for form in _PUNCTUATED:
        names = [_in_form(form, whole) for whole in wholes]
        if mostly(names):
            works = Counter(name.author for name in set(names) if name)
            # One value after every title is as likely to be a website's name.
            several = len(works) > 1 or (form == _PUNCTUATED[0] and works.total() > 1)
            recurring = several and 2 * len(works) <= works.total() + 1
            personal = 2 * sum(map(_looks_personal, works)) > len(works)
            readings.append(((recurring, personal), names))
    ranked = sorted(readings, key=lambda reading: reading[0], reverse=True)
    if ranked and any(ranked[0][0]):
        rank, names = ranked[0]
        # `Jane Eyre - Charlotte Bronte` alone does not say which is which.
        if all(_authors(other) == _authors(names) for tie, other in ranked[:2] if tie == rank):
            return names, rank[1]
    return [None] * len(stems), False


def look_punctuated(stems: Sequence[str]) -> bool:
    """Whether a reader would expect an author on one side of a dash."""
    return len(stems) > 1 and mostly(
        [all(_in_form(form, without_part(stem)) for form in _PUNCTUATED[:2]) for stem in stems]
    )


def mostly(values: Sequence[object]) -> bool:
    return sum(map(bool, values)) >= SHARE_THAT_MUST_FIT * len(values)


def _authors(names: Iterable[FileName | None]) -> list[str | None]:
    return [name.author if name else None for name in names]


def _in_form(form: str, stem: str) -> FileName | None:
    found = re.fullmatch(form, stem)
    author = found["author"].strip() if found else ""
    if not found or not author[:1].isalpha() or any(map(str.isdigit, author)):
        return None
    words = author.split()
    slug = form == _PUNCTUATED[-1] and author.islower()  # as `royal-book` is
    if slug or len(words) > 6 or is_kind_of_text(words[0]):
        return None
    year = re.search(r"(?<!\d)[12]\d{3}(?!\d)", found["title"])
    prefix = author if _looks_personal(author) else None
    return FileName(author, found["title"], year[0] if year else None, prefix)


def _looks_personal(author: str) -> bool:
    words = author.split()
    inverted = re.fullmatch(r"[^,]+, ?[^,]+", author) and bare(words[-1]) not in TITLE_WORDS - {"a"}
    initial = re.search(r"(?<!\w)\w\.", author)
    return bool(inverted or initial or (1 < len(words) < 5 and bare(words[0]) in GIVEN_NAMES))
