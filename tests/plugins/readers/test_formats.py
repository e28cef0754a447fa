"""What is particular to each format, and the real editions."""

import io
import zipfile
from collections import Counter

import editions
import pytest

import textcode


def words(corpus):
    return " ".join(corpus[0].string().split())


def test_gutenberg_volumes_joined_in_one_file_keep_their_lines(read):
    source = editions.gutenberg("First volume.") + editions.gutenberg("Second volume.")
    corpus = read("a.txt", source)
    assert words(corpus) == "First volume. Second volume."
    line = corpus[0].lines([corpus[0].string().index("Second")])[0]
    assert source.split("\n")[line - 1] == "Second volume."


def test_prose_that_resembles_a_credit_stays(read):
    text = "Produced by the tide, the bank grew.\n\nGutenberg never saw it."
    assert read("a.txt", text)[0].string() == text


def test_the_encoding_option_overrides_detection_but_not_strings(read):
    assert words(read("a.txt", "мир".encode("koi8-r"), encoding="koi8-r")) == "мир"
    assert words(textcode.load_corpus({"a": "мир"}, encoding="koi8-r")) == "мир"


def test_a_file_cut_off_in_mid_character_is_read_with_a_caution(read):
    corpus = read("a.txt", ("The café’s ferry. " * 9 + "é").encode()[:-1])
    assert words(corpus).endswith("café’s ferry. \ufffd")
    assert "garbled in 1 place" in corpus.cautions[0]


def test_markup_may_declare_any_encoding(read):
    text = "Śnieg leżał wśród łąk, a źródło ciągle śpiewało."
    page = f'<html><meta charset="iso-8859-2"><p>{text}'.encode("iso-8859-2")
    assert words(read("a.html", page)) == text


def test_tei_gives_the_editors_reading(read):
    body = (
        "<p>A <choice><sic>fery</sic><corr>ferry</corr></choice> wait\n<lb break='no'/>ed"
        "<fw>12</fw>&mdash;<del>not</del><app><rdg>here</rdg><lem>there</lem></app>"
        "<lb/><w>all</w><w>day</w></p><lg><l>one</l><l>two</l></lg>"
    )
    assert words(read("a.xml", editions.tei_of(body))) == "A ferry waited—there all day one two"


def test_a_tei_corpus_holds_several_texts(read):
    texts = [editions.tei_of(f"<p>{word}</p>").partition(b"\n")[2] for word in ("one", "two")]
    corpus = read("a.xml", b"<teiCorpus>" + b"".join(texts) + b"</teiCorpus>")
    assert [text.string().strip() for text in corpus] == ["one", "two"]


@pytest.mark.parametrize("name", ["book.html", "book.epub", "book.docx", "book.md", "book.pdf"])
def test_unnumbered_chapters_come_from_the_markup(read, name):
    book = [(title, ["The ferry waited. " * 30]) for title in ("Dawn", "Noon", "Dusk")]
    chapters = read(name, editions.BOOKS[name](book), split="chapters")
    assert [text.labels["chapter"] for text in chapters] == ["Dawn", "Noon", "Dusk"]


def test_html_keeps_links_in_prose_and_text_after_its_end(read):
    page = '<p>See <a href="b.html">the ferry</a>.<td>one<td>two</body></html><p>More.'
    assert words(read("a.htm", page)) == "See the ferry. one two More."


def test_markdown_keeps_its_lines(read):
    text = read("a.md", "---\ntitle: A\n---\n# Dawn\n\n```\nx\n```\n\n    Indented *prose*.\n")[0]
    assert text.lines([text.string().index("Indented prose")])[0] == 10


def test_pdf_mends_broken_words_and_drops_footnotes(read):
    lines = ["A well-known ferry was wait-", "ing by the well-", "known bank.1 It left."]
    page = [(line, 10, 700 - 13 * row) for row, line in enumerate(lines)]
    data = editions.pdf_of([[*page, ("1 An intruder.", 8, 100)]])
    expected = "A well-known ferry was waiting by the well-known bank. It left."
    assert words(read("a.pdf", data)) == expected


@pytest.mark.parametrize("delimiter", ",;\t")
def test_tables_as_spreadsheets_save_them(read, delimiter):
    rows = [
        ["Texts", "", "", ""],
        ["", "", "", ""],
        ["ID", " Author Name ", "Full text", "Genre"],
        ["a", "Zoë", 'She said, "go; now",\nand went.', "tale"],
        [],
        ["b", "Ben", "Well, well, well; he stayed.", "essay"],
    ]
    corpus = read("t.csv", editions.delimited(rows, delimiter))
    found = [[t.name, t.author, t.string(), t.labels["genre"]] for t in corpus]
    assert found == [rows[3], rows[5]]
    assert corpus[1].lines([0])[0] == 7


