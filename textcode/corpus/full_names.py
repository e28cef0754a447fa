"""Where an author's name ends in a file's name, when `_` parts its words as it does the title's."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from textcode.corpus.books import without_part
from textcode.corpus.file_names import DASH, FileName
from textcode.corpus.name_words import (
    GENERATIONS,
    GIVEN_NAMES,
    PARTICLES,
    TITLE_WORDS,
    bare,
    is_kind_of_text,
)
from textcode.errors import listed
from textcode.session import caution

_PART = "0"
_NUMERAL = re.compile(r"\d.*|(?i:[ivxl]+)")
# A word that a text uses this often is its subject or a common word, and not its author.
_USES_OF_A_TITLE_WORD = 5


@dataclass(frozen=True)
class _File:
    index: int
    # Of the name, without a year, and with `_PART` for a chapter or volume.
    words: tuple[str, ...]


_Group = list[_File]


def with_full_names(
    names: Sequence[FileName | None], text_of: Callable[[int], str]
) -> list[FileName | None]:
    """Tells `Henry_James_Daisy` from `Henry_Fielding_Amelia`, and from `Dickens_Hard_Times`.

    A second word is part of the name where several works share it, and either the files at large
    are named so or one of the two words is a given name. What stays in doubt gets a caution.
    """
    files = [_File(index, _words(name)) for index, name in enumerate(names) if name]
    groups = _by_word(files, 0)
    named = [_named(group) for group in groups]
    divided = [len(own) > 1 and not _are_title_words(own, text_of) for own in named]
    given = [_starts_a_name(group[0].words[0]) for group in groups]
    customary = (
        3 * sum(len(each) for own in named for each in own) >= 2 * len(files)
        and sum(map(bool, named)) >= min(2, len(groups))
        and (any(divided) or 2 * sum(given) > len(given))
    )
    lengths = {file.index: 1 for file in files}
    doubtful, guessed = [], []
    for group, own, is_divided, is_given in zip(groups, named, divided, given, strict=True):
        first, seconds = group[0].words[0], _by_word(group, 1)
        possible = [each for each in seconds if _could_be_name(each, 1)]
        is_family = is_divided and all(_is_given(each[0].words[1]) for each in own)
        is_whole = sum(map(len, own)) == len(group) and (is_divided or len(own) == 1)
        if first.endswith(",") or (customary and is_given):
            people = possible
        elif is_family:
            people = [each for each in possible if _is_given(each[0].words[1])]
        else:
            people = own if is_whole and (is_given or customary) else []
        lengths |= {index: n for each in people for index, n in _name_lengths(each, 2)}
        is_sure = is_family or (is_whole and (is_given or len(groups) > 1)) or "," in first
        if len(people) > 1 and not is_sure:
            guessed.append(first)
        elif not people and ((is_divided and is_whole) or _may_be_two(seconds, text_of)):
            doubtful.append(first)
    _tell(doubtful, guessed)
    full = list(names)
    for file in files:
        if name := names[file.index]:
            full[file.index] = _lengthened(name, file.words, lengths[file.index])
    return full


def _words(name: FileName) -> tuple[str, ...]:
    title = without_part(name.title)
    words = filter(None, re.split(f"_-_|_|{DASH}", title))
    return name.author, *words, *[_PART] * (title != name.title)


def _named(group: _Group) -> list[_Group]:
    """The files that share a second word, where it may be a name and several works have it."""
    seconds = _by_word(group, 1)
    # `Bronte_Anne_1` beside `Bronte_Emily_1`, unlike `Austen_Emma_1` beside `Austen_Sanditon_1`.
    if len(seconds) > 1 and all(
        _could_be_name(each, 1)
        and _is_given(each[0].words[1])
        and {("1",), ("2",)}
        <= {tuple(word.lstrip("0") for word in file.words[2:]) for file in each}
        for each in seconds
    ):
        return seconds
    return [each for each in seconds if _has_own_name(each, 1)]


def _is_given(word: str) -> bool:
    """Whether it tells the members of a family apart."""
    return _starts_a_name(word) or bare(word) in GENERATIONS


def _by_word(files: Iterable[_File], place: int) -> list[_Group]:
    groups = defaultdict(list)
    for file in files:
        groups["".join(file.words[place : place + 1]).casefold()].append(file)
    return list(groups.values())


def _starts_a_name(word: str) -> bool:
    """Whether more of the name must follow: after a given name, an initial or a particle."""
    first = bare(word).partition("-")[0]
    is_initial = word.isupper() and len(first) == 1
    return is_initial or first in GIVEN_NAMES or first in PARTICLES


def _could_be_name(group: _Group, place: int) -> bool:
    """Whether the word that these files share may end a name, with a title after it."""
    words = group[0].words
    if any(len(file.words) <= place + 1 for file in group) or " " in words[0] + words[place]:
        return False
    word = words[place]
    if bare(word) in PARTICLES:  # `Guy_de_Maupassant`, but `Cicero_De_Officiis`
        titled = all(len(file.words) > place + 2 for file in group)
        return titled and _starts_a_name(words[0]) and len(_by_word(group, place + 1)) == 1
    is_initial = word == "A" or (len(bare(word)) == 1 and ("." in word or _starts_a_name(words[0])))
    return (
        word[0].isalpha()
        and not any(map(str.isdigit, word))
        and (word.islower() == words[0].islower() or bare(word) in GENERATIONS)
        and (bare(word) not in TITLE_WORDS or is_initial)
        and not is_kind_of_text(word)
    )


def _titles(group: _Group, place: int) -> set[tuple[str, ...]]:
    rests = (file.words[place + 1 :] for file in group)
    return {rest for rest in rests if rest and not all(map(_NUMERAL.fullmatch, rest))}


def _has_own_name(group: _Group, place: int) -> bool:
    return _could_be_name(group, place) and len(_titles(group, place)) > 1


def _name_lengths(group: _Group, length: int) -> Iterable[tuple[int, int]]:
    """How many words each file's author has, given that they share `length` words of a name."""
    longer = _by_word(group, length)
    last = group[0].words[length - 1]
    must = bare(last) in PARTICLES
    may = _starts_a_name(group[0].words[0]) and _starts_a_name(last)
    following = "".join(group[0].words[length : length + 1])
    divides = len(longer) > 1 or len(bare(last)) == 1 or following in PARTICLES
    if must or (may and divides and all(_has_own_name(each, length) for each in longer)):
        return [pair for each in longer for pair in _name_lengths(each, length + 1)]
    return [(file.index, length) for file in group]


