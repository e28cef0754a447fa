import numpy as np
import pytest
from invented_authors import NAMES, shelf, write

import textcode
from textcode.plugin import UsageError
from textcode_plugins.attribution.verify import verbal


@pytest.fixture(scope="module")
def known():
    return textcode.load_corpus(shelf())


def test_ratios_favour_the_true_author_alone_within_their_bounds(known):
    result = textcode.verify(known, {name: write(name, 50) for name in NAMES})
    rows = list(result.tables["verdicts"])
    assert len(rows) == 10 * 8
    for row in rows:
        assert row["log10_lr"] > 1 if row["author"] == row["text"] else row["log10_lr"] < 0.7
        assert row["lowest"] <= row["log10_lr"] <= row["highest"]
    # 32 books, each tried against 7 wrong authors.
    assert rows[0]["highest"] == pytest.approx(np.log10(1 + 32 * 7))
    assert np.median([row["log10_lr"] for row in rows]) < -1


def test_one_author_gets_the_same_ratio_as_in_turn(known):
    text = {"letter": write("Elm", 50)}
    result = textcode.verify(known, text, author="elm")
    assert list(result.tables["verdicts"]) == textcode.verify(known, text).tables["verdicts"][:1]
    assert "evidence for the claim that Elm wrote letter" in result.answer
    assert "evidence against" in textcode.verify(known, text, author="Oak").answer


def test_an_unknown_author_is_refused_with_the_nearest_name(known):
    with pytest.raises(UsageError, match="Hazel"):
        textcode.verify(known, {"letter": write("Elm", 50)}, author="Hazle")


@pytest.mark.parametrize(
    ("authors", "books", "text"),
    [
        (1, 4, write("Ash", 9)),
        (5, 1, write("Ash", 9)),
        (5, 3, write("Ash", 9, 30)),
        (5, 3, write("Ash", 0)),
    ],
    ids=["one author", "one text each", "30 words", "a known text"],
)
def test_without_grounds_there_is_no_evidence(authors, books, text):
    result = textcode.verify(shelf(authors, books), {"letter": text}, author="Ash")
    (row,) = result.tables["verdicts"]
    assert (row["log10_lr"], row["verdict"]) == (0, "inconclusive")
    assert result.cautions


def test_the_verbal_scale():
    assert [verbal(ratio) for ratio in (0.4, -0.5, 1.9, -2, 3.1)] == [
        "inconclusive",
        "weak evidence against",
        "moderate evidence for",
        "strong evidence against",
        "very strong evidence for",
    ]


def test_rounding_never_contradicts_the_verbal_scale(known):
    table = textcode.verify(known, {"letter": write("Elm", 50)}).tables["verdicts"]
    for ratio in np.linspace(-3.5, 3.5, 1401).tolist():
        shown = float(table.cell("log10_lr", ratio))
        assert verbal(shown) == verbal(ratio) and abs(shown - ratio) < 0.1001
