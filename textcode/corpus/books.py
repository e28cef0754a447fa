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
    r"[\s_.-]*\d{1,3}[a-z]?|[\s_.-]+(?:[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif)ty)"
)
_HAN_NUMBER = "[0-9零〇○一二三四五六七八九十百千]+"
_PART = (
    rf"(?i)(?:(?<![^\W_])|(?-i:(?<=[a-z0-9])(?=[A-Z])))"
    rf"(?:(?:(?P<chapter>{_CHAPTER})|{_VOLUME})(?:{_NUMBER})(?![^\W_])"
    rf"|[ctv]\d\d?(?![^\W_])|(?P<after>\d+[\s_.]*(?:kapitel|kapitola|fejezet|luku|b[oö]l[uü]m|глава)(?![^\W_])))"
    rf"|(?P<han>第{_HAN_NUMBER}[回章节節话話折出齣]|제?\d+장)|第{_HAN_NUMBER}[卷巻部册冊]"
    rf"|[卷巻]{_HAN_NUMBER}|[\s_(（-][上中下][卷巻册冊]?[)）]?$"
)
_UNTITLED = "the chapters"
_SEPARATORS = " _.,-–—([/"
_MATTER = rf"(?i)[\s\d_.-]+(?:prolog|epilog|pr[eé]fa|intro|conclu|append|(?:{_CHAPTER})[\s_])"
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
# Fewer files than this, numbered from 1 under one title, are as likely to be separate works.
_FEWEST_NUMBERED = 3


class _Part(NamedTuple):
    book: str
    # Set if nothing but a number says that the file is a part.
    bare_number: int | None = None
    # The words of the title, without the author's name.
    title: tuple[str, ...] = ()


def without_part(stem: str) -> str:
    """A file's name up to any chapter or volume: `Austen_Emma` for `Austen_Emma_ch01`."""
    found = re.search(_PART, stem)
    return stem[: found.start()].rstrip(_SEPARATORS) if found else stem


def find_books(names: Sequence[str], authors: Sequence[str | None]) -> list[str | None]:
    """For each file's name, with its folders, the book of which it is one of several parts."""
    parts = list(map(_part, _titles_first(names), authors))
    # A bare `ch01` among `ca01` and `cb01` is a code of some other kind.
    if 2 * sum(part.bare_number is None for part in parts if part) <= len(parts):
        parts = [None if part and part.book == _UNTITLED else part for part in parts]
    groups: dict[tuple[str | None, str, bool], dict[int, _Part]] = defaultdict(dict)
    for index, part in enumerate(parts):
        if part:
            groups[authors[index], bare(part.book), part.bare_number is None][index] = part
    certain = [group for (_, _, is_certain), group in groups.items() if is_certain]
    numbered = [(key[0], group) for key, group in groups.items() if not key[2]]
    guessed = _likely_books(numbered, len(names))
    books: list[str | None] = [None] * len(names)
    for group in (group for group in (*certain, *guessed) if len(group) > 1):
        book = _first(group).book
        for index in group:
            books[index] = book
    found = set(zip(books, authors, strict=True))
    for index, name in enumerate(names if any(books) else ()):  # `Emma_epilogue`
        end = None if books[index] else re.search(_MATTER, name)
        if end and (name[: end.start()], authors[index]) in found:
            books[index] = name[: end.start()]
    if guessed:
        caution(
            f"The numbered files of {listed([_first(group).book for group in guessed], 3)} are "
            "taken for parts of one book. If not, give each its own `book` in --metadata."
        )
    return books


def _first(group: dict[int, _Part]) -> _Part:
    return next(iter(group.values()))


def _titles_first(names: Sequence[str]) -> list[str]:
    """`ch01_Emma` as `Emma_ch01`, if `Emma` recurs and so is no chapter's title."""
    form = re.compile(rf"(?i)(.*/|)((?:{_CHAPTER})?[\s_.-]*\d{{1,3}})[\s_.-]+([^/]+)")
    found = list(map(form.fullmatch, names))
    uses = Counter((each[1], each[3]) for each in found if each)
    return [
        f"{each[1]}{each[3]}_{each[2]}" if each and uses[each[1], each[3]] > 1 else name
        for each, name in zip(found, names, strict=True)
    ]


def _likely_books(
    series: Sequence[tuple[str | None, dict[int, _Part]]], files: int
) -> list[dict[int, _Part]]:
    """Of the files that only a number tells apart, by author, those that seem to be chapters."""
    # A title that several authors use, as in `known01`, is no title.
    users = Counter(title for _, title in {(who, _first(group).title) for who, group in series})
    own = [(who, g) for who, g in series if who and len(g) > 1 and users[_first(g).title] == 1]
    starting = [who for who, group in own if min(p.bare_number or 0 for p in group.values()) <= 1]
    # If most files are so, and an author has two such titles, that is how these books are kept.
    if len(set(starting)) < len(starting) and 2 * sum(len(group) for _, group in own) > files:
        return [group for _, group in own]
    return [
        group
        for _, group in own
        if len(group) >= _FEWEST_NUMBERED
        and not _first(group).title[0].islower()
        and _count_up(sorted(part.bare_number or 0 for part in group.values()))
    ]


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
    # `Emma_01`, `Emma_II`, or `Emma/01` with or without the chapter's title.
    found = re.fullmatch(r"(.*\D)(\d{1,3})\)?|(.+)/(\d{1,3})[\s_.-][^/]*|(.+[\s_-])([IVX]+)", name)
    if not found:
        return None
    before, number = filter(None, found.groups())
    before = before.rstrip(_SEPARATORS)
    words = [w for w in re.findall(r"[^\W_]+", before.rpartition("/")[2]) if bare(w) not in own]
    if not words or not words[0][0].isalpha() or any(map(is_kind_of_text, words)):
        return None
    if number.isdecimal():
        return _Part(before, int(number), tuple(words))
    return _Part(before, _ROMAN.index(number) + 1, tuple(words)) if number in _ROMAN else None
