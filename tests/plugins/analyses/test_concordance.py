import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode

TEXT = """The Whale's tail, and _the_ whale.
WHALES swam in 1851; of
the whalers, don’t ask. Why? Mr. Starbuck thought of, the sea of 1850.
"""


def lines(query, text=TEXT, **options):
    return textcode.concordance({"t": text}, query=query, **options).tables["lines"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("whale", [(1, "Whale"), (1, "whale")]),
        ("WHALE'S", [(1, "Whale's")]),
        ("s", [(1, "s")]),
        ("whale?", [(2, "WHALES")]),
        ("*ers", [(3, "whalers")]),
        ("the whale", [(1, "The Whale"), (1, "the_ whale")]),
        ("of the", [(2, "of the")]),
        ("of, the", [(3, "of, the")]),
        ("the * of", [(3, "the sea of")]),
        ("don't", [(3, "don’t")]),
        ("1851", [(2, "1851")]),
        ("of 18*", [(3, "of 1850")]),
        ("mr. starbuck", [(3, "Mr. Starbuck")]),
        (r"why\?", [(3, "Why?")]),
        ("whale.", [(1, "whale.")]),
        (";", [(2, ";")]),
        ("hale", []),
        ("the'sea", []),
        ("[a-z]*", []),
    ],
)
def test_what_a_query_finds(query, found):
    assert [(row["line"], row["match"]) for row in lines(query)] == found


def test_a_line_has_its_context():
    assert list(lines("starbuck", width=12)) == [
        {"text": "t", "line": 3, "left": "Why? Mr.", "match": "Starbuck", "right": "thought of,"}
    ]


def test_a_phrase_may_pass_over_punctuation():
    assert lines("of the", punctuation=False)["match"] == ["of the", "of, the"]
    missed = textcode.concordance({"t": TEXT}, query="tail and")
    assert "With --no-punctuation, it is found once" in missed.answer


@pytest.mark.parametrize(
    ("text", "query", "found"),
    [
        ("他說：寶\n玉來了。宝，玉。", "宝玉", ["寶玉"]),
        ("Ο ΛΌΓΟΣ και ο λόγος.", "λόγος", ["ΛΌΓΟΣ", "λόγος"]),
        ("L'e\u0301te\u0301, cet Été.", "été", ["e\u0301te\u0301", "Été"]),
        ("A ﬁne day.", "fin*", ["ﬁne"]),
        ("Он сказал: МИР.", "мир", ["МИР"]),
    ],
)
def test_any_script(text, query, found):
    assert lines(query, text)["match"] == found


@given(
    st.lists(st.sampled_from(["a", "A", "ab", "b", " ", " ", "\n", ", ", "'", ". "]), max_size=30)
)
def test_it_finds_what_a_regular_expression_finds(parts):
    text = "b " + "".join(parts)
    for query, pattern in ("a", r"\ba\b"), ("a*", r"\ba\w*"), ("?b", r"\b\wb\b"):
        expected = [
            (text.count("\n", 0, each.start()) + 1, each[0])
            for each in re.finditer(pattern, text, re.IGNORECASE)
        ]
        assert [(row["line"], row["match"]) for row in lines(query, text)] == expected


def test_case_is_ignored_under_a_tokenizer_that_keeps_it():
    assert lines("the", "The cat saw the 1 .", tokenizer="whitespace")["match"] == ["The", "the"]


def test_occurrences_do_not_overlap():
    assert len(lines("no no", "no no no no no")) == 2


def test_lines_sort_by_their_neighbours():
    text = "zebra x, été. Apple x fig. mango x Date"
    assert [row.split()[-1] for row in lines("x", text, sort="left")["left"]] == [
        *("Apple", "mango", "zebra")
    ]
    assert [row[:4] for row in lines("x", text, sort="right")["right"]] == ["Date", ", ét", "fig."]


def test_counts_rates_and_places():
    texts = {"Ann": {"a": "x y y y", "b": "y y y y y x"}, "Bo": {"c": "y y"}}
    result = textcode.concordance(texts, query=["x", "absent"])
    assert [tuple(row.values()) for row in result.tables["authors"]] == [
        ("Ann", "x", 2, 10, 200),
        ("Bo", "x", 0, 2, 0),
        ("Ann", "absent", 0, 10, 0),
        ("Bo", "absent", 0, 2, 0),
    ]
    places = [list(each) for each in result.charts["dispersion"].places]
    assert places == [[1 / 8], [], [pytest.approx(11 / 12)], [], [], []]


def test_passages_keep_the_lines_of_their_file():
    table = lines("x", "a b\nc x\nx d\n", split=2)
    assert list(zip(table["text"], table["line"], strict=True)) == [("t#2", 2), ("t#3", 3)]


def test_matches_line_up_in_a_terminal(cli, tmp_path):
    run = cli("concordance", "@sample", "--query", "ferry", "--output", tmp_path / "r.html")
    rows = [line for line in run.out.splitlines() if re.match(r"\w+_\w+ +\d+ ", line)]
    assert len(rows) == 4
    assert len({re.search("(?i)  ferry  ", row).start() for row in rows}) == 1
    assert max(map(len, rows)) <= 80


def test_no_query_is_refused_and_no_occurrence_is_an_answer(cli, tmp_path):
    assert cli("concordance", "@sample").status == 2
    assert "nothing to look for" in cli("concordance", "@sample", "--query", " ").err
    absent = cli("concordance", "@sample", "--query", "zzz", "--output", tmp_path / "r.html")
    assert (absent.status, "does not occur" in absent.out) == (0, True)
