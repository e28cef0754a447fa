"""Which parts of a Word document are its author's text."""

import posixpath
import re
from email import message_from_bytes

from lxml import etree

from textcode.plugin import Archive, caution
from textcode_plugins.readers.markup import (
    Element,
    attribute,
    local_name,
    parse_html,
    parse_xml,
    text_of,
)
from textcode_plugins.readers.prose import Prose
from textcode_plugins.readers.rtf import Rtf
from textcode_plugins.readers.text import PlainText
from textcode_plugins.readers.webpage import transcribe_page

_APPARATUS_STYLE = re.compile(r"toc |contents|caption|table of figures|index ")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WRITTEN = ["{*}t", *(f"{{*}}{tag}" for tag in _SIGNS)]
# What is left out, by reason and whether that is a guess. A fallback repeats its neighbour.
_UNSEEN = {
    "Fallback tabs pPrChange rPrChange": None,
    "del moveFrom": ("deletions", False),
    "drawing pict AlternateContent": ("text boxes", True),
    "rt": ("ruby readings", False),
}


def transcribe_word(archive: Archive, name: str, prose: Prose, *, nested: bool = False) -> None:
    main = next((m for m in archive.sizes if re.fullmatch(r"word/document\d*\.xml", m)), None)
    main = main or "word/document.xml"
    root, _ = parse_xml(archive.read(main), name)
    # A drop cap is a paragraph of its own, and one whose mark is deleted runs on into the next.
    unended = {
        paragraph
        for paragraph in root.iter("{*}p")
        if attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
        or any(local_name(e) in ("del", "moveFrom") for e in paragraph.iterfind("{*}pPr/{*}rPr/*"))
    }
    _strip_unseen(root, prose)
    styles = {}
    if "word/styles.xml" in archive.sizes:
        sheet, _ = parse_xml(archive.read("word/styles.xml"), name)
        styles = {attribute(style, "styleId"): style for style in sheet.iter("{*}style")}
    # Styles keep their English names in every language of Word; their ids do not.
    names = {key: attribute(style.find("{*}name")).lower() for key, style in styles.items()}
    levels = {key: attribute(style.find("{*}pPr/{*}outlineLvl")) for key, style in styles.items()}

    text, inserted = "", _inserted_files(archive, main, name)
    for block in root.iter("{*}p", "{*}altChunk"):
        if local_name(block) == "altChunk":
            member = inserted.pop(block.xpath("string(@*[local-name() = 'id'])"), "")
            if nested or not _transcribe_inserted(archive, member, name, prose):
                caution(f"An inserted file in {name} is left out. Save the document again in Word.")
            continue
        text += "".join(e.text or _SIGNS.get(local_name(e), "") for e in block.iter(_WRITTEN))
        if block in unended:
            continue
        key = attribute(block.find("{*}pPr/{*}pStyle"))
        style = names.get(key, key.lower())
        outline = attribute(block.find("{*}pPr/{*}outlineLvl")) or levels.get(key, "")
        level = int(outline) + 1 if re.fullmatch("[0-8]", outline) else None
        if heading := re.fullmatch(r"heading ?([1-9])", style):
            level = int(heading[1])
        if _APPARATUS_STYLE.match(style):
            prose.leave_out(text, "contents and captions", guessed=True)
        else:
            prose.paragraph(text, level)
        text = ""
    prose.paragraph(text)
    for member in {f"word/{part}.xml" for part in ("footnotes", "endnotes")} & archive.sizes.keys():
        prose.leave_out(text_of(parse_xml(archive.read(member), name)[0]), "notes")


def _strip_unseen(root: Element, prose: Prose) -> None:
    for tags, why in _UNSEEN.items():
        for tag in (f"{{*}}{each}" for each in tags.split()):
            if why:
                written = (t for e in root.iter(tag) for t in e.iter("{*}t", "{*}delText"))
                prose.leave_out("".join(each.text or "" for each in written), *why)
            etree.strip_elements(root, tag)
    for hidden in list(root.iterfind(".//{*}r/{*}rPr/{*}vanish")):
        if attribute(hidden) not in ("0", "false", "off"):
            run = hidden.getparent().getparent()
            prose.leave_out(text_of(run), "hidden text", guessed=True)
            run.clear()


def _inserted_files(archive: Archive, main: str, name: str) -> dict[str, str]:
    """The members that a document holds whole, in their own format, by their ids."""
    listing = f"word/_rels/{posixpath.basename(main)}.rels"
    links = parse_xml(archive.read(listing), name)[0] if listing in archive.sizes else ()
    targets = {link.get("Id"): posixpath.join("/word", link.get("Target", "")) for link in links}
    return {key: posixpath.normpath(target).lstrip("/") for key, target in targets.items()}


def _transcribe_inserted(archive: Archive, member: str, name: str, prose: Prose) -> bool:
    if member not in archive.sizes:
        return False
    data, extension = archive.read(member), posixpath.splitext(member)[1].lower()
    if extension.startswith(".mht"):
        pages = (p for p in message_from_bytes(data).walk() if p.get_content_type() == "text/html")
        page = next((each.get_payload(decode=True) for each in pages), None)
        data, extension = (page, ".html") if isinstance(page, bytes) else (data, "")
    if data.startswith(b"PK"):
        transcribe_word(Archive(data, name), name, prose, nested=True)
    elif extension in (".htm", ".html", ".xhtml"):
        transcribe_page(parse_html(data, name)[0], prose, standalone=False)
    elif extension in (".rtf", ".txt"):
        for document in (Rtf() if extension == ".rtf" else PlainText()).read(data, name):
            prose.paragraph(document.text)
            prose.left_out += document.left_out
    else:
        return False
    return True
