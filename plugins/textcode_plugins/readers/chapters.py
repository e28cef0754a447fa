"""Finds chapters in plain text.

Lines that look like headings are gathered one style at a time. Among them the best numbered
sequence is kept, tables of contents are taken out, and the first style whose chapters divide the
whole book wins.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from statistics import mean, median, pstdev
from typing import NamedTuple
from unicodedata import normalize

from textcode.plugin import Chapter
from textcode_plugins.readers import numerals
from textcode_plugins.readers.numerals import CHINESE, ENGLISH, ROMAN, ROMAN_LOOKALIKES


class Style(NamedTuple):
    pattern: re.Pattern[str]
    named: bool  # The line says "chapter" or the like, and is believed more than a bare number.


class Heading(NamedTuple):
    offset: int
    line: str
    number: int | None
    certain: bool  # A heading even if its number is out of order.


_OPENING = Heading(0, "", 1, certain=False)
_SPACE = r"[^\S\n]"
_LINE_START = r"\n[ \t\f\xa0\u3000_*#=§【\[]*+"
_LINE_END = rf"(?: ?[_*=\]\u200b])*+{_SPACE}*+$"
_FIGURES = rf"\d{{1,4}}(?:er|re|e|st|nd|rd|th|º|°)?|(?i:{ROMAN})|{ROMAN_LOOKALIKES}"
_VOLUME = r"(?i:book|livre|vol(?:ume|\.)|part|tome) \w{1,12}[ .,:–—-]{1,4}"  # Book II, Chapter 3
_TITLE = re.compile(r"\n\n[^\S\n]*+\n[^\S\n]*+(\w.{2,60}?)(?<![.,;:!?”\"’'»—-]) *\n *\n")


def _style(heading: str, named: bool) -> Style:
    # Starting with a literal newline lets the search skip from line to line.
    return Style(re.compile(rf"{_LINE_START}(?P<line>{heading})", re.M), named)


def _named(before: str, after: str = "") -> Style:
    """Headings whose word stands before its number (Chapter 3) or after it (Drittes Kapitel)."""
    composed = [*before.split(), *before.upper().split()]
    words = "|".join(dict.fromkeys(composed + [normalize("NFD", word) for word in composed]))
    spelled = r"(?i:the )?[^\W\d_]{2,24}(?:[- ][^\W\d_]{1,24}){0,2}"
    closed = rf"(?={_SPACE}*+(?:[.:–—]|--|- )|{_LINE_END})"
    heading = (
        rf"(?:{_VOLUME})?(?:{words})\.?(?:{_SPACE}++|(?=\d))"
        rf"(?P<number>(?:{_FIGURES}|(?i:(?:the )?{ENGLISH}))(?![\w'’])"
        rf"|{spelled}{closed})"
    )
    if after:
        heading += (
            rf"|(?:Das |DAS )?(?P<ordinal>\d{{1,4}}|(?:[A-ZÀ-ÞА-Я]|(?<=Das )\w)[\w-]{{0,29}}+)"
            rf"\.?{_SPACE}"
            rf"(?i:{after.replace(' ', '|')}){closed}"
        )
    return _style(rf"(?=[\dA-ZÀ-ÞΑ-ΩА-Я])(?:{heading})(?P<title>.*)", named=True)


def _chinese(units: str) -> Style:
    # Prose that happens to start with 第四回 runs straight on, and has punctuation.
    title = rf"(?:{_SPACE}|[：:、.．·—-]).{{0,60}}|[^\n，。．,.？！?!“”]{{0,40}}"
    number = rf"第 ?(?P<number>{CHINESE}) ?[{units}]】?"
    return _style(
        rf"(?:(?:正文|第{CHINESE}卷|卷{CHINESE}){_SPACE}?)?{number}(?P<title>{title}){_SPACE}*+$",
        named=True,
    )


def _bare(number: str) -> Style:
    title = rf"\.?|{_SPACE}*+[.:)–—-]{_SPACE}*+[^\s\d].{{0,150}}|{_SPACE}++[^\na-z]{{3,100}}"
    dash = r"(?:[-–—] ?(?=\w{1,9} ?[-–—] *$))?"  # – II –
    return _style(rf"{dash}(?P<number>{number})(?P<title>{title}| ?[-–—]){_LINE_END}", named=False)


_STYLES = (
    _named(
        "Chapter Chap Chapitre Kapitel Capitel Capítulo Capitulo Capitolo Capitolul Capítol Caput "
        "Cap "
        "Hoofdstuk Kapittel Kapitola Rozdział Глава Розділ Κεφάλαιο Luku Poglavlje",
        "chapter chapitre kapitel capitel kapitlet kapittel hoofdstuk fejezet luku kapitola глава "
        "capítulo capitolo",
    ),
    _chinese("回"),
    _chinese("章"),
    _style(rf"chapter (?P<number>{_FIGURES}|{ENGLISH})(?P<title>\.?){_LINE_END}", named=True),
    _bare(f"{ROMAN}|{ROMAN_LOOKALIKES}"),
    _bare(r"\d{1,3}"),
    _bare(rf"(?=[A-Z])(?i:{ENGLISH})"),
    _named("Letter Lettre Brief Carta Lettera Письмо Canto Chant Gesang Stave", "brief gesang"),
    _named("Section Abschnitt Sección Sezione", "abschnitt"),
    _named("Act Acte Akt Acto Atto Действие", "akt aufzug"),
    _named("Book Livre Buch Libro Livro Boek Księga Книга", "book buch boek"),
    _named("Part Partie Teil Parte Deel Część Часть", "part partie teil theil parte deel"),
    _chinese("卷節节話话篇"),
    _bare(rf"(?!\d){CHINESE}"),
)


@cache
def _any_style() -> re.Pattern[str]:
    headings = (re.sub(r"\?P<\w+>", "?:", style.pattern.pattern) for style in _STYLES[1:])
    either = "|".join(heading.removeprefix(_LINE_START) for heading in headings)
    # Most lines of prose start as no heading does: with a quotation mark, or in lower case.
    return re.compile(rf"{_LINE_START}(?![\"“‘'«abd-z])(?:{either})", re.M)


def _matches(padded: str) -> Iterator[tuple[Style, Iterable[re.Match[str]]]]:
    """Each style in turn. One pass finds the lines for all but the first, which most books have."""
    yield _STYLES[0], _STYLES[0].pattern.finditer(padded)
    starts = [found.start() for found in _any_style().finditer(padded)]
    for style in _STYLES[1:]:
        yield style, filter(None, (style.pattern.match(padded, start) for start in starts))


def find_chapters(text: str) -> tuple[Chapter, ...]:
    """The chapters of a text, or none if it has no run of headings."""
    padded = "\n" + text  # An offset of the newline in here is that of the line in the text.
    partial: list[Heading] = []
    for style, matches in _matches(padded):
        headings = _without_contents(_best_sequence(list(_candidates(padded, style, matches))))
        if len(headings) < 2 or (not style.named and _are_page_numbers(headings)):
            continue
        if headings[0].number == 2 and headings[0].offset > _spacing(headings) / 10:
            headings.insert(0, _OPENING)  # The first often goes unmarked.
        if divides([heading.offset for heading in headings], len(text)):
            break
        if style.named and not partial and all(heading.certain for heading in headings):
            partial = headings
    else:
        headings = partial or _unnumbered(text)
    # So much text before the first heading is no title page, and must not be lost in splitting.
    if headings and headings[0].offset > max(len(text) / 5, _spacing(headings), 3000):
        headings.insert(0, _OPENING)
    return tuple(Chapter(heading.offset, heading.line) for heading in headings)


def divides(offsets: Sequence[int], length: int) -> bool:
    """Whether cuts at these offsets divide a whole text, and not just one corner of it."""
    longest = max(b - a for a, b in pairwise([0, *offsets, length]))
    return longest <= length * min(0.8, max(0.4, 3 / len(offsets)))


def _candidates(padded: str, style: Style, matches: Iterable[re.Match[str]]) -> Iterator[Heading]:
    for found in matches:
        start, title = found.start(), found["title"].strip()
        before = padded[max(0, start - 80) : start].rpartition("\n")[2].strip()
        number = numerals.value(found["number"] or found["ordinal"])
        runs_on = bool(before) and (before[-1].islower() or before[-1] in ",;")
        if title[:1] in (",", ";") or (title[:1].islower() and not found["line"].isupper()):
            continue
        if runs_on and (number is None or not style.named) and len(before) > 40:
            continue
        opens_paragraph = padded[found.end() + 1 : found.end() + 2].strip()
        if not style.named and opens_paragraph and len(title) > 45 and not title.isupper():
            continue  # An item of a numbered list.
        line = " ".join(found["line"][:200].split())
        opens_volume = number == 1 and len(line) <= 2 and not line[0].isdigit()
        yield Heading(start, line, number, opens_volume or (style.named and not before))


def _best_sequence(candidates: Sequence[Heading]) -> list[Heading]:
    """The subsequence whose numbers count up best, starting again as often as they like."""
    scores: list[float] = []
    parents: list[int] = []
    numbers: list[int] = []
    best_with: dict[int, int] = {}
    best = -1
    for index, heading in enumerate(candidates):
        # A number that cannot be read is taken to be the next one.
        number = heading.number or (numbers[best] + 1 if numbers else 1)
        gain = 0.2 if heading.certain else {1: -0.1, 2: -0.7}.get(number, -2.5)
        score, parent = (scores[best] + gain, best) if best >= 0 else (gain, -1)
        if score < gain:
            score, parent = gain, -1
        for step, reward in ((1, 1.0), (2, 0.4), (3, 0.1)):
            earlier = best_with.get(number - step)
            if earlier is not None and scores[earlier] + reward >= score:
                score, parent = scores[earlier] + reward, earlier
        scores.append(score)
        parents.append(parent)
        numbers.append(number)
        if number not in best_with or score >= scores[best_with[number]]:
            best_with[number] = index
        if best < 0 or score > scores[best]:
            best = index
    sequence: list[Heading] = []
    while best >= 0 and (sequence or scores[best] > 0):
        sequence.append(candidates[best])
        best = parents[best]
    return sequence[::-1]


def _without_contents(headings: Sequence[Heading]) -> list[Heading]:
    """Drops repeated headings, and runs far denser than the rest: contents, lists and notes."""
    runs: list[list[Heading]] = []
    for index, heading in enumerate(headings):
        last = runs[-1][-1] if runs else None
        if last and heading.number is not None and heading.number == last.number:
            # It is a misprint, and a chapter of its own, if a number nearby is missing.
            nearby = [other.number or 0 for other in headings[max(0, index - 2) : index + 3]]
            room = nearby[-1] - nearby[0] >= len(nearby) - 1
            new_volume = heading.number == 1 and heading.certain and nearby.count(1) <= 2
            if heading.offset - last.offset < 300 or not (room or new_volume):
                continue
        if last is None or heading.number == 1:
            runs.append([])
        runs[-1].append(heading)
    if not runs:
        return []
    usual = _spacing(max(runs, key=lambda run: run[-1].offset - run[0].offset))
    kept = [run for run in runs if len(run) == 1 or _spacing(run) >= min(usual / 3, 1000)]
    return [heading for run in kept for heading in run]


def _spacing(run: Sequence[Heading]) -> float:
    return median([b.offset - a.offset for a, b in pairwise(run)] or [0])


def _are_page_numbers(headings: Sequence[Heading]) -> bool:
    lengths = sorted(b.offset - a.offset for a, b in pairwise(headings))
    middle = lengths[len(lengths) // 4 : -len(lengths) // 4]
    return len(lengths) > 40 and mean(middle) < 4000 and pstdev(middle) < 0.1 * mean(middle)


def _unnumbered(text: str) -> list[Heading]:
    """Titles without numbers: short lines that stand after extra blank lines, far apart."""
    lines = [Heading(found.start(1), found[1], None, False) for found in _TITLE.finditer(text)]
    ends = [*(line.offset for line in lines[1:]), len(text)]
    titles = [line for line, end in zip(lines, ends, strict=False) if end - line.offset > 2000]
    plausible = len(titles) >= 4 and divides([title.offset for title in titles], len(text))
    return titles if plausible else []
