"""Writes one book in each format that textcode reads, with the apparatus that editions carry.

A book is a list of chapters, and a chapter is a heading and a list of paragraphs. Everything that
is not the author's text says "intruder".
"""

import csv
import io
import json
import textwrap
import zipfile
from html import escape

AUTHOR, TITLE = "Ann Smith", "The Ferry"


def plain(book):
    return "".join("\n\n".join([heading, *paragraphs]) + "\n\n" for heading, paragraphs in book)


def gutenberg(text):
    return (
        f"The Project Gutenberg eBook of {TITLE}\n\nTitle: {TITLE}\n\nAuthor: {AUTHOR}\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***\n\n\nProduced by an intruder\n\n\n"
        f"[Illustration: an intruder]\n\n{text}\n\nEnd of Project Gutenberg's {TITLE}\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***\n\nThe intruder's licence.\n"
    )


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _html_chapter(heading, paragraphs):
    note = '<span class="pagenum">[intruder]</span><a href="#n">[1]</a>'
    body = "".join(f"<p><i>{escape(p[0])}</i>{escape(p[1:])}{note}</p>" for p in paragraphs)
    return f'<h2><a id="c"/>{heading}</h2>{body}<div class="footnote">intruder</div>'


def html(book):
    contents = "".join(f'<li><a href="#c">{heading}</a></li>' for heading, _ in book)
    return (
        f'<!DOCTYPE html><html><head><title>{TITLE}</title><meta name="author" content="{AUTHOR}">'
        "<style>intruder {}</style></head><body><header>intruder</header><nav>intruder</nav>"
        f"<ul>{contents}</ul><script>intruder()</script><!-- intruder -->"
        f"{''.join(_html_chapter(*chapter) for chapter in book)}<footer>intruder</footer></body>"
    ).encode()


def gutenberg_html(book):
    before, after = gutenberg("|").split("|")
    body = "".join(_html_chapter(*chapter) for chapter in book)
    return f"<html><body><pre>{before}</pre>{body}<pre>{after}</pre></body></html>".encode()


def epub(book, **more):
    numbers = range(len(book))
    items = "".join(
        f'<item id="c{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:creator>{AUTHOR}</dc:creator><dc:title>{TITLE}</dc:title></metadata>"
        f'<manifest>{items}<item id="nav" href="nav.xhtml" properties="nav"/></manifest>'
        f'<spine><itemref idref="nav"/>{"".join(f"<itemref idref={_id(n)}/>" for n in numbers)}'
        "</spine></package>"
    )
    pages = {
        f"book/c {n}.xhtml": '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">'
        f'<head><title/><script src="a.js"/></head><body>{_html_chapter(*book[n])}'
        '<aside epub:type="footnote">intruder</aside></body></html>'
        for n in reversed(numbers)
    }
    container = '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>'
    fixed = {"META-INF/container.xml": container, "book/nav.xhtml": "<p>intruder</p>"}
    return zipped({**fixed, "book/a.opf": package, **pages, **more})


def _id(number):
    return f'"c{number}"'


def tei_of(body):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0">'
        f"<teiHeader><fileDesc><titleStmt><title>{TITLE}</title><author>Smith, Ann (1801-1899)"
        "</author></titleStmt><p>intruder</p></fileDesc></teiHeader><text><front>intruder</front>"
        f"<body>{body}</body><back>intruder</back></text></TEI>"
    ).encode()


def tei(book):
    speech = (
        "<sp><speaker>intruder</speaker><p>{}<note>intruder</note></p></sp><stage>intruder</stage>"
    )
    return tei_of(
        "".join(
            f'<div type="chapter"><head>{heading}</head>\n'
            + "\n".join(speech.format(escape(paragraph)) for paragraph in paragraphs)
            + "</div>"
            for heading, paragraphs in book
        )
    )


WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def docx_of(body, **more):
    main = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": main, **more})


def docx(book):
    def paragraph(text, style="Normal"):
        runs = f"<w:r><w:t>{escape(text[0])}</w:t></w:r>"
        runs += f"<w:ins><w:r><w:t>{escape(text[1:])}</w:t></w:r></w:ins>"
        unseen = (
            "<w:del><w:r><w:delText>intruder</w:delText></w:r></w:del>"
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>intruder</w:t></w:r>"
        )
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}{unseen}</w:p>'

    body = paragraph("intruder", "TM1") + "".join(
        paragraph(heading, "Titre1") + "".join(map(paragraph, paragraphs))
        for heading, paragraphs in book
    )
    styles = "".join(
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in (("Titre1", "heading 1"), ("TM1", "toc 1"))
    )
    return docx_of(
        body,
        **{
            "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
            "docProps/core.xml": f"<c><creator>{AUTHOR}</creator><title>{TITLE}</title></c>",
        },
    )


