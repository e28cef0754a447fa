"""Which parts of a TEI edition are its author's text."""

import re

from textcode.plugin import Document
from textcode_plugins.readers.markup import (
    LOST,
    Element,
    Role,
    Skip,
    local_name,
    text_of,
    transcribe,
)
from textcode_plugins.readers.prose import CHAPTER, Prose
from textcode_plugins.readers.scenes import ACT, SCENE

_SKIPPED = {
    "front back castList": Skip("front and back matter", instead=" "),
    "note noteGrp witDetail wit listApp": Skip("notes", instead=" "),
    "speaker": Skip("speaker names", instead=" "),
    "stage": Skip("stage directions", instead=" "),
    "figure formula": Skip("figures", instead=" "),
    "fw": Skip("running heads"),
    "del surplus": Skip("deletions"),
    "rt rp": Skip("ruby readings"),
    "desc index interp interpGrp metamark": Skip(),
}
_BLOCKS = (
    "p ab lg sp u head body list item table row epigraph argument opener closer salute signed "
    "dateline trailer byline div div0 div1 div2 div3 div4 div5 div6 div7"
)
_ROLES: dict[str, Role | Skip] = {
    **{tag: skip for tags, skip in _SKIPPED.items() for tag in tags.split()},
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(("cell", "space", "milestone", "pause"), Role.WORD),
    **dict.fromkeys(("lb", "cb"), Role.WRAP),
    "pb": Role.PAGE,
    "l": Role.LINE,
}
# Best first. One file may spell a type in two ways.
_CHAPTER_TYPES = (
    r"chap\w*|kapit\w+|cap[ií]t\w+|hoofdstuk|rozdzia[lł]",
    ACT,
    r"letter|lettre|brief",
    r"canto|chant|gesang",
)
_STAGED = re.compile(f"{ACT}|{SCENE}")
_APPARATUS_TYPES = re.compile(r"notes|footnotes|contents|toc|title_?page|dramatis_personae")
# These are the editor's, unless the file has nothing else.
_COMPANION_TYPES = ("translation", "commentary", "apparatus", "bibliography")
_PREFERRED_READINGS = ("corr", "reg", "expan", "ex", "lem")
_LETTERS = re.compile(r"letter|char|^\d+$")
_CUT = re.compile(r"foreign|omit|ellips|sampl|editorial|duplicate|lacuna|missing")
_HYPHENS = (*"-‐¬⸗=\xad", None)
_VARIANT = Skip("variant readings")


def read_edition(text: Element, encoding: str) -> Document:
    """The document in one `<text>` element, labelled from the header beside it."""
    divisions = list(text.iter("{*}div", *(f"{{*}}div{level}" for level in range(8))))
    types = {_type(division) for division in divisions}
    alike = ({kind for kind in types if re.fullmatch(each, kind)} for each in _CHAPTER_TYPES)
    chapter_types = next(filter(None, alike), set())
    rejected = {**_variants(text), **_companions(text, divisions)}
    prose = Prose()

    def role_of(element: Element) -> Role | Skip:
        tag = local_name(element)
        if element in rejected:
            return rejected[element]
        if tag.startswith("div"):
            if _APPARATUS_TYPES.fullmatch(_type(element)):
                return Skip("notes and contents", instead=" ")
            title = text_of(element.find("{*}head")) or element.get("n", "")
            prose.mark(title, sum(1 for _ in element.iterancestors()))
            prose.stage(_type(element), title, element.get("n", ""))
            if _type(element) in chapter_types:
                prose.mark(title, CHAPTER)
        elif tag == "head" and _STAGED.fullmatch(_type(element.getparent())):
            return Skip("headings of acts and scenes")
        elif tag == "ref" and _type(element).startswith(("note", "footnote")):
            return Skip("notes")
        return _within_words(element, tag) or _ROLES.get(tag, Role.INLINE)

    transcribe(text, role_of, prose)
    statement = text.getparent().find("{*}teiHeader/{*}fileDesc/{*}titleStmt")
    if statement is None:
        return prose.document({}, encoding)
    authors = " and ".join(map(_person, statement.findall("{*}author")))
    labels = {"author": authors, "title": text_of(statement.find("{*}title"))}
    return prose.document({key: value.replace(LOST, "") for key, value in labels.items()}, encoding)


