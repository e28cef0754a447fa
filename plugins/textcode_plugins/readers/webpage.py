"""Which parts of an HTML page are its author's text."""

import re
from functools import lru_cache

from textcode_plugins.readers.markup import UNCLOSED, Element, Role, Skip, text_of, transcribe
from textcode_plugins.readers.prose import Prose

_NAVIGATION = Skip("navigation", guessed=True)
_FURNITURE = Skip("page header and footer", guessed=True)
_PAGE_NUMBER = Skip("page numbers")
_SKIPPED = {
    "head title script style template svg math": Skip(),
    "noscript button select textarea iframe object dialog": Skip("controls", guessed=True),
    "nav menu": _NAVIGATION,
    "aside": Skip("asides", guessed=True),
    "figcaption": Skip("captions"),
    "rt rp": Skip("ruby readings"),
    "del": Skip("deletions"),
}
_BLOCKS = (
    "p div section article main header footer blockquote ul ol li dl dt dd table tr caption hr "
    "figure center address hgroup details summary form"
)
_ROLES: dict[str, Role | Skip | int] = {
    **{tag: skip for tags, skip in _SKIPPED.items() for tag in tags.split()},
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(("td", "th"), Role.WORD),
    **{f"h{level}": level for level in range(1, 7)},
    "br": Role.LINE,
    "pre": Role.VERBATIM,
}
# Classes, ARIA roles and EPUB types that publishers give to what surrounds the text.
_APPARATUS = {
    r"(?:foot|end|rear|side|trans|t)notes?|mso(?:(?:foot|end)note|comment)text": Skip("notes"),
    r"noteref|fnanchor|page(?:num|no|break)|linenum": _PAGE_NUMBER,
    r"page-?list|toc|landmarks|loi|nav|navigation|navbar|mw-editsection|msotoc\d": _NAVIGATION,
    r"banner|contentinfo|mso(?:header|footer)": _FURNITURE,
    r"caption": Skip("captions"),
    r"speaker|persona": Skip("speaker names"),
    r"stage(?:-?dir(?:ection)?)?": Skip("stage directions"),
    r"(?:half)?titlepage|copyright-page|colophon|imprint": Skip("front and back matter"),
    r"pg-boilerplate": Skip("Project Gutenberg's wrapping"),
}
# An element this long may have been left open, and have swallowed the text after it.
_LONG = 2000
_PAGE_MARK = re.compile(r"(?s)\W*+(?:.{0,22}\d\w?|(?:\w{1,6}\W{1,3})?[ivxlcIVXLC]+|\w{1,9})?\W*")
_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?।](?!\w)|。")
_NOTE_SIGN = re.compile(r"\s*(?:[\[(]\w{1,3}[\])]|\d{1,3}|[*†‡↩]+)\s*")
_HIDDEN = re.compile(r"display:\s*none")


def transcribe_page(root: Element, prose: Prose, *, standalone: bool) -> None:
    """Writes a page's text to `prose`. A standalone page has a site's furniture around it."""
    found = dict.fromkeys(_navigation(root), _NAVIGATION)
    if standalone:
        outer = "//header[not(ancestor::article or ancestor::section or ancestor::main)]"
        found |= dict.fromkeys([*root.iter("footer"), *root.xpath(outer)], _FURNITURE)

    def role_of(element: Element) -> Role | Skip | int:
        own = _ROLES.get(element.tag, Role.INLINE)
        role = _marked(element) or found.get(element) or own
        if not isinstance(role, Skip) or not role.reason:
            return role
        text = text_of(element)
        if role is _PAGE_NUMBER and (len(text) > _LONG or not _PAGE_MARK.fullmatch(text)):
            return own
        if role in (_NAVIGATION, _FURNITURE) and _holds_prose(
            element, root.get(UNCLOSED, "").split()
        ):
            found.update(dict.fromkeys(element.iterchildren("a"), _NAVIGATION))
            return Role.BLOCK
        doubtful = len(text) > _LONG and "Gutenberg" not in role.reason
        return Skip(role.reason, role.guessed or doubtful, " " if own is Role.BLOCK else "")

    mains = root.findall(".//main") if standalone else []
    if len(mains) == 1:
        around = Prose()
        transcribe(root, lambda e: Skip() if e is mains[0] else role_of(e), around)
        prose.leave_out(around.document({}).text, "text outside <main>", guessed=True)
    transcribe(mains[0] if len(mains) == 1 else root, role_of, prose)


def _marked(element: Element) -> Skip | None:
    """Why the element's attributes say that it is no part of the text."""
    if not element.attrib:
        return None
    classes = "" if element.tag in ("html", "body") else element.get("class", "")
    kinds = f"{classes} {element.get('role', '')} {element.get('epub:type', '')}"
    hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
    return _apparatus(kinds) or (Skip("hidden text", guessed=True) if hidden else None)


@lru_cache(maxsize=1024)
def _apparatus(kinds: str) -> Skip | None:
    names = re.sub(r"\b(?:doc-|z3998:|x-ebookmaker-)", "", kinds.lower()).split()
    return next((s for name in names for p, s in _APPARATUS.items() if re.fullmatch(p, name)), None)


def _holds_prose(element: Element, unclosed: list[str]) -> bool:
    """Whether an element was left open, and so runs to its parent's end, or is wrongly named."""
    last = element.getnext() is None and not (element.tail or "").strip()
    if last and element.tag in unclosed:
        return True
    text = _unlinked(element)
    most = len(text) > max(_LONG, len(text_of(element.getparent())) / 2)
    return most and 500 * len(_SENTENCE_END.findall(text)) > len(text)


def page_labels(root: Element) -> dict[str, str]:
    metas = {meta.get("name", "").lower(): meta.get("content", "") for meta in root.iter("meta")}
    title = metas.get("dc.title") or text_of(root.find(".//title"))
    return {
        "author": metas.get("author") or metas.get("dc.creator", ""),
        "title": "" if "Project Gutenberg" in title else title,
    }


def _navigation(root: Element) -> list[Element]:
    """Note signs, and the lines of a table of contents: blocks that hold nothing but links."""
    found, seen, judged = [], set(), set()
    for element in root.iter():
        seen.add(element.get("id") or element.get("name"))
        target = element.get("href") if element.tag == "a" else None
        if not target or "://" in target:
            continue
        if "#" in target and _NOTE_SIGN.fullmatch(text_of(element)):
            found.append(element)
        block = next((a for a in element.iterancestors() if a.tag in _ROLES), None)
        if block is None or block in judged:
            continue
        judged.add(block)
        if any(character.isalnum() for character in _unlinked(block)):
            continue
        row = block.getparent()
        if block.tag == "td" and row not in judged and len(text_of(row)) < 300:
            found.append(row)
        elif not isinstance(_ROLES[block.tag], int):
            found.append(block)
        elif target.startswith("#") and target[1:] not in seen:
            found.append(block)  # A real heading may link to itself, or back to the contents.
        if block.tag == "td":
            judged.add(row)
    return found


def _unlinked(block: Element) -> str:
    return "".join(block.xpath(".//text()[not(ancestor::a[@href])]", smart_strings=False))
