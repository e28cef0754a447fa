"""Every form in which users have a text gives the tokens of the clean text."""

import re
import textwrap
import unicodedata
from functools import partial
from html import escape

import editions
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textcode

WORDS = (
    "the ferry was waiting and she didn't fight for it, children's café first naïve office "
    'well-known lights "turned over" at last -- though nobody... knew 1847 why'
)
sentences = st.builds(
    lambda opening, words, end: f"{opening} {' '.join(words)} again{end}",
    st.sampled_from(["Then the", "Mr. Brown and the", "She said that the"]),
    st.lists(st.sampled_from(WORDS.split()), min_size=8, max_size=25),
    st.sampled_from(".?!"),
)
paragraphs = st.lists(sentences, min_size=1, max_size=4).map(" ".join)
books = st.lists(st.lists(paragraphs, min_size=2, max_size=4), min_size=2, max_size=4).map(
    lambda chapters: [(f"CHAPTER {n}", chapter) for n, chapter in enumerate(chapters, 1)]
)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in text.split("\n"))


PRINTERS = {
    "curly": lambda text: re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’"),
    "dashes": lambda text: text.replace("--", "—").replace("...", "…"),
    "italics": lambda text: text.replace(" ferry ", " _ferry_ "),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "spaces": lambda text: text.replace("the ", "the\xa0").replace("was ", "was \u200b"),
    "soft hyphens": lambda text: text.replace("waiting", "wait\xading"),
    "ligatures": lambda text: text.replace("fi", "ﬁ"),
    "full width": lambda text: text.replace("last", "ｌａｓｔ").replace("?", "？"),
    "wrapped": wrapped,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "scraped": lambda text: escape(text).replace("é", "&eacute;").replace("\n\n", "<br />\n\n"),
    "gutenberg": editions.gutenberg,
}


@pytest.fixture(scope="module")
def read(read):
    return partial(read, tokenizer="english")


def seen(corpus):
    """All that any model or measure can see of each text."""
    streams = (corpus.tokens, corpus.marks)
    return [[[each.vocabulary[item] for item in ids] for ids in each] for each in streams]


@given(
    books,
    st.sets(st.sampled_from(list(PRINTERS))),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
)
def test_typography_line_ends_and_encoding_leave_no_trace(read, book, habits, line_end, encoding):
    text = clean = editions.plain(book)
    for habit in (each for each in PRINTERS if each in habits):
        text = PRINTERS[habit](text)
    form = read("form.TXT", text.replace("\n", line_end).encode(encoding))
    assert seen(form) == seen(read("clean.txt", clean.encode()))
    assert len(form[0].chapters()) == len(book)


@pytest.mark.parametrize("name", list(editions.BOOKS)[1:])
@settings(max_examples=12)
@given(books)
def test_each_format_gives_the_authors_text_and_chapters(read, name, book):
    clean, form = (
        read("clean.txt", editions.plain(book).encode()),
        read(name, editions.BOOKS[name](book)),
    )
    assert seen(form) == seen(clean)
    assert seen(form.chapters()) == seen(clean.chapters())
    assert [chapter.title for chapter in form[0].chapters()] == [heading for heading, _ in book]
    assert (form[0].author, form[0].labels["title"]) == (editions.AUTHOR, editions.TITLE)


