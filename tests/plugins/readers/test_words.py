"""The same words from any edition: TEI as archives write it, entities, ruby and columns."""

import editions
import pytest

import textcode

TEI = {
    "<w>He</w><pc>,</pc><w>she</w><name><w>Ann</w></name>": "He, she Ann",
    "<w>o</w><pc>'</pc><w>er</w><w><w>sea</w><w>side</w></w><w join='left'>s</w>": "o'er seasides",
    "wal<choice>\n <sic>c</sic>\n <corr>k</corr>\n</choice>ed": "walked",
    "wal<subst>\n <del>c</del>\n <add>k</add>\n</subst>ed": "walked",
    "walk\n<milestone unit='page' break='no'/>\ned": "walked",
    "walk<g ref='char:EOLhyphen'/>ed": "walked",
    "walk<pb/>ed": "walked",
    "sea<pc force='strong'>-</pc><lb/>side": "sea‑ side",
    "waited<pb break='yes'/>long": "waited long",
    "waited<stage>aside</stage>long": "waited long",
    "<u>waited</u><u>long</u>": "waited long",
    "the ear<gap extent='1 letter'><desc>•</desc></gap>h and <gap/>eart<gap/> turn": "the and turn",
    "waited<gap extent='2 words'/>long": "waited long",
    "<abbr><expan>Titus</expan>T.</abbr>": "Titus",
    "<abbr expan='Titus'>T.</abbr>": "Titus",
    "<expan><abbr>T.</abbr>Titus</expan>": "Titus",
    "<expan><abbr>T<am>.</am></abbr><ex>itus</ex></expan>": "Titus",
    "<app><rdgGrp><rdg>here</rdg><lem>there</lem></rdgGrp><rdg>near</rdg></app>": "there",
    "<app><rdg>near</rdg><rdgGrp><lem>there</lem><rdg>here</rdg></rdgGrp></app>": "there",
    "<app><note>So in B.</note><rdg>there</rdg><rdg>here</rdg></app>": "there",
    "<ruby><rb>舟</rb><rt>ふね</rt></ruby>が": "舟が",
    "R&omacr;ma &amp; <![CDATA[&omacr;]]>": "Rōma & &omacr;",
}


@pytest.mark.parametrize("markup", TEI)
def test_tei_gives_whole_words(read, markup):
    assert (
        read("a.xml", editions.tei_of(f"<p>{markup}</p>"))[0].string().split()
        == TEI[markup].split()
    )


@pytest.mark.parametrize("kind", ["apparatus", "translation", "commentary"])
def test_an_editors_division_is_left_out_unless_it_is_all_there_is(words_of, kind):
    own, editors = (
        '<div type="edition"><ab>navis</ab></div>',
        f'<div type="{kind}"><p>ship</p></div>',
    )
    assert words_of("a.xml", editions.tei_of(own + editors)) == "navis"
    assert words_of("a.xml", editions.tei_of(editors)) == "ship"


@pytest.mark.parametrize(
    "doctype",
    [
        'PUBLIC "-//A//B" "http://localhost:1/a.dtd"',
        '[<!ENTITY % TEI.XML "INCLUDE"><!ENTITY % Prose PUBLIC "-//A//B" "a.dtd">\n%Prose;\n]',
    ],
)
def test_p4_is_read_without_its_dtd(read, doctype):
    body = "<teiHeader>&fund.A;</teiHeader><text><body><p>R&omacr;ma</p></body></text>"
    corpus = read("a.xml", f"<!DOCTYPE TEI.2 {doctype}><TEI.2>{body}</TEI.2>")
    assert (corpus[0].string().strip(), corpus.cautions) == ("Rōma", ())


def test_scraped_text_loses_its_entities_and_tags_and_keeps_its_lines(read):
    text = "&quot;&THORN;or&#39;s<br />f<i>e</i>rry&amp;quot;\n&#x17C;&nbsp;R&D; &nothing; &c; a<b"
    assert read("a.txt", text)[0].string() == '"Þor\'s ferry"\nż\xa0R&D; &nothing; &c; a<b'


def test_aozoras_readings_and_notes_are_left_out(read):
    rule = "-" * 55
    source = (
        f"舟\n海野花子\n\n{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}\n"
        "朝｜小舟《こぶね》が出た。［＃「出た」に傍点］風《かぜ》はない。\n底本：「ない本」\n"
    )
    text = read("a.txt", source.encode("cp932"))[0]
    assert (text.string(), text.author) == ("朝小舟が出た。風はない。\n", "海野花子")
    assert text.lines([0])[0] == 8
    assert read("a.txt", "他读了《水经》。")[0].string() == "他读了《水经》。"


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize("by_row", [True, False])
def test_columns_are_read_one_after_another(words_of, columns, by_row):
    names = [a + b for a in "bdf" for b in "aeiouy"][: 6 * columns]
    lines = [f"the ferry {name} waited at the bank" for name in names]
    cells = [(line, 10, 700 - 12 * (n % 6), 40 + 180 * (n // 6)) for n, line in enumerate(lines)]
    title = "a title that runs across the whole page above all of the columns on it"
    page = [(title, 10, 730, 140), *sorted(cells, key=lambda cell: -cell[2] * by_row)]
    assert words_of("a.pdf", editions.pdf_of([page])) == " ".join([title, *lines])


def test_speakers_beside_their_lines_are_no_column(words_of):
    speech = "the ferry waited at the bank all day"
    rows = [[("ann", 10, y, 40), (speech, 10, y, 120)] for y in range(700, 600, -12)]
    page = [cell for row in rows for cell in row]
    assert words_of("a.pdf", editions.pdf_of([page])) == " ".join([f"ann {speech}"] * len(rows))


PLAIN = "the ferry waited at the bank while the river rose and nobody came down to it " * 9


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("".join(chr(ord(each) - 29) if each > " " else "*" for each in PLAIN), True),
        ("".join(chr(ord(each) + 3) if each > " " else each for each in PLAIN), True),
        (("паром стоял у берега но никто не знал " * 20).encode("cp1251").decode("latin-1"), True),
        ("Roedd y cwch yn aros wrth y lan drwy'r dydd ond ni ddaeth neb. " * 12, False),
        ("Chiếc phà đợi ở bờ sông suốt ngày nhưng không có ai đến. " * 12, False),
    ],
    ids=["glyph numbers", "shifted", "wrong code page", "Welsh", "Vietnamese"],
)
def test_text_in_no_language_is_a_finding(text, found):
    assert ("no language" in textcode.check({"a": text}).tables["findings"]["problem"]) == found
