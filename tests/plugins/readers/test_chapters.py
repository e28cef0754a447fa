import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode

PROSE = "The ferry waited by the bank, and nobody came down to it.\n" * 8
CHINESE = "渡船停在岸边，没有人知道它何时开走。\n" * 12
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]


def titles(text):
    return [chapter.title for chapter in textcode.load_corpus({"a": text})[0].chapters()]


def book(headings, prose=PROSE):
    return "".join(f"{heading}\n\n{prose}\n" for heading in headings)


@pytest.mark.parametrize(
    "headings",
    [
        "CHAPTER I|CHAPTER II. The Bank|CHAPTER III--Dusk",
        "Chapter 1.|Chapter 2.|Chapter the Last",
        "Chapter Nineteen|Chapter Twenty|Chapter Twenty-one THE BANK",
        "I|II|III",
        "– I –|– II –|– III –",
        "1. Dawn|2. Noon|3. Dusk",
        "ONE|TWO|THREE",
        "Chapitre premier|Chapitre II|CHAPITRE DIX-SEPTIÈME",
        "Livre Premier - Chapitre I.|Livre Premier - Chapitre II.|Livre Second - Chapitre III.",
        "Erstes Kapitel|Zweites Kapitel. Der Fluss|3. Kapitel",
        "Capítulo primero|CAPÍTULO II|Capítulo tercero. Que trata del río",
        "Capitolo primo|Capitolo secondo|Capitolo III",
        "Eerste hoofdstuk|Hoofdstuk 2|Derde hoofdstuk",
        "Rozdział pierwszy|ROZDZIAŁ II|Rozdział trzeci",
        "Глава первая|ГЛАВА II|Глава 3",
        "Глава IX|Глава Х|Глава ХІ",
        "Das erste Kapitel|Das zweite Kapitel|III. Kapitel",
        "Primer capítulo|CAPI\u0301TULO II|CAP. III.",
        "Primo capitolo|Secondo capitolo|Terzo capitolo",
        "chapter 1|chapter 2|chapter three",
        "CHAPTER1|CHAPTER2|CHAPTER3",
        "Ⅰ|Ⅱ|Ⅲ",
        "一|二|三",
        "卷一 第一回 渡船|卷一 第二回 岸边|卷二 第三回 无人",
        "ACT I|ACT II|ACT III",
        "CHAPTER 1|CHAPTER 3|CHAPTER 3|CHAPTER 4",
        "第一章 渡船|第2章：岸边|第三章",
        "第九十九回 渡船|第一○○回 岸边|第一百一回 无人|第一百零二回 何时|第一零三回 开走",
    ],
)
def test_headings(headings):
    assert titles(book(headings.split("|"))) == headings.split("|")


@given(
    st.lists(st.integers(3, 12), min_size=1, max_size=3),
    st.sampled_from(["CHAPTER {}", "{}", "{}. A Title"]),
    st.sampled_from(["", "before", "after"]),
)
def test_volumes_restart_and_contents_are_not_chapters(volumes, form, contents):
    headings = [form.format(number) for count in volumes for number in ROMAN[:count]]
    table = "CONTENTS\n\n" + "\n\n".join(headings) + "\n\n"
    text = table * (contents == "before") + book(headings) + table * (contents == "after")
    chapters = textcode.load_corpus({"a": text}, split="chapters")
    assert [text.labels["chapter"] for text in chapters] == headings
    assert min(chapters.words.lengths) >= len(PROSE.split())
    assert {text.book for text in chapters} == {"a"}


def test_lines_that_only_look_like_headings():
    prose = (
        f"{PROSE}as is told at much greater length than it deserves in\nChapter 7 of that book.\n"
    )
    prose += f"\n1. Oars.\n2. Rope.\n3. Tar.\n\nI\nwent.\n\n{PROSE}"
    assert titles(book(["CHAPTER 1", "CHAPTER 2"], prose)) == ["CHAPTER 1", "CHAPTER 2"]
    assert titles(prose * 3 + PROSE * 30) == []
    chinese = f"{CHINESE}第四回中既已说过，此处不表。\n第二回了．你怎么不知？\n{CHINESE}"
    text = book(["第一回 甲", "第二回 乙\n\n第二回 乙", "第三回 丙"], chinese)
    assert titles(text) == ["第一回 甲", "第二回 乙", "第三回 丙"]


@pytest.mark.parametrize("form", ["\fCHAPTER {}", "* {} *", "§ {}", "【第{}回】渡船"])
def test_ornaments_around_headings(form):
    assert len(titles(book(map(form.format, (1, 2, 3))))) == 3


def test_a_long_unmarked_opening_is_a_chapter():
    assert titles(PROSE * 20 + book(["CHAPTER 1", "CHAPTER 2"], PROSE * 10))[0] == ""


def test_page_numbers_are_not_chapters():
    assert titles(book(map(str, range(1, 60)))) == []


def test_titles_without_numbers():
    headings = ["Dawn", "The Noon Bell", "DUSK", "1880"]
    assert titles("Tales\n" + book((f"\n\n{each}" for each in headings), PROSE * 6)) == headings


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("chinese-novels/red-chamber.txt", 120),
        ("chinese-novels/red-chamber-simplified.txt", 120),
        ("chinese-novels/three-kingdoms.txt", 120),
        ("chinese-novels/journey-to-the-west.txt", 100),
        ("peter-pan.txt", 17),
        ("formats/peter-pan.htm", 17),
        ("formats/alice.epub", 12),
        ("formats/alice.tei.xml", 12),
        ("formats/flatland.epub", 22),
    ],
)
def test_real_books(data, name, count):
    assert len(textcode.load_corpus(data / name, split="chapters")) == count
