"""Finds the scenes of a play, and names them as they are cited: `3.2`, or `Prologue`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from textcode.plugin import Chapter
from textcode_plugins.readers import numerals
from textcode_plugins.readers.numerals import CHINESE, ENGLISH, ROMAN

ACT = r"acte?|acto|actus|akt|aufzug|atto|jornada|bedrijf|действие"
SCENE = r"sc[eè]n[ea]|sc(?:ae|oe|æ|œ)na|szene|auftritt|escena|cena|toneel|явление|сцена"
# Parts that stand outside the numbering.
_OTHER = r"(?:pr[oó]|[eé]p[ií])log(?:ue|o|us)?|induction|vorspiel|nachspiel|楔子|序幕|尾[声聲]"
_INTERLUDE = r"interm[eè]de|interlude|chorus|ballet"
# Characters. Headings closer than this have no speech between them.
_CLOSE = 200

_FIGURES = rf"(?:\d{{1,3}}|{ROMAN}|(?i:{ENGLISH}))(?![\w'’])"
_CLOSED = rf"(?=[ _*\]]*(?:[.,:;–—(-]|$|(?i:{SCENE})\b))"


def _numbered(words: str, units: str, kind: str) -> str:
    """ACT II, Act 2, Actus secundus, Zweiter Aufzug or 第二幕. A line of verse is none of them."""
    capitals = words.upper()
    return (
        rf"(?:(?:{capitals})\.? +(?P<{kind}1>{_FIGURES})"
        rf"|(?=[A-ZÉА-Я])(?i:{words})\.? +(?P<{kind}2>{_FIGURES}|[ivx]+|[A-ZÀ-Þ]\w+){_CLOSED}"
        rf"|(?:{capitals}|(?!Act |Scene )(?=[A-ZА-Я])(?i:{words})) (?P<{kind}3>\w+){_CLOSED}"
        rf"|(?:THE |The )?(?P<{kind}4>(?=[A-Z])(?i:{ENGLISH}|\w+te[rs]?)|\d\d?\.) (?=[A-Z])"
        rf"(?i:{words})(?=[ _*.:]*$)"
        rf"|第(?P<{kind}5>{CHINESE})[{units}](?=\s|$|第))"
    )


_ACT, _SCENE = _numbered(ACT, "幕", "act"), _numbered(SCENE, "场場出齣折", "scene")
_LINE = re.compile(
    rf"\n[ \t\xa0\u3000_*#=\[]*+(?=[\dA-ZÉА-Я第楔序尾])(?:"
    rf"(?:{_ACT})?(?:[ \u3000.,:;–—-]*+{_SCENE})?(?<=\w|\.)"
    rf"|(?:THE |The )?(?P<other>(?i:{_OTHER}))[ _*.:]*$)",
    re.M,
)


class Heading(NamedTuple):
    offset: int
    kind: Literal["act", "scene", "other"]
    number: int | None = None
    name: str = ""  # of a part outside the numbering


def find_scenes(text: str) -> tuple[Chapter, ...]:
    """The scenes of a play in plain text, or none."""
    runs: list[list[Heading]] = [[]]
    for heading in _headings("\n" + text):
        last_act = next((each for each in runs[-1][::-1] if each.kind == "act"), None)
        if heading[1:3] == ("act", 1) and last_act and last_act.number != 1:
            # A prologue just before the first act belongs with it.
            runs.append([runs[-1].pop()] if _is_prologue(runs[-1][-1]) else [])
        runs[-1].append(heading)
    # A table of contents is a run of headings with nothing between them.
    return named([each for run in runs if _spacing(run) > _CLOSE / 2 for each in run], _CLOSE)


def marked(offset: int, kind: str, title: str, number: str) -> Heading | None:
    """The heading of a division whose markup gives its type, or None if it is no part of a play."""
    written = next(_headings("\n" + " ".join(title.split())), None)
    if written and written.kind == "other":
        return written._replace(offset=offset)
    level: Literal["act", "scene"] = "act" if re.fullmatch(ACT, kind) else "scene"
    if level == "act" or re.fullmatch(SCENE, kind):
        own = written.number if written and written.kind == level else None
        return Heading(offset, level, own or numerals.value(number.rpartition(".")[2]))
    if re.fullmatch(f"{_OTHER}|{_INTERLUDE}", kind):
        return Heading(offset, "other", name=kind.capitalize())
    return None


def named(headings: Sequence[Heading], close: int = 0) -> tuple[Chapter, ...]:
    """An act's heading opens its first scene, unless more than `close` characters part them."""
    if sum(heading.kind != "other" for heading in headings) < 2:
        return ()
    scenes: list[Chapter] = []
    act = scene = 0
    prefix, before = "", None
    for heading, after in pairwise([*headings, None]):
        assert heading is not None
        offset = heading.offset
        if before and before.kind != "scene" and offset - before.offset <= close:
            offset = scenes.pop().offset
        if heading.kind == "act":
            if heading.number != act:
                act, scene = heading.number or act + 1, 0
            prefix = f"{act}."
            name = f"{act}.0" if after and after.kind == "scene" else str(act)
        elif heading.kind == "scene":
            # Editions misnumber, and a scene never comes twice.
            scene = heading.number if heading.number and heading.number > scene else scene + 1
            name = f"{prefix}{scene}"
        else:
            name = heading.name
            prefix = prefix if act or not after or after.offset - offset > close else f"{name}."
        scenes.append(Chapter(offset, name))
        before = heading
    return tuple(scenes)


def _headings(padded: str) -> Iterator[Heading]:
    """An offset of the newline in `padded` is that of the line in the text."""
    for found in _LINE.finditer(padded):
        for group, written in found.groupdict().items():
            if written and group == "other":
                yield Heading(found.start(), "other", name=written.capitalize())
            elif written:
                number = numerals.value(written)
                yield Heading(found.start(), "act" if group[0] == "a" else "scene", number)


def _is_prologue(heading: Heading) -> bool:
    return heading.name.startswith(("Pr", "In", "Vor", "楔", "序"))


def _spacing(run: Sequence[Heading]) -> float:
    """Characters from one heading to the next. Half may be acts that open with a scene."""
    gaps = sorted(after.offset - before.offset for before, after in pairwise(run))
    return median(gaps[len(gaps) // 2 :] or [0])
