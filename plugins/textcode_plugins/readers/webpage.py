"""Which parts of an HTML page are its author's text."""

import re

from textcode_plugins.readers.markup import Element, Role, text_of, transcribe
from textcode_plugins.readers.prose import Prose

_SKIPPED = (
    "head title script style noscript template nav aside figcaption button select textarea "
    "iframe object svg math rt rp del dialog menu"
)
_BLOCKS = (
    "p div section article main header footer blockquote ul ol li dl dt dd table tr caption hr "
    "figure center address hgroup details summary form"
)
_ROLES: dict[str, Role | int] = {
    **dict.fromkeys(_SKIPPED.split(), Role.SKIP),
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(("td", "th"), Role.WORD),
    **{f"h{level}": level for level in range(1, 7)},
    "br": Role.LINE,
    "pre": Role.VERBATIM,
}
# Classes, ARIA roles and EPUB types that publishers give to what surrounds the text.
_APPARATUS = re.compile(
    r"(?:doc-|z3998:|x-ebookmaker-)?"
    r"(?:(?:foot|end|rear|side|trans|t)notes?|noteref|fnanchor|page(?:num|no|break|-list|list)"
    r"|linenum|toc|landmarks|loi|nav|navigation|navbar|banner|contentinfo|caption|speaker|persona"
    r"|stage(?:-?dir(?:ection)?)?|titlepage|halftitlepage|copyright-page|colophon|imprint"
    r"|pg-boilerplate|mw-editsection|mso(?:toc\d|(?:foot|end)notetext|commenttext|header|footer))"
)
_NOTE_SIGN = re.compile(r"\s*(?:[\[(]\w{1,3}[\])]|\d{1,3}|[*†‡↩]+)\s*")
_HIDDEN = re.compile(r"display:\s*none")


def transcribe_page(root: Element, prose: Prose, *, standalone: bool) -> None:
    """Writes a page's text to `prose`. A standalone page has a site's furniture around it."""
    apparatus = set(_navigation(root))
    if standalone:
        apparatus.update(root.iter("footer"))
        apparatus.update(
            root.xpath("//header[not(ancestor::article or ancestor::section or ancestor::main)]")
        )

    def role_of(element: Element) -> Role | int:
        role = _ROLES.get(element.tag, Role.INLINE)
        if element in apparatus:
            return Role.SKIP
        if element.attrib:
            classes = "" if element.tag in ("html", "body") else element.get("class", "")
            kinds = f"{classes} {element.get('role', '')} {element.get('epub:type', '')}"
            if any(map(_APPARATUS.fullmatch, kinds.lower().split())):
                return Role.SKIP
            if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
                return Role.SKIP
        return role

    mains = root.findall(".//main") if standalone else []
    transcribe(mains[0] if len(mains) == 1 else root, role_of, prose)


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
