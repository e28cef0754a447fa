"""No text is dropped in silence, and what is not the author's is dropped."""

import editions
import pytest

import textcode

FIRST, SECOND = "The ferry left at dusk.", "Nobody was on it but the dog."
BOTH = "the ferry left at dusk nobody was on it but the dog"
BOOK = [("CHAPTER 1", [FIRST * 20])]


def paragraph(text, run="", properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def inserted(member, content):
    links = f'<Relationships><Relationship Id="a" Target="/word/{member}"/></Relationships>'
    body = paragraph(FIRST) + '<w:altChunk xmlns:r="urn:r" r:id="a"/>'
    more = {"word/_rels/document.xml.rels": links, f"word/{member}": content}
    return editions.docx_of(body, **more)


AUSTRALIA = (
    "Title: The Ferry\nAuthor: Ann Smith\n* A Project Gutenberg of Australia eBook *\n"
    "eBook No.: 1.txt\n\nAn intruder's terms are at\nhttp://gutenberg.net.au/licence.html\n\n"
    "To contact Project Gutenberg of Australia go to http://gutenberg.net.au\n\n------------\n\n"
    "Title: The Ferry\nAuthor: Ann Smith\n\n{}\n\nEnd of this Project Gutenberg of Australia eBook"
)
WHOLE = {
    "break.md": f"{FIRST}\n\n~~~\n\n{SECOND}",
    "two-breaks.md": f"{FIRST}\n~~~\n{SECOND}\n~~~\n",
    "ornament.md": f"{FIRST}\n\n~~~ * ~~~\n\n{SECOND}",
    "code.md": f"~~~\n\n{FIRST}\n\n~~~\nx = f(1)\n~~~\n\n~~~ text\nSo it is.\n~~~\n\n{SECOND}",
    "page.html": f'<p>{FIRST}<span class="pageno">Page 2</span><div class="pagebreak"><p>{SECOND}',
    "open.html": f'<p>{FIRST}</p><div class="nav"><a href="b.html">Next</a><p>{SECOND}</p>',
    "open-nav.html": f'<body><nav><a href="b.html">Next</a><p>{FIRST}<p>{SECOND}</body>',
    "closed.html": f'<div class="nav">You are on the first page.</div><p>{FIRST}<p>{SECOND}',
    "last.html": f'<p>{FIRST}<p>{SECOND}<div class="nav">You are on the last page.</div>',
    "cdata.epub": editions.epub(BOOK, **{"book/c 0.xhtml": f"<p>{FIRST} <![CDATA[{SECOND}]]></p>"}),
    "shown.docx": editions.docx_of(paragraph(FIRST) + paragraph(SECOND, '<w:vanish w:val="off"/>')),
    "html.docx": inserted("a.html", f"<p>{SECOND}"),
    "mht.docx": inserted("a.mht", f"Content-Type: text/html\n\n<p>{SECOND}"),
    "rtf.docx": inserted("a.rtf", f"{{\\rtf1 {SECOND}}}"),
    "docx.docx": inserted("a.docx", editions.docx_of(paragraph(SECOND))),
    "drop-cap.docx": editions.docx_of(
        paragraph("T", properties='<w:framePr w:dropCap="drop"/>')
        + paragraph(FIRST[1:])
        + paragraph(SECOND[:3], properties="<w:rPr><w:del/></w:rPr>")
        + paragraph(SECOND[3:])
    ),
    "caption.txt": f"{FIRST}\n\n[Illustration: A dog [see [1] above] asleep.]\n\n{SECOND}",
    "notice.txt": f"{FIRST}\n\n<<THIS ELECTRONIC VERSION OF THE WORKS IS\nAN INTRUDER>>\n{SECOND}",
    "australia.txt": AUSTRALIA.format(f"{FIRST} {SECOND}"),
}  # fmt: skip


@pytest.mark.parametrize("name", WHOLE)
def test_the_authors_text_and_nothing_else(words_of, name):
    assert words_of(name, WHOLE[name]) == BOTH


@pytest.mark.parametrize("wrap", [str, editions.gutenberg])
@pytest.mark.parametrize(
    "line",
    [
        "The end of Project Gutenberg was foretold.",
        "The end of Project Gutenberg's First Decade came.",
        "End of the Project Gutenberg era, they said.",
        "The end of the Project Gutenberg ebook era came.",
    ],
)
def test_prose_about_gutenberg_ends_no_book(words_of, line, wrap):
    assert words_of("a.txt", wrap(f"So.\n\n{line}\n\n{FIRST} {SECOND}")).endswith(BOTH)


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.docx", inserted("a.bin", "x"), "inserted file"),
        ("a.xml", editions.tei_of(f'{FIRST}<xi:include xmlns:xi="urn:x" href="b.xml"/>'), "b.xml"),
    ],
)
def test_what_cannot_be_read_is_named(read, name, data, named):
    assert named in read(name, data).cautions[0]


@pytest.mark.parametrize(
    "text", ["yes/no and/or maybe", "<html> <nav>yes</nav>", "text,author\na,b"]
)
def test_a_string_is_plain_text(text):
    assert textcode.load_corpus({"a": text})[0].string() == text


@pytest.mark.parametrize("types", [("acte", "act", "Act"), ("", "", "chapter"), ("a", "a", "act")])
def test_splitting_loses_no_act_however_its_type_is_spelt(read, types):
    play = editions.tei_of("".join(f'<div type="{each}"><p>{FIRST}</p></div>' for each in types))
    assert read("a.xml", play, split="chapters").words.lengths.tolist() == [5, 5, 5]


def test_splitting_says_when_much_precedes_the_first_chapter(read):
    text = FIRST * 20 + "".join(f"\n\nCHAPTER {n}\n\n{SECOND * 30}" for n in (1, 2, 3))
    assert "precedes the first chapter" in read("a.txt", text, split="chapters").cautions[0]


@pytest.mark.parametrize("name", [*editions.BOOKS][1:])
def test_every_reader_accounts_for_the_apparatus(read, name):
    book = [(f"CHAPTER {number}", [f"{FIRST} " * 9] * 9) for number in (1, 2)]
    corpus = read(name, editions.BOOKS[name](book))
    assert 0 < sum(each.share for each in corpus[0].left_out) < 0.2
    assert corpus.cautions == ()


@pytest.mark.parametrize(
    ("name", "page", "reason"),
    [
        ("a.html", "<p>{0}</p><aside>{0}</aside>", "asides"),
        ("a.html", "<main>{0}</main><p>{0}</p>", "text outside <main>"),
        ("a.html", '<p>{0}</p><div class="footnote">{0}', "notes"),
        ("a.md", "{0}\n\n```\n{0}\n```", "code"),
        ("a.md", "{0}\n\n<!-- {0}", "comments and scripts"),
    ],
)
def test_a_guess_that_leaves_out_much_is_shown_and_cautioned(cli, tmp_path, name, page, reason):
    (tmp_path / name).write_text(page.format(f"{FIRST} " * 100))
    for _ in ("cold", "cached"):
        assert f"50% of a (as {reason})" in " ".join(cli("tokenize", tmp_path).err.split())
    tables = textcode.check(tmp_path).tables
    assert list(tables["left_out"].rows()) == [("a", reason, pytest.approx(0.5, 0.01), True)]
    assert "much left out" in tables["findings"]["problem"]
    assert reason in cli("check", tmp_path).out


def test_a_file_of_nothing_but_apparatus_says_so(read):
    with pytest.raises(textcode.TextcodeError, match="no words but its code"):
        read("a.md", f"```\n{FIRST}\n```")
