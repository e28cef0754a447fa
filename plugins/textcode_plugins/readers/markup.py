"""Parses XML and HTML safely, and walks a tree into paragraphs."""

import re
from collections import Counter
from collections.abc import Callable
from enum import Enum
from html import escape
from html.entities import html5
from typing import Any, NamedTuple, TypeAlias

from lxml import etree

from textcode.plugin import TextcodeError, caution, listed
from textcode_plugins.readers.decoding import decode
from textcode_plugins.readers.hyphens import RUNS_ON
from textcode_plugins.readers.prose import Prose

Element: TypeAlias = Any

MAX_DEPTH = 256
UNCLOSED = "data-unclosed"  # On a page's root: the tags that open more often than they close.
LOST = "\ufffc"  # Stands for letters that the file does not give.

_ENTITY = re.compile(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&([^\W\d][\w.-]*+);")
_SUBSET = re.compile(r"(?s)<!DOCTYPE[^\[>]*+\[.*?(?:\]\s*+>|\Z)")
_BREAK, _JOIN, _TOKEN, _PAGE = "\0\1\2\3"  # None can occur in XML.
_WRAP = re.compile(r"\n\s+")
_JOINT = re.compile(rf"{_JOIN}[\s{_JOIN}{_TOKEN}{_PAGE}]*")
_HYPHEN_AT_PAGE = re.compile(rf"{_PAGE}(?<=[-‐¬⸗].)")
_HYPHENS = tuple("-‐¬⸗=")
_CLOSED_UP = re.compile(rf"{_TOKEN}(?<=[\s'’‘“„«(\[‐‑-].)")
_IN_WORD = r"(?:[^\W\u3040-\u9fff]|[\u0300-\u036f])"
_DAMAGED = re.compile(rf"(?<!{_IN_WORD}){_IN_WORD}*+(?:{LOST}{_IN_WORD}*+)++")
_CONTAINER = re.compile(r"(?i)<(/?)(div|nav|header|section|ul|ol|table)\b[^<>]*+(?<!/)>")
_CDATA = re.compile(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)")


class Role(Enum):
    """What an element does to the text. A heading's role is its level instead."""

    INLINE = ""
    WORD = " "
    WRAP = "\n"  # A printed line ends before it.
    PAGE = _PAGE  # A page ends before it, perhaps inside a word.
    TOKEN = _TOKEN  # It starts a word, unless an apostrophe or the like comes before it.
    JOIN = _JOIN  # The word before it continues after it.
    LINE = "a line ends after it"
    BLOCK = "it is a paragraph, or holds some"
    VERBATIM = "a block whose blank lines count"


class Skip(NamedTuple):
    """The role of an element whose content is not the author's text."""

    reason: str | None = None  # None for what no reader of the document sees
    guessed: bool = False
    instead: str = ""


_PREFIXED = (Role.WORD, Role.WRAP, Role.PAGE, Role.TOKEN, Role.JOIN)
_BLOCKS = (Role.BLOCK, Role.VERBATIM)


class _NoOtherFile(etree.Resolver):  # type: ignore[misc]
    """With `collect_ids` off, lxml asks for a DOCTYPE's DTD whatever its other options say."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(" ", context)


def parse_xml(data: bytes, name: str, encoding: str | None = None) -> tuple[Element, str]:
    """The root of an XML file, and its encoding. Entities reach no file and no network."""
    text, encoding = decode(data, name, encoding)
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
    body, unknown = text.find("</teiHeader>"), dict[str, None]()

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
    text, encoding = decode(data, name, encoding)
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser would drop whatever follows these, as in pages joined into one file.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    text = _CDATA.sub(lambda section: escape(section[1]), text)
    root = etree.fromstring(text.encode() or b" ", parser)
    root = _within_depth(etree.Element("html") if root is None else root, name)
    ends = Counter((closing, tag.lower()) for closing, tag in _CONTAINER.findall(text))
    root.set(UNCLOSED, " ".join(tag for _, tag in ends if ends["", tag] > ends["/", tag]))
    return root, encoding


def _within_depth(root: Element, name: str) -> Element:
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise _too_deep(name)
    return root


def _too_deep(name: str) -> TextcodeError:
    return TextcodeError(
        f"{name} nests its elements deeper than the limit of {MAX_DEPTH}.",
        "Close its open tags, or save it as plain text.",
    )


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str:
    """An attribute in the element's own namespace, which differs between versions of a format."""
    if element is None:
        return ""
    return str(element.get(element.tag[: element.tag.find("}") + 1] + name, ""))


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return str(etree.tostring(element, method="text", encoding=str, with_tail=False))


def transcribe(
    root: Element, role_of: Callable[[Element], Role | Skip | int], prose: Prose
) -> None:
    """Writes the text under an element to `prose`, in one pass."""
    pieces: list[str] = []
    roles: list[Role | Skip | int] = []
    level: int | None = None
    verbatim = False

    def end_paragraph() -> None:
        text = _with_words_whole("".join(pieces), prose)
        pieces.clear()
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
        elif isinstance(role, int) or role in _BLOCKS:
            if pieces:
                end_paragraph()
            level = role if starts and isinstance(role, int) else None
            verbatim = starts and role is Role.VERBATIM
        if starts:
            roles.append(role)
            if isinstance(role, Skip):
                if role.reason:
                    prose.leave_out(text_of(element), role.reason, role.guessed)
                pieces.append(role.instead)
                walk.skip_subtree()
                continue
            if isinstance(role, Role) and role in _PREFIXED:
                pieces.append(role.value)
            if element.text:
                pieces.append(element.text)
        else:
            if role is Role.LINE:
                pieces.append(_BREAK)
            if element.tail and element is not root:
                pieces.append(element.tail)
    end_paragraph()


def _with_words_whole(text: str, prose: Prose) -> str:
    """A paragraph with its marks resolved. What is left of a damaged word would be a false one."""
    if _JOIN in text:
        *parts, last = (part.rstrip(f" \t\n{_PAGE}") for part in _JOINT.split(text))
        joined = (part[:-1] + RUNS_ON if part.endswith(_HYPHENS) else part for part in parts)
        text = "".join(joined) + last
    if _PAGE in text:
        text = _HYPHEN_AT_PAGE.sub("\n", text).replace(_PAGE, "")
    if _TOKEN in text:
        text = _CLOSED_UP.sub("", re.sub(f"{_TOKEN}+", _TOKEN, text)).replace(_TOKEN, " ")
    if LOST in text:
        prose.leave_out("".join(_DAMAGED.findall(text)), "damaged words")
        text = _DAMAGED.sub(" ", text)
    return text
