"""Finds the files that are parts of one book, which no evaluation may put on both sides."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from textcode.corpus.name_words import bare, is_kind_of_text
from textcode.errors import listed
from textcode.session import caution

_CHAPTER = (
    "ch|chp|chpt|chap|chapt|chapter|chapitre|kap|kapitel|kapittel|kapitola|cap|cap[ií]tulo|caput"
    "|cap[ií]tol|capitolo|capitolul|hoofdstuk|rozdz|rozdzia[lł]|poglavlje|fejezet|luku|b[oö]l[uü]m"
    "|glava|глава|гл|розділ|κεφ|κεφ[αά]λαιο|פרק|فصل|act|acte|akt|acto|atto|sc[eè]ne|szene|canto"
)
# These also number separate works, as in `Austen_book1`, so they count only after a title.
_VOLUME = (
    "part|pt|partie|parte|teil|deel|del|cz[eę][sś][cć]|часть|μ[εέ]ρος|vol|volume|volumen|tome|tomo"
    "|tom|том|band|bd|book|bk|livre|buch|libro|liber|lib|книга|section|sec|segment|chunk|page"
)
_NUMBER = (
    r"[\s_.-]*\d+[a-z]?|[\s_.-]+(?:[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif)ty)"
)
_HAN_NUMBER = "[0-9零〇○一二三四五六七八九十百千]+"
_PART = (
    rf"(?i)(?:(?<![^\W_])|(?-i:(?<=[a-z0-9])(?=[A-Z])))"
    rf"(?:(?:(?P<chapter>{_CHAPTER})|{_VOLUME})(?:{_NUMBER})(?![^\W_])"
    rf"|(?P<after>\d+[\s_.]*(?:kapitel|kapitola|fejezet|luku|b[oö]l[uü]m|глава)(?![^\W_])))"
    rf"|(?P<han>第{_HAN_NUMBER}[回章节節话話折出齣]|제?\d+장)|第{_HAN_NUMBER}[卷巻部册冊]"
    rf"|[卷巻]{_HAN_NUMBER}|[\s_(（-][上中下][卷巻册冊]?[)）]?$"
)
_UNTITLED = "the chapters"
_SEPARATORS = " _.,-–—([/"
# Fewer files than this, numbered from 1 under one title, are as likely to be a series.
_FEWEST_NUMBERED = 3


class _Part(NamedTuple):
    book: str
    # Set if nothing but a number says that the file is a part.
    bare_number: int | None = None


def without_part(stem: str) -> str:
    """A file's name up to any chapter or volume: `Austen_Emma` for `Austen_Emma_ch01`."""
    found = re.search(_PART, stem)
    return stem[: found.start()].rstrip(_SEPARATORS) if found else stem


def find_books(names: Sequence[str], authors: Sequence[str | None]) -> list[str | None]:
    """For each file's name, with its folders, the book of which it is one of several parts."""
    parts = list(map(_part, names, authors))
    # A bare `ch01` among `ca01` and `cb01` is a code of some other kind.
    if 2 * sum(map(bool, parts)) <= len(parts):
        parts = [None if part and part.book == _UNTITLED else part for part in parts]
    groups: dict[tuple[str | None, str, bool], list[int]] = defaultdict(list)
    for index, part in enumerate(parts):
        if part:
            groups[authors[index], bare(part.book), part.bare_number is None].append(index)
    users = Counter(title.rpartition("/")[2] for _, title, _ in groups)
    books: list[str | None] = [None] * len(names)
    guessed = []
    for (author, title, certain), members in groups.items():
        own = [part for index in members if (part := parts[index])]
        if not certain:
            # A title that several authors use, as in `known01`, is no title.
            numbers = sorted(part.bare_number or 0 for part in own)
            unique = author and users[title.rpartition("/")[2]] == 1
            if not (unique and len(own) >= _FEWEST_NUMBERED and _count_up(numbers)):
                continue
            guessed.append(own[0].book)
        for index in members if len(members) > 1 else ():
            books[index] = own[0].book
    if guessed:
        caution(
            f"The numbered files of {listed(guessed, 3)} are taken for parts of one book. "
            "If they are separate works, give each its own `book` in --metadata."
        )
    return books


def _count_up(numbers: list[int]) -> bool:
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _part(name: str, author: str | None) -> _Part | None:
    own = set(re.findall(r"[^\W_]+", bare(author or "")))
    start = 0
    while found := re.compile(_PART).search(name, start):
        before, start = name[: found.start()].rstrip(_SEPARATORS), found.end()
        title = set(re.findall(r"[^\W_]+", bare(before.rpartition("/")[2]))) - own
        if title or found["chapter"] or found["after"] or found["han"]:
            return _Part(before or author or _UNTITLED)
    # `Emma_01`, or `Emma/01` with or without the chapter's title.
    if found := re.fullmatch(r"(.*\D)[\s_.-]*(?<!\d)(\d{1,3})|(.+)/(\d{1,3})[\s_.-]+[^/]*", name):
        before = (found[1] or found[3]).rstrip(_SEPARATORS)
        words = [w for w in re.findall(r"[^\W_]+", before.rpartition("/")[2]) if bare(w) not in own]
        titled = words and words[0][0].isalpha() and not words[0].islower()
        if titled and not any(map(is_kind_of_text, words)):
            return _Part(before, int(found[2] or found[4]))
    return None
