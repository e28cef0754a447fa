"""Bad input gets one line that names the file and the cause, and spoils no folder."""

import io
import struct
import tracemalloc
import zipfile

import editions
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textcode

BOOK = [("CHAPTER 1", ["The ferry waited."])]
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def claiming(size, member):
    """An archive whose one member says that it unpacks to `size` bytes."""
    data = bytearray(editions.zipped({member: "word " * 1000}))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, size)
    return bytes(data)


def with_doctype(declarations, body):
    return editions.tei_of(body).replace(b"\n", f"<!DOCTYPE TEI [{declarations}]>".encode())


LOCK = {"META-INF/encryption.xml": '<e><CipherReference URI="book/c%200.xhtml"/></e>'}
BAD = {
    "binary.txt": (bytes(range(256)) * 9, "binary"),
    "plain.rtf": (b"word", "RTF"),
    "scan.pdf": (editions.pdf_of([None, None]), "scanned"),
    "cut.pdf": (editions.pdf(BOOK)[:99], "damaged"),
    "cut.zip": (editions.zipped({"a.txt": "word"})[:-30], "damaged"),
    "cut.epub": (editions.epub(BOOK)[:300], "damaged"),
    "other.docx": (editions.zipped({"a.txt": "word"}), "damaged"),
    "other.xlsx": (editions.zipped({"a.txt": "word"}), "damaged"),
    "locked.epub": (editions.epub(BOOK, **LOCK), "DRM"),
    "bomb.zip": (claiming(2**30, "a.txt"), "512 MiB"),
    "bomb.docx": (claiming(2**30, "word/document.xml"), "512 MiB"),
    "bomb.xlsx": (claiming(2**30, "xl/a.xml"), "512 MiB"),
    "liar.zip": (claiming(10, "a.txt"), "damaged"),
    "deep.xml": (editions.tei_of("<div>" * 254 + "word" + "</div>" * 254), "256"),
    "deeper.xml": (editions.tei_of("<div>" * 9999 + "word" + "</div>" * 9999), "256"),
    "deep.html": (b"<div>" * 9999 + b"word", "256"),
    "laughs.xml": (with_doctype('<!ENTITY e0 "ha">' + LAUGHS, "&e9;"), "entity"),
    "open.xml": (editions.tei_of("<p>word"), "well-formed"),
    "other.xml": (b"<list><item>word</item></list>", "TEI"),
    "labels.csv": (b"file,author\na,Ann\n", "--text-column"),
    "names.csv": (b"text,author\nAnn_The ferry,Ann\n", "--metadata"),
    "spilt.csv": (b"author,text\nAnn,It rained.\nBen,Well, no.\nCy,It snowed.\n", "line 3"),
    "open.csv": (b'author,text\nAnn,"It rained.\nBen,No.\n', "line 2"),
    "cut.jsonl": (b'{"text": "It rained."}\n{"text": "It', "Line 2"),
    "comma.json": (b'[\n{"text": "It rained."},\n]', "Line 3"),
    "report.html": (b'<meta name="generator" content="textcode"><p>word', "report"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_alone_and_named_in_a_folder(cli, tmp_path, name):
    data, cause = BAD[name]
    (tmp_path / name).write_bytes(data)
    alone = cli("check", tmp_path / name)
    assert alone.status == 1
    assert [line for line in alone.err.splitlines() if name in line and cause in line]
    (tmp_path / "good.txt").write_text("The ferry waited.")
    among = textcode.load_corpus(tmp_path)
    assert among.names == ["good"]
    assert name in among.cautions[0]
    assert (tmp_path / name).read_bytes() == data


def test_the_deepest_allowed_xml_and_its_own_entities_are_read(tmp_path):
    body = "<div>" * 253 + "&w;" + "</div>" * 253
    (tmp_path / "a.xml").write_bytes(with_doctype('<!ENTITY w "word">', body))
    assert textcode.load_corpus(tmp_path)[0].string().strip() == "word"


def test_entities_reach_no_file(tmp_path):
    (tmp_path / "private").write_text("secret")
    entity = f'<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">'
    (tmp_path / "a.xml").write_bytes(with_doctype(entity, "<p>word &e;</p>"))
    with pytest.raises(textcode.TextcodeError, match="entity"):
        textcode.load_corpus(tmp_path / "a.xml")


@pytest.mark.parametrize(
    "doctype",
    ['TEI SYSTEM "{}"', 'TEI PUBLIC "-//A//B" "{}"', 'TEI [<!ENTITY % a SYSTEM "{}">%a;]'],
)
def test_a_dtd_is_never_opened(tmp_path, doctype):
    (tmp_path / "a.dtd").write_text('<!ENTITY e "secret">')
    prolog = f"<!DOCTYPE {doctype.format((tmp_path / 'a.dtd').as_uri())}>".encode()
    (tmp_path / "a.xml").write_bytes(editions.tei_of("<p>word &e;</p>").replace(b"\n", prolog))
    corpus = textcode.load_corpus(tmp_path / "a.xml")
    assert corpus.words.vocabulary == ["word"]
    assert "does not define &e;" in corpus.cautions[0]


def test_a_text_without_spaces_takes_memory_in_proportion(tmp_path):
    (tmp_path / "a.txt").write_text("thedimsun" * 1000)
    textcode.check({"first": "Loads the kernels."})
    tracemalloc.start()
    textcode.check(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate((512 << 20) + 1)
    with pytest.raises(textcode.TextcodeError, match=r"huge\.txt.*512 MiB"):
        textcode.load_corpus(tmp_path)


def test_a_compression_that_cannot_be_bounded_is_refused(tmp_path):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "word")
    (tmp_path / "a.zip").write_bytes(buffer.getvalue())
    with pytest.raises(textcode.TextcodeError, match="Unpack it first"):
        textcode.load_corpus(tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("encoding", "cause"), [("ascii", "not written in"), ("x", "no text encoding")]
)
def test_a_wrong_encoding_is_named(tmp_path, encoding, cause):
    (tmp_path / "a.txt").write_bytes("café".encode())
    with pytest.raises(textcode.TextcodeError, match=cause):
        textcode.load_corpus(tmp_path, encoding=encoding)


@settings(max_examples=200)
@given(
    st.sampled_from(list(editions.BOOKS)), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)
)
def test_no_damage_takes_a_reader_by_surprise(tmp_path_factory, name, place, length, patch):
    data = editions.BOOKS[name](BOOK)
    at = int(place * len(data))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data[:at] + patch + data[at + length :])
    try:
        assert textcode.load_corpus(path, no_cache=True).words.lengths[0] > 0
    except textcode.TextcodeError as error:
        assert name in str(error)
        assert "reader failed" not in str(error)