def odt(book):
    body = "".join(
        f'<t:h t:outline-level="1">{heading}</t:h>'
        + "".join(f"<t:p>{escape(p)}<t:note><t:p>intruder</t:p></t:note></t:p>" for p in paragraphs)
        for heading, paragraphs in book
    )
    meta = f"<m><creator>{AUTHOR}</creator><title>{TITLE}</title></m>"
    return zipped({"content.xml": f'<t:text xmlns:t="urn:t">{body}</t:text>', "meta.xml": meta})


def rtf(book):
    def escaped(text):
        return "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in text)

    unseen = r"{\footnote intruder}{\v intruder}{\deleted\revauthdel1 intruder}"
    body = "".join(
        f"{{\\b {escaped(p[0])}}}{escaped(p[1:])}{unseen}\\par\n"
        for heading, paragraphs in book
        for p in (heading, *paragraphs)
    )
    return (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Intruder;}}{\header intruder}"
        rf"{{\info{{\title {TITLE}}}{{\author {AUTHOR}}}}}{body}}}"
    ).encode()


def markdown(book):
    chapters = (
        f"# {heading}\n\n![intruder](a.png)\n\n"
        + "".join(f"[**{p[0]}**{p[1:]}](intruder.html)[^1]\n\n" for p in paragraphs)
        for heading, paragraphs in book
    )
    return (
        f'---\nauthor: {AUTHOR}\ntitle: "{TITLE}"\n---\n<!-- intruder -->\n\n{"".join(chapters)}'
        "```\nintruder\n```\n\n[^1]: An intruder.\n"
    ).encode()


def pdf(book):
    """Pages of 40 lines, each with a running head and a number."""
    lines = []
    for heading, paragraphs in book:
        lines += [(heading, 16), ("", 10)]
        for paragraph in paragraphs:
            wrapped = textwrap.wrap(paragraph, 70, break_on_hyphens=False)
            lines += [(line, 10) for line in [*wrapped, ""]]
    starts = range(0, len(lines), 40)
    head = [("An intruder", 10, 780)] * (len(starts) > 1)
    pages = [
        head
        + [(*line, 740 - 13 * row) for row, line in enumerate(lines[start : start + 40])]
        + [(str(page), 10, 40)]
        for page, start in enumerate(starts, 1)
    ]
    return pdf_of(pages)


def pdf_of(pages):
    """A PDF from pages of (text, size, height on the page, and perhaps left). None is a picture."""
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        f"<</Author({AUTHOR})/Title({TITLE})>>",
    ]
    for n, page in enumerate(pages):
        stream = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        if page is not None:
            stream = "\n".join(
                f"BT /F {size} Tf {(*x, 72)[0]} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
                for text, size, y, *x in page
            )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {6 + 2 * n} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    file, index = io.StringIO(), [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"]
    file.write("%PDF-1.4\n")
    for number, content in enumerate(objects, 1):
        index.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{content}\nendobj\n")
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{file.tell()}"
    return f"{file.getvalue()}{''.join(index)}{trailer}\n%%EOF".encode()


def delimited(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode()


def json_lines(rows):
    return "".join(json.dumps(dict(zip(rows[0], r, strict=True))) + "\n" for r in rows[1:]).encode()


def xlsx(*sheets):
    from openpyxl import Workbook

    workbook, buffer = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


BOOKS = {
    "book.txt": lambda book: plain(book).encode(),
    "gutenberg.txt": lambda book: gutenberg(plain(book)).encode(),
    "book.html": html,
    "gutenberg.htm": gutenberg_html,
    "book.epub": epub,
    "book.xml": tei,
    "book.docx": docx,
    "book.odt": odt,
    "book.rtf": rtf,
    "book.md": markdown,
    "book.pdf": pdf,
}
TABLES = {"rows.csv": delimited, "rows.jsonl": json_lines, "rows.xlsx": xlsx}