def _type(element: Element) -> str:
    return str(element.get("type", "")).lower()


def _within_words(element: Element, tag: str) -> Role | Skip | None:
    """The role of an element that says where words part, or None."""
    if tag in ("lb", "pb", "cb", "milestone"):
        if element.get("break") == "no" or _type(element) in ("inword", "worddiv"):
            return Role.JOIN
        return Role.WRAP if element.get("break") == "yes" else None
    if tag == "gap":
        extent = element.get("unit") or element.get("extent", "").removeprefix("unknown")
        letters = _LETTERS.search(extent) if extent else not _CUT.search(element.get("reason", ""))
        return Skip(instead=LOST if letters else " ")
    if tag == "g" and "EOL" in element.get("ref", ""):
        return Skip(instead=Role.JOIN.value)
    if tag == "pc" and element.get("force") in ("weak", "strong") and element.text in _HYPHENS:
        if element.get("force") == "strong":
            return Skip(instead="‑")
        following = None if (element.tail or "").strip() else element.getnext()
        ends_line = following is not None and local_name(following) in ("lb", "pb", "cb", "fw")
        return Skip(instead="-" * ends_line + Role.JOIN.value)
    if tag in ("pc", "c") or tag in _ROLES:
        return None
    previous = element.getprevious()
    if previous is not None and previous.get("join") in ("right", "both"):
        return None
    if tag == "w":
        inner = local_name(element.getparent()) == "w" or element.get("part") in ("M", "F")
        return None if inner or element.get("join") in ("left", "both") else Role.TOKEN
    touches = previous is not None and not previous.tail and local_name(previous) in ("w", "s")
    return Role.TOKEN if touches and len(text_of(element)) > 1 else None


def _variants(text: Element) -> dict[Element, Skip]:
    """All readings but one of each choice: the editor's own, or else the first."""
    rejected = []
    for group in text.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst"):
        # Between the children of these, white space is only indentation.
        group.text = group.text if (group.text or "").strip() else None
        for child in group:
            child.tail = child.tail if (child.tail or "").strip() else None
        if local_name(group) != "subst":
            rejected += sorted(group, key=_rank)[0 if "from" in group.attrib else 1 :]
            rejected += group.findall("{*}note")
    for element in text.iter("{*}abbr", "{*}sic", "{*}orig"):
        better = {"abbr": "expan", "sic": "corr", "orig": "reg"}[local_name(element)]
        inner, outer = element.find(f"{{*}}{better}"), element.getparent()
        if better in element.attrib or inner is not None:  # The forms that preceded <choice>.
            reading = element.get(better) or text_of(inner)
            element.clear(keep_tail=True)
            element.text = reading
        elif local_name(outer) == "expan" and outer.find("{*}ex") is None:
            short = text_of(element)
            rest = text_of(outer).replace(short, "", 1).strip()
            rejected += [element] if short.endswith(".") or rest[:1] == short[:1] else []
    rejected += text.iterfind(".//{*}expan//{*}am")
    return dict.fromkeys(rejected, _VARIANT)


def _rank(reading: Element) -> int:
    tag = local_name(reading)
    if tag in _PREFERRED_READINGS or (tag == "rdgGrp" and reading.find(".//{*}lem") is not None):
        return 0
    return 2 if tag in _ROLES else 1


def _companions(text: Element, divisions: list[Element]) -> dict[Element, Skip]:
    """The translations and commentaries that stand beside the text itself."""
    beside = {each: _type(each) for each in divisions if _type(each) in _COMPANION_TYPES}
    if not beside:
        return {}
    lines = text.iterfind(".//{*}body//*")
    if not any(
        local_name(each) in ("p", "ab", "l", "u") and beside.keys().isdisjoint(each.iterancestors())
        for each in lines
    ):
        own = min(beside.values(), key=_COMPANION_TYPES.index)
        beside = {each: kind for each, kind in beside.items() if kind != own}
    return {each: Skip(kind, guessed=True, instead=" ") for each, kind in beside.items()}


def _person(author: Element) -> str:
    name = next(author.iter("{*}persName"), author)
    parts = [*name.iter("{*}forename"), *name.iter("{*}nameLink"), *name.iter("{*}surname")]
    if parts:
        return " ".join(map(text_of, parts))
    return "".join(name.xpath(".//text()[not(ancestor::*[local-name() = 'idno'])]"))
