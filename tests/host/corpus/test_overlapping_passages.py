import numpy as np
import pytest
from hypothesis import given, strategies

import textcode
from textcode.plugin import consecutive_spans


@given(strategies.integers(1, 500), strategies.integers(1, 60), strategies.data())
def test_passages_step_evenly_and_cover_the_text(length, size, data):
    overlap = data.draw(strategies.integers(0, size - 1))
    _, starts, stops = consecutive_spans([length], size, overlap=overlap).T
    assert (starts[0], stops[-1]) == (0, length)
    assert set(np.diff(starts)) <= {size - overlap}
    assert set((stops - starts)[:-1]) <= {size}
    assert length < size or abs(stops[-1] - starts[-1] - size) <= (size - overlap) / 2


def test_neighbours_share_the_stated_words():
    passages = textcode.load_corpus({"t": "a b c d e f g h"}, split=4, overlap=2)
    assert [text.string().split() for text in passages] == [[*"abcd"], [*"cdef"], [*"efgh"]]
    assert "".join(text.string() for text in passages.disjoint()) == "a b c d e f g h"


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"overlap": 100}, "--split 200 --overlap 100"),
        ({"overlap": 100, "split": "scenes"}, "--split 200 --overlap 100"),
        ({"overlap": 100, "split": 100}, "--overlap 50"),
    ],
)
def test_an_overlap_that_cannot_work_is_refused_with_one_that_can(options, remedy):
    with pytest.raises(textcode.UsageError, match=remedy):
        textcode.load_corpus("@sample", **options)


def test_the_nearest_passage_shares_no_word():
    result = textcode.compare("@sample", split=300, overlap=200, measure="burrows")
    for row in result.tables["nearest"]:
        (book, number), (other, theirs) = (row[key].split("#") for key in ("text", "nearest"))
        assert book != other or abs(int(number) - int(theirs)) >= 3
    assert any("Overlapping passages" in each for each in result.cautions)
    with pytest.raises(textcode.TextcodeError, match="overlaps all the others"):
        textcode.compare({"t": "a b c d e f " * 20}, split=100, overlap=90, measure="burrows")


def test_a_command_that_counts_occurrences_counts_each_once():
    whole = textcode.concordance("@sample", query="the")
    cut = textcode.concordance("@sample", query="the", split=300, overlap=200)
    assert len(cut.tables["lines"]) == len(whole.tables["lines"])
    assert any("count twice" in each for each in cut.cautions)


def test_an_evaluation_gains_nothing_from_shared_words():
    """The texts are noise, so only shared words on the other side could name an author."""
    chance = np.random.default_rng(0)
    words = [a + b + c for a in "bcdfghklmnprst" for b in "aeiou" for c in "bdgklmnprst"]
    texts = {
        f"{author}_{book}": " ".join(chance.choice(words, 2000))
        for author in ("Ann", "Bob", "Cat", "Dan")
        for book in ("One", "Two", "Six")
    }
    result = textcode.evaluate(texts, split=500, overlap=400, method="ridge", length=500)
    assert result.tables["accuracy"][0]["accuracy"] < 0.5