def _are_title_words(groups: Sequence[_Group], text_of: Callable[[int], str]) -> bool:
    """Whether the texts use their second words, as they would `Sherlock` or `Little`."""
    firsts = [group[0] for group in groups if len(group[0].words[1]) > 1]
    uses = (re.findall(rf"(?i)\b{re.escape(f.words[1])}\b", text_of(f.index)) for f in firsts)
    return bool(firsts) and all(len(each) >= _USES_OF_A_TITLE_WORD for each in uses)


def _may_be_two(seconds: Sequence[_Group], text_of: Callable[[int], str]) -> bool:
    """Files that share a first word look like two people's, but are too few to prove it."""
    names = [each for each in seconds if _could_be_name(each, 1)]
    if len(names) < max(2, len(seconds)):
        return False
    if all(re.fullmatch("[IVX]+", file.words[2]) for each in names for file in each):
        return False  # Kings.
    first = bare(seconds[0][0].words[0])
    given = [bare(each[0].words[1]) in GIVEN_NAMES for each in names]
    in_parts = all(file.words[2] == _PART for each in names for file in each)
    personal = all(given) or (first in GIVEN_NAMES and (any(given) or not in_parts))
    return personal and not _are_title_words(names, text_of)


def _lengthened(name: FileName, words: Sequence[str], length: int) -> FileName:
    name = replace(name, full_name=" ".join(words[:2]))
    if length == 1:
        return name
    title = name.title
    for word in words[1:length]:
        title = title.removeprefix(word).lstrip("_ -–—")
    author = " ".join(words[:length])
    return replace(name, author=author, title=title, full_name=author)


def _tell(doubtful: Sequence[str], guessed: Sequence[str]) -> None:
    if doubtful:
        caution(
            f"The files that start with {listed(doubtful)} are taken to be by one author each. "
            "If their second word belongs to the author's name, give --by full_name."
        )
    if guessed:
        caution(
            f"The files that start with {listed(guessed)} are taken to be by several authors each. "
            "If their second word belongs to the title, give --by prefix."
        )
