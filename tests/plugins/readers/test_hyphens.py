"""Words that a printer broke at the end of a line are whole, and compounds keep their hyphens."""

import random

import editions
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textcode_plugins.readers.hyphens import rejoin

PROSE = {
    "English": "the well-known ferryman was waiting beside his half-empty boat until evening",
    "German": "der Fährmann wartete geduldig am Ufer auf die Reisenden aus Baden-Baden",
    "Polish": "przewoźnik czekał cierpliwie przy biało-czerwonej łódce aż do wieczora",
    "French": "peut-être dit-il que le passeur attendait près de l'écluse jusqu'au matin",
    "Russian": "перевозчик терпеливо ждал кого-нибудь у старого причала до самого вечера",
}


def tei(mark):
    return lambda text: editions.tei_of(f"<p>{text.replace('|', mark)}</p>")


def pdf(text):
    lines = text.replace("|", "-\n").split("\n")
    return editions.pdf_of([[(line, 10, 780 - 12 * row) for row, line in enumerate(lines)]])


EDITIONS = [
    *(("a.txt", lambda t, s=s: t.replace("|", s)) for s in ("-\n", "¬\n", "⸗\n", "‐ \r\n  ")),
    ("a.txt", lambda text: text.replace("|", "-\n\n")),
    ("a.md", lambda text: text.replace("|", "-\n")),
    ("a.html", lambda text: f"<p>{text.replace('|', '-<br>')}"),
    ("a.csv", lambda text: editions.delimited([["text"], [text.replace("|", "-\n") + "."]])),
    ("a.xml", tei("-<lb/>\n")),
    ("a.xml", tei('-\n  <lb break="no"/>')),
    ("a.xml", tei('<pc force="weak">-</pc><lb/>')),
    ("a.xml", tei('¬<pb n="2"/><fw>Head</fw>')),
]


def printed(prose, seed):
    """Each word stands whole once, and then in an order and with breaks (|) of the seed's."""
    chance = random.Random(seed)
    words, broken = chance.choices(prose.split(), k=30), []
    for word in words:
        cuts = [at for at in range(2, len(word) - 1) if word[at - 1 : at + 1].isalpha()]
        if "-" in word:
            word = word.replace("-", "|")
        elif cuts and chance.random() < 0.5:
            at = chance.choice(cuts)
            word = f"{word[:at]}|{word[at:]}"
        broken.append(word)
    return f"{prose}\n{' '.join(words)}", f"{prose}\n{' '.join(broken)}"


@pytest.mark.parametrize("language", PROSE)
@settings(max_examples=25)
@given(st.sampled_from(EDITIONS), st.integers(0, 999))
def test_any_hyphenation_in_any_format_gives_the_same_words(words_of, language, edition, seed):
    clean, broken = printed(PROSE[language], seed)
    assert words_of(edition[0], edition[1](broken)) == words_of("clean.txt", clean)


@given(st.integers(0, 999))
def test_a_pdf_is_mended_alike(words_of, seed):
    clean, broken = printed(PROSE["German"], seed)
    assert words_of("a.pdf", pdf(broken)) == words_of("clean.txt", clean)


@given(st.text("abK-¬ \n.", max_size=60))
def test_joining_moves_no_offset_and_no_line_and_loses_no_letter(text):
    joined = rejoin(text)
    assert (len(joined), joined.count("\n")) == (len(text), text.count("\n"))
    assert list(filter(str.isalpha, joined)) == list(filter(str.isalpha, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A sud-\nden storm delay-\ned the well-\nknown.", "a sudden storm delayed the well known"),
        ("Elle vien-\ndra, dit-\nil, peut-\nêtre.", "elle viendra dit il peut être"),
        ("Haupt-\nund Neben-\nwege der Schiff-\nfahrt.", "haupt und nebenwege der schifffahrt"),
        ("Der Zuk-\nker ist Zucker.", "der zucker ist zucker"),
        ("Flaga biało-\n-czerwona powie-\nwała.", "flaga biało czerwona powiewała"),
        ("It was in-\ncompre-\nhensible.", "it was incomprehensible"),
        ("I thought-\nNever mind the Anglo-\nSaxons.", "i thought never mind the anglo saxons"),
        ("Pages 12-\n14 say so --\nor did -\nonce.", "pages say so or did once"),
        ("THE FER-\nRYMAN", "the ferryman"),
    ],
)  # fmt: skip
def test_words_that_the_text_has_nowhere_else(words_of, text, expected):
    assert words_of("a.txt", text) == expected


def test_an_edition_that_breaks_only_compounds_keeps_them(words_of):
    text = "The oak-hewn, tar-black boat. " * 9 + "A rust-\neaten chain."
    assert words_of("a.txt", text).endswith("a rust eaten chain")


def test_a_long_text_is_mended_although_no_broken_word_recurs(words_of):
    text = (
        "So the river ran on and on, as it had for years and years.\n" * 16
        + "Incompre-\nhensible.\n"
    )
    assert words_of("a.txt", text * 250).count("incomprehensible") == 250


def test_a_joined_word_keeps_the_lines_and_the_paragraph(read):
    text = read("a.txt", "The fer-\nry was wait-\ning.\nNobody came.")[0]
    assert "\n\n" not in text.string().replace(" ", "")
    assert text.lines([text.string().index(word) for word in ("ferry", "Nobody")]).tolist() == [
        1,
        4,
    ]
