import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcode.plugin import Mark, excerpt, unit_rows
from textcode_plugins.models.elman.senses.clustering import mixtures
from textcode_plugins.models.elman.senses.word_vectors import (
    count_followers,
)


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=1, max_size=30))
def test_followers_are_counted_as_a_plain_loop_does(items):
    words = np.array([word for word, _ in items], np.int32)
    sections = np.cumsum([new for _, new in items])
    expected = np.zeros((5, 5))
    for at in range(len(words)):
        for distance, weight in ((1, 1), (3, 0.5)):
            if at + distance < len(words) and sections[at] == sections[at + distance]:
                expected[words[at], words[at + distance]] += weight
    bounds = np.array([0, *(at for at, (_, new) in enumerate(items) if new), len(words)])
    assert (count_followers(words, bounds, 5, [1, 3], [1, 0.5]).toarray() == expected).all()


def test_a_dominant_cluster_is_not_cut_to_even_out_sizes():
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(4), [800, 90, 60, 50])
    # The large cluster has two halves, which k-means would rather part than keep a small one.
    halves = np.outer((truth == 0) * rng.choice([-0.5, 0.5], len(truth)), np.eye(30)[9])
    vectors = unit_rows(np.eye(30)[truth] + halves + rng.normal(0, 0.15, (len(truth), 30)))
    (mixture,) = mixtures(vectors, range(4, 5), rng)
    assert (mixture.assign(vectors) == truth).mean() > 0.99


@pytest.mark.parametrize(
    ("string", "marks", "expected"),
    [
        ("one two three\nfour. Five six seven", [Mark(14, 20)], "…three [four]. Five…"),
        ("bank and shore", [Mark(0, 5), Mark(9, 14, "{}")], "[bank] and {shore}"),
        ("一二三四五六\n七八九十百千万", [Mark(7, 8)], "…三四五六[七]八九十百…"),
    ],
)
def test_an_excerpt_is_one_line_of_whole_words(string, marks, expected):
    assert excerpt(string, marks, margin=8) == expected
