"""Parses XML and HTML safely, and walks a tree into paragraphs."""

import re
from collections.abc import Callable
from enum import Enum
from html.entities import html5
from typing import Any, TypeAlias

from lxml import etree

from textcode.plugin import TextcodeError, caution, listed
from textcode_plugins.readers.decoding import decode
from textcode_plugins.readers.prose import Prose

Element: TypeAlias = Any

MAX_DEPTH = 256
LOST = "\ufffc"  # Stands for letters that the file does not give.

_DECLARATION = re.compile(rb"""(?i)(?:charset|encoding)=["']?(?!utf)\w""")
_ENTITY = re.compile(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&([^\W\d][\w.-]*+);")
_SUBSET = re.compile(r"(?s)<!DOCTYPE[^\[>]*+\[.*?(?:\]\s*+>|\Z)")
_BREAK, _JOIN = "\0", "\1"  # Neither can occur in XML.
_WRAP = re.compile(r"\n\s+")
_JOINT = re.compile(rf"{_JOIN}\s*")


class Role(Enum):
    """What an element does to the text. A heading's role is its level instead."""

    SKIP = "neither it nor its content is the author's text"
    INLINE = "its content runs on"
    WORD = "a space comes before it"
    JOIN = "the word before it continues after it"
    LINE = "a line ends after it"
    BLOCK = "it is a paragraph, or holds some"
    VERBATIM = "a block whose blank lines count"


class _NoOtherFile(etree.Resolver):  # type: ignore[misc]
    """With `collect_ids` off, lxml asks for a DOCTYPE's DTD whatever its other options say."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(" ", context)


def parse_xml(data: bytes, name: str, encoding: str | None = None) -> tuple[Element, str]:
    """The root of an XML file, and its encoding. Entities reach no file and no network."""
    text, encoding = _decode(data, name, encoding)
    text = _self_contained(text, name)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        huge_tree=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NoOtherFile())
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        if "depth in document" in error.msg:
            raise _too_deep(name) from None
        if "entity" in error.msg.lower() and "xmlParseEntityRef" not in error.msg:
            raise TextcodeError(
                f"{name} uses an XML entity that is undefined, external or too large "
                f"(line {error.lineno}).",
                "Write its text out in the file.",
            ) from None
        raise TextcodeError(
            f"{name} is not well-formed XML: {' '.join(error.msg.split())}.",
            "Mend it in an XML editor.",
        ) from None
    return _within_depth(root, name), encoding


def _self_contained(text: str, name: str) -> str:
    """XML that needs no DTD. Older files take `&omacr;` and its like from one."""
    own = {"amp", "lt", "gt", "quot", "apos"}
    if subset := _SUBSET.search(text):
        own.update(re.findall(r"<!ENTITY\s+([^\s%]+)", subset[0]))
        text = text.replace(subset[0], re.sub(r"%[\w.-]+;", "", subset[0]), 1)
    body, unknown = text.find("</teiHeader>"), {}

    def spelt_out(found: re.Match[str]) -> str:
        if not found[1] or found[1] in own:
            return found[0]
        characters = html5.get(f"{found[1]};", LOST)
        if characters == LOST and found.start() > body:
            unknown[found[0]] = None
        return "".join(f"&#{ord(character)};" for character in characters)

    text = _ENTITY.sub(spelt_out, text) if "&" in text else text
    if unknown:
        caution(f"{name} does not define {listed(list(unknown))}, so that text is left out.")
    return text


def parse_html(data: bytes, name: str, encoding: str | None = None) -> tuple[Element, str]:
    """The root of an HTML file, however loosely it is written, and its encoding."""
    text, encoding = _decode(data, name, encoding)
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser would drop whatever follows these, as in pages joined into one file.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    root = etree.fromstring(text.encode() or b" ", parser)
    return _within_depth(etree.Element("html") if root is None else root, name), encoding


def _within_depth(root: Element, name: str) -> Element:
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise _too_deep(name)
    return root


def _decode(data: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    return decode(data, name, encoding, declared=bool(_DECLARATION.search(data, 0, 2048)))


def _too_deep(name: str) -> TextcodeError:
    return TextcodeError(
        f"{name} nests its elements deeper than the limit of {MAX_DEPTH}.",
        "Close its open tags, or save it as plain text.",
    )


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def transcribe(root: Element, role_of: Callable[[Element], Role | int], prose: Prose) -> None:
    """Writes the text under an element to `prose`, in one pass."""
    pieces: list[str] = []
    roles: list[Role | int] = []
    level: int | None = None
    verbatim = False

    def end_paragraph() -> None:
        text = "".join(pieces)
        pieces.clear()
        if _JOIN in text:
            text = "".join(part.rstrip() for part in _JOINT.split(text))
        if not verbatim:
            # Source line ends are kept, since a space would cut Chinese words apart.
            text = "\n".join(_WRAP.sub("\n", line.strip()) for line in text.split(_BREAK))
        prose.paragraph(text.replace(_BREAK, "\n"), level)

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        starts = event == "start"
        role = role_of(element) if starts else roles.pop()
        if level is not None and role is Role.BLOCK:
            pieces.append(_BREAK)
        elif isinstance(role, int) or role in (Role.BLOCK, Role.VERBATIM):
            if pieces:
                end_paragraph()
            level = role if starts and isinstance(role, int) else None
            verbatim = starts and role is Role.VERBATIM
        if starts:
            roles.append(role)
            if role is Role.SKIP:
                walk.skip_subtree()
                continue
            if role in (Role.WORD, Role.JOIN):
                pieces.append(" " if role is Role.WORD else _JOIN)
            if element.text:
                pieces.append(element.text)
        else:
            if role is Role.LINE:
                pieces.append(_BREAK)
            if element.tail and element is not root:
                pieces.append(element.tail)
    end_paragraph()