@pytest.mark.parametrize("name", editions.TABLES)
@settings(max_examples=10)
@given(books)
def test_rows_of_a_table_are_texts(read, name, book):
    texts = {str(n): editions.plain([chapter]) for n, chapter in enumerate(book, 1)}
    rows = [("Author", "Text"), *((f"Writer {n}", text) for n, text in texts.items())]
    form = read(name, editions.TABLES[name](rows))
    assert seen(form) == seen(textcode.load_corpus(texts, tokenizer="english"))
    assert [text.author for text in form] == [author for author, _ in rows[1:]]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Elle n’était pas à l’écluse où le cœur s’arrête, près du château."),
        ("cp1250", "Příliš žluťoučký kůň stál u řeky a čekal, až přijede přívoz."),
        ("mac-roman", "Elle n’était pas à l’écluse où le cœur s’arrête, près du château."),
        ("mac-roman", "Die Fähre lag am Ufer, und über dem Fluß hörte man die Möwen rufen."),
        ("cp850", "Die Fähre lag am Ufer, und über dem Fluß hörte man die Möwen rufen."),
        ("cp850", "À midi, elle était déjà près du château. Être là, à l'écluse, suffit."),
        ("iso8859-2", "Łódź stała przy brzegu, a ktoś właśnie śpiewał o pięknej książce."),
        ("cp852", "Łódź stała przy brzegu, a ktoś właśnie śpiewał o pięknej książce."),
        ("iso8859-5", "Паром стоял у берега, и никто не знал, когда он отправится."),
        ("iso8859-7", "Το καράβι περίμενε στο λιμάνι και κανείς δεν ήξερε γιατί."),
        ("tis-620", "เรือข้ามฟากจอดอยู่ที่ท่าน้ำ และไม่มีใครรู้ว่าจะออกเมื่อไร"),
        ("iso2022-jp", "渡し船は岸に止まっていて、いつ出るのか誰も知らなかった。"),
        ("cp1251", "Паром стоял у берега, и никто не знал, когда он отправится."),
        ("koi8-r", "Паром стоял у берега, и никто не знал, когда он отправится."),
        ("cp866", "Паром стоял у берега, и никто не знал, когда он отправится."),
        ("euc-jp", "渡し船は岸に止まっていて、いつ出るのか誰も知らなかった。"),
        ("cp1253", "Το καράβι περίμενε στο λιμάνι και κανείς δεν ήξερε γιατί."),
        ("gb18030", "渡船停在岸边，没有人知道它什么时候才会开走。"),
        ("big5", "渡船停在岸邊，沒有人知道它什麼時候才會開走。"),
        ("shift_jis", "渡し船は岸に止まっていて、いつ出るのか誰も知らなかった。"),
    ],
)
def test_legacy_encodings_are_detected(read, encoding, text):
    assert read("old.txt", (text * 5).encode(encoding))[0].string() == text * 5


@given(st.integers(3, 30), st.booleans())
def test_chinese_scripts_wraps_and_periods_leave_no_trace(read, width, traditional):
    clean = "话说渡船停在岸边，没有人知道它何时开走。众人都说这是一件怪事。" * 3
    text = clean.translate(
        str.maketrans("话说边没时开众这", "話說邊沒時開眾這" if traditional else "话說边沒时開众這")
    )
    lines = "\r\n".join(text[at : at + width] for at in range(0, len(text), width))
    form = read("form.txt", lines.replace("。", "．").encode("gb18030"))
    assert seen(form) == seen(read("clean.txt", clean.encode()))


def test_a_folder_of_mixed_formats_and_its_zip_give_the_clean_distances(tmp_path):
    sample = textcode.load_corpus("@sample")
    clean, files = {}, {}
    for text, (name, write) in zip(sample, editions.BOOKS.items(), strict=False):
        book = [("CHAPTER 1", [" ".join(p.split()) for p in text.string().strip().split("\n\n")])]
        book = [(heading, [f"So {p}" for p in body]) for heading, body in book]
        clean[text.name] = editions.plain(book)
        files[f"{text.name}.{name.split('.')[1]}"] = write(book)
    (tmp_path / "mixed").mkdir()
    for name, data in files.items():
        (tmp_path / "mixed" / name).write_bytes(data)
    archive = {f"mixed/{name}": data for name, data in files.items()}
    (tmp_path / "a.zip").write_bytes(editions.zipped(archive | {"__MACOSX/mixed/._a": b"\0"}))
    results = [
        textcode.compare(source, measure="burrows", words=100)
        for source in (clean, tmp_path / "mixed", tmp_path / "a.zip")
    ]
    expected, *others = (list(result.tables["distances"]) for result in results)
    assert others == [expected, expected]
    assert list(results[2].tables["nearest"]) == list(results[1].tables["nearest"])