def test_columns_can_be_named(read):
    table = "who,said,when\nAnn,It rained.,May\nBen,It snowed.,June\nCy,,July\n"
    corpus = read("t.csv", table, text_column="Said", author_column="who", name_column="when")
    assert [(text.name, text.author) for text in corpus] == [("May", "Ann"), ("June", "Ben")]
    assert "July" in corpus.cautions[0]


def test_a_table_of_labels_may_have_colour_codes(read, tmp_path):
    rows = "file,author\n\x1b[32ma.txt\x1b[0m,\x1b[1;31mZoë\x1b[0m\n"
    (tmp_path / "labels.csv").write_bytes(rows.encode())
    assert read("a.txt", "It rained.", metadata=tmp_path / "labels.csv")[0].author == "Zoë"


@pytest.mark.parametrize(
    "creators",
    [
        '<dc:creator xmlns:o="urn:o" o:role="trl">Tom Lee</dc:creator>',
        '<dc:creator id="t">Tom Lee</dc:creator><meta refines="#t" property="role">trl</meta>',
    ],
)
def test_an_epubs_translator_is_not_its_author(read, creators):
    book = [("One", ["It rained."])]
    package = zipfile.ZipFile(io.BytesIO(editions.epub(book))).read("book/a.opf").decode()
    package = package.replace("<metadata>", f"<metadata>{creators}")
    assert read("a.epub", editions.epub(book, **{"book/a.opf": package}))[0].author == "Ann Smith"


def test_rich_text_in_its_own_code_page(read):
    link = r'{\field{\*\fldinst{HYPERLINK "http://a.org"}}{\fldrslt{\ul the ferry}}}'
    source = rf"{{\rtf1\ansi\ansicpg1251 \'ec\'e8р \u-10176?\u-9216? {link} left.\par}}"
    assert words(read("a.doc", source.encode("cp1251"))) == "мир \U00020000 the ferry left."
    assert words(read("a.rtf", r"{\rtf1\v hidden \v0 l’écluse}")) == "l’écluse"


@pytest.mark.parametrize(
    ("name", "table"), [("t.csv", "text\nIt rained."), ("t.jsonl", '{"text": "It rained."}')]
)
def test_a_table_pasted_with_its_fence(read, name, table):
    corpus = read(name, f"```{name[2:]}\n{table}\n```\n")
    assert (words(corpus), corpus.cautions) == ("It rained.", ())


def test_tab_separated_dialogue_keeps_its_quotes(read):
    assert words(read("t.tsv", 'author\ttext\nAnn\t"Go," she said.\n')) == '"Go," she said.'


def test_exported_posts_lose_their_markup_and_colours(read):
    post = '<p>A <a href=\\"x\\">f</a>erry<br/>&amp; \\u001b[1mR&D, a<b or c>d.</p>'
    assert words(read("t.json", f'[{{"text": "{post}"}}]')) == "A ferry & R&D, a<b or c>d."


def test_rows_of_two_tables_keep_apart(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("text\nIt rained.\n")
    assert textcode.load_corpus([tmp_path / "a.csv", tmp_path / "b.csv"]).names == ["a/1", "b/1"]


def test_a_workbook_says_what_it_leaves_out(read):
    data = editions.xlsx([["note"]], [["text"], ["go on." * 5461 + "x"]], [["text"], ["More."]])
    cautions = " ".join(read("t.xlsx", data).cautions)
    assert "32,767" in cautions
    assert "first of the 2 sheets" in cautions


@pytest.mark.parametrize(
    "pair",
    [("formats/alice.tei.xml", "formats/alice.epub"), ("peter-pan.txt", "formats/peter-pan.htm")],
)
def test_real_editions_agree(data, pair):
    a, b = (Counter(ids.tolist()) for ids in textcode.load_corpus([data / n for n in pair]).words)
    assert (a & b).total() >= 0.98 * max(a.total(), b.total())


def test_macbeth_is_only_what_is_spoken(data):
    text = textcode.load_corpus(data / "formats/macbeth.tei.xml")[0]
    assert text.author == "William Shakespeare"
    assert text.string().startswith("When shall we three")
    assert not any(sign in text.string() for sign in ("MACBETH", "WITCH", "They exit", "Enter M"))
