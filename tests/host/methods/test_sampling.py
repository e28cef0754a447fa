import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textcode.plugin import batches, consecutive_spans, equal_spans, spaced_spans

LENGTHS = st.lists(st.integers(0, 60), min_size=1, max_size=5)


def words_in(spans):
    return [(text, word) for text, start, stop in spans.tolist() for word in range(start, stop)]


@given(LENGTHS, st.integers(1, 20))
def test_cuts_cover_each_word_once(lengths, size):
    everything = [(text, word) for text, length in enumerate(lengths) for word in range(length)]
    assert words_in(consecutive_spans(lengths, size)) == everything
    assert words_in(equal_spans(lengths, size)) == everything
    whole = words_in(consecutive_spans(lengths, size, whole=True))
    assert whole == [(t, word) for t, word in everything if word < lengths[t] // size * size]
    spaced = words_in(spaced_spans(lengths, 3, size))
    assert spaced == sorted(set(spaced) & set(everything))
    assert [item for batch in batches(lengths, size) for item in batch] == list(range(len(lengths)))


def test_a_short_remainder_joins_the_passage_before():
    assert np.diff(consecutive_spans([24, 25], 10)[:, 1:]).ravel().tolist() == [10, 14, 10, 10, 5]
