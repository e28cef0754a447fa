"""Files as editors, spreadsheets and archives of old really hand them over."""

import io
import json
import sys

import editions
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode

FRENCH = "Le bac était à l’écluse, près du château.\n" * 30


def rows_of(corpus):
    return [(text.author, text.string()) for text in corpus]


@pytest.mark.parametrize("text", [FRENCH, "Паром стоял у берега.\n" * 30, "渡船停在岸边。\n" * 30])
@pytest.mark.parametrize("stray", [b"\x92", FRENCH.encode("cp1252") * 3], ids=["byte", "volume"])
def test_stray_bytes_never_garble_the_rest_of_a_file(read, text, stray):
    data = text.encode() + stray + b" End."
    with pytest.raises(textcode.TextcodeError, match=r"a\.txt mixes UTF-8 .* line 31"):
        read("a.txt", data)
    forced = read("a.txt", data, encoding="utf-8")
    assert forced[0].string().startswith(text)
    assert "garbled" in forced.cautions[0]


@pytest.mark.parametrize(
    "data",
    [
        FRENCH.encode().decode("cp1252"),
        FRENCH.encode("ascii", "replace"),
        ("Łódź stała, a ktoś właśnie śpiewał o książce. " * 9).encode("l2").decode("cp1250"),
    ],
)
def test_every_command_names_a_garbled_text(cli, tmp_path, data):
    (tmp_path / "bad.txt").write_bytes(data.encode() if isinstance(data, str) else data)
    for _ in ("cold", "cached"):
        run = cli("compare", "@sample", tmp_path / "bad.txt", "--measure", "burrows")
        assert "is garbled" in " ".join(run.err.split())


def test_web_addresses_are_not_garbled(read):
    assert read("a.txt", "See a.org/list?page=2 for more. " * 9).cautions == ()


@pytest.mark.parametrize(
    ("header", "ending"),
    [
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\n[Portions of this header are "
            "an intruder.]\n\nThis etext was typed by an intruder.",
            "**The end of Project Gutenberg Etext of The Ferry",
        ),
        ("*SMALL PRINT! FOR COPYRIGHT PROTECTED ETEXTS*END*", "*** START: FULL LICENSE ***"),
        ("*** Start of this Project Gutenberg Etext ***", "Ende dieses Projekt Gutenberg Etextes"),
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK 11 ***",
            "            *** END OF THE PROJECT GUTENBERG EBOOK 11 ***",
        ),
    ],
)
def test_gutenbergs_wrapping_through_the_years(read, header, ending):
    corpus = read("a.txt", f"An intruder\n{header}\n\nThe ferry.\n\n{ending}\nAn intruder")
    assert corpus[0].string().strip() == "The ferry."


lines = st.sampled_from(["Oars, rope, tar.", "Wait; no.", 'He said, "no; never".', "", "a\tb | c"])
cells = st.builds(
    lambda some, times: "\n".join(["So it went.", *some * times, "It was over."]),
    st.lists(lines, max_size=3),
    st.sampled_from([1, 30, 300]),
)


@given(st.lists(cells, min_size=1, max_size=4), st.sampled_from(",;\t|"), st.sampled_from([1, -1]))
def test_long_cells_do_not_hide_the_separator(read, texts, delimiter, order):
    rows = [("Smith, Ann", text) for text in texts]
    table = [row[::order] for row in [("author", "text"), *rows]]
    assert rows_of(read("a.csv", editions.delimited(table, delimiter))) == rows


def test_quotation_marks_in_tab_separated_prose_join_no_rows(read):
    rows = [("Ann", '"No, not the ferry.'), ("Ben", 'It left at dusk."')]
    assert rows_of(read("a.tsv", "author\ttext\n" + "\n".join(map("\t".join, rows)))) == rows


def test_excels_unicode_text_is_a_table_and_prose_is_not(read):
    data = "Author\tText\r\nAnn\tThe ferry left.\r\n".encode("utf-16")
    assert rows_of(read("a.txt", data)) == [("Ann", "The ferry left.")]
    essay = "Author, Text, Reader\n\nAn essay."
    assert rows_of(read("a.txt", essay)) == [(None, essay)]


def test_nested_json_gives_names_and_paragraphs(read):
    paragraphs = ["The ferry left at dusk.", "Nobody was on it."]
    record = {"text": paragraphs, "user": {"name": "Ann", "followers": 3}}
    assert rows_of(read("a.jsonl", json.dumps(record))) == [("Ann", "\n\n".join(paragraphs))]


def test_words_web_page_has_no_notes_and_no_account_for_an_author(read):
    page = (
        '<html><meta name=Author content="Microsoft Office User"><p class=MsoToc1>intruder</p>'
        "<p class=MsoNormal>The ferry.</p><p class=MsoFootnoteText>intruder</p>"
    )
    assert rows_of(read("a.htm", page)) == [(None, "The ferry.\n\n")]


@pytest.mark.parametrize("name", ["book.txt", "book.xml", "book.html", "book.pdf", "rows.csv"])
def test_standard_input_is_known_by_its_content(monkeypatch, name):
    rows, book = [("author", "text"), ("Ann", "The ferry left.")], [("The", ["ferry left."])]
    data = editions.delimited(rows) if name in editions.TABLES else editions.BOOKS[name](book)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert textcode.load_corpus("-")[0].string().split() == ["The", "ferry", "left."]


def test_an_epub_is_known_without_its_extension(data, read):
    book = data / "formats/alice.epub"
    assert read("alice", book.read_bytes())[0].string() == textcode.load_corpus(book)[0].string()


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(textcode.TextcodeError, match="Standard input is closed"):
        textcode.load_corpus("-")
