from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode


def test_lengths_by_text_and_by_author():
    texts = {
        "Ann": {"a": 'Mr. Fox ran. "Why?" said he. Stop!', "b": "It is so"},
        "Bo": {"c": "Go."},
    }
    result = textcode.describe(texts, window=3)
    first, ann = result.tables["texts"][0], result.tables["authors"][0]
    assert (first["author"], first["words"], first["sentences"]) == ("Ann", 7, 3)
    assert first["word_length"] == pytest.approx(21 / 7)
    assert first["sentence_sd"] == pytest.approx(np.std([3, 3, 1], ddof=1))
    assert (ann["texts"], ann["words"], ann["sentence_length"], ann["mattr"]) == (2, 10, 2.5, 1)
    assert result.tables["texts"]["mattr"][2] is None
    assert "No MATTR" in result.cautions[0]


def factor_length(words):
    factors, run = 0, []
    for word in words:
        run.append(word)
        if len(set(run)) <= 0.72 * len(run):
            factors, run = factors + 1, []
    return len(words) / (factors + (1 - len(set(run)) / len(run) if run else 0) / 0.28)


@given(st.lists(st.sampled_from("abcdefg"), min_size=10, max_size=60), st.integers(2, 10))
def test_richness_follows_its_definitions(words, window):
    (row,) = textcode.describe({"t": " ".join(words)}, window=window).tables["texts"]
    size = len(words)
    types = [len(set(words[start : start + window])) for start in range(size - window + 1)]
    squares = sum(count**2 for count in Counter(words).values())
    assert row["mattr"] == pytest.approx(np.mean(types) / window)
    assert row["yules_k"] == pytest.approx(1e4 * (squares - size) / size**2)
    assert row["mtld"] == pytest.approx((factor_length(words) + factor_length(words[::-1])) / 2)


def test_yules_k_is_the_same_for_two_long_texts_joined():
    one, other = "a b c d " * 1250, "w x y z " * 1250
    found = textcode.describe({"one": one, "both": one + other}).tables["texts"]["yules_k"]
    assert found == pytest.approx([2498, 2498])


def test_a_text_without_stops_gets_a_caution():
    assert "Hardly any sentence ends" in textcode.describe({"t": "and so on " * 99}).cautions[0]


def test_every_part_can_be_drawn(cli, tmp_path):
    assert cli("describe", "@sample", "--output", tmp_path / "r.html").status == 0
    assert (tmp_path / "r.html").read_text("utf-8").count("<svg") == 2
