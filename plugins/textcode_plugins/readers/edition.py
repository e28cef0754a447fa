"""Which parts of a TEI edition are its author's text."""

from textcode.plugin import Document
from textcode_plugins.readers.markup import Element, Role, local_name, text_of, transcribe
from textcode_plugins.readers.prose import CHAPTER, Prose

_SKIPPED = (
    "front back note noteGrp speaker stage castList figure fw del gap desc witDetail index "
    "formula interp interpGrp metamark surplus"
)
_BLOCKS = (
    "p ab lg sp head body list item table row epigraph argument opener closer salute signed "
    "dateline trailer byline div div0 div1 div2 div3 div4 div5 div6 div7"
)
_ROLES = {
    **dict.fromkeys(_SKIPPED.split(), Role.SKIP),
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(("cell", "lb", "cb", "space", "milestone"), Role.WORD),
    "l": Role.LINE,
}
_CHAPTER_TYPES = ("chapter", "chap", "chapitre", "kapitel", "act", "letter", "canto")
_APPARATUS_TYPES = ("notes", "footnotes", "contents", "toc", "titlepage", "dramatis_personae")
_PREFERRED_READINGS = ("corr", "reg", "expan", "lem")


def read_edition(text: Element, encoding: str) -> Document:
    """The document in one `<text>` element, labelled from the header beside it."""
    divisions = [e for e in text.iter() if local_name(e).startswith("div")]
    types = {_type(division) for division in divisions}
    chapter_type = next((kind for kind in _CHAPTER_TYPES if kind in types), None)
    rejected = {
        reading for choice in text.iter("{*}choice", "{*}app") for reading in _rejected(choice)
    }
    prose = Prose()

    def role_of(element: Element) -> Role:
        tag = local_name(element)
        if element in rejected:
            return Role.SKIP
        if tag.startswith("div"):
            if _type(element) in _APPARATUS_TYPES:
                return Role.SKIP
            depth = sum(1 for _ in element.iterancestors())
            title = text_of(element.find("{*}head")) or element.get("n", "")
            prose.mark(title, CHAPTER if _type(element) == chapter_type else depth)
        elif tag == "head" and _type(element.getparent()) in ("act", "scene"):
            return Role.SKIP
        elif tag in ("lb", "pb", "cb") and element.get("break") == "no":
            return Role.JOIN
        elif tag in ("w", "s") and _touches_previous(element):
            return Role.WORD
        elif tag == "ref" and element.get("type", "").lower().startswith(("note", "footnote")):
            return Role.SKIP
        return _ROLES.get(tag, Role.INLINE)

    transcribe(text, role_of, prose)
    statement = text.getparent().find("{*}teiHeader/{*}fileDesc/{*}titleStmt")
    if statement is None:
        return prose.document({}, encoding)
    authors = " and ".join(map(_person, statement.findall("{*}author")))
    return prose.document(
        {"author": authors, "title": text_of(statement.find("{*}title"))}, encoding
    )


def _type(element: Element) -> str:
    return str(element.get("type", "")).lower()


def _rejected(choice: Element) -> list[Element]:
    """All of a choice's readings but the editor's own, or else the first."""
    return sorted(choice, key=lambda reading: local_name(reading) not in _PREFERRED_READINGS)[1:]


def _touches_previous(element: Element) -> bool:
    previous = element.getprevious()
    return previous is not None and previous.tag == element.tag and not previous.tail


def _person(author: Element) -> str:
    name = next(author.iter("{*}persName"), author)
    parts = [*name.iter("{*}forename"), *name.iter("{*}nameLink"), *name.iter("{*}surname")]
    if parts:
        return " ".join(map(text_of, parts))
    return "".join(name.xpath(".//text()[not(ancestor::*[local-name() = 'idno'])]"))
