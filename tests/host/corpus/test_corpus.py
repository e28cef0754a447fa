import pickle
from collections import Counter

import numpy as np
import pytest

import textcode
from textcode.plugin import Corpus
from textcode_plugins.tokenizers.languages import English, Whitespace


@pytest.fixture(scope="module")
def sample():
    return textcode.load_corpus("@sample")


def spelled(stream, index):
    return [stream.vocabulary[each] for each in stream[index]]


@pytest.mark.parametrize("name", ["words", "marks", "pieces", "tokens"])
@pytest.mark.parametrize("cut", [False, True])
def test_counts_match_a_plain_count_of_the_stream(sample, name, cut):
    stream = getattr(sample.passages(300) if cut else sample, name)
    plain = [Counter(spelled(stream, index)) for index in range(len(stream))]
    total = sum(plain, Counter())
    common = sorted(total, key=lambda item: (-total[item], item))[:200]
    assert stream.most_frequent(200) == common
    items = [*common, "not in the corpus", common[0]]
    assert stream.counts(items).tolist() == [[each[item] for item in items] for each in plain]
    assert stream.lengths.tolist() == [each.total() for each in plain]
    assert set(stream.most_frequent(culling=1)) == set.intersection(*map(set, plain))


def test_passages_cover_their_book_once_and_remember_it(sample):
    book = sample.select([3])
    parts = book.passages(100)
    assert set(parts.words.lengths[:-1]) <= {99, 100, 101}
    assert np.concatenate(list(parts.marks)).tolist() == book.marks[0].tolist()
    assert {text.book for text in parts} == {book.names[0]}
    assert "".join(text.string() for text in parts).strip() == book[0].string().strip()


def test_joined_corpora_share_ids_and_keep_their_words():
    ours, theirs = Corpus.of(["one two"], English()), Corpus.of(["Two three."], Whitespace())
    both = ours.joined(theirs)
    assert [spelled(both.words, index) for index in (0, 1)] == [["one", "two"], ["two", "three"]]
    assert both.words[0][1] == both.words[1][0]


def test_a_corpus_survives_the_trip_to_a_worker(sample):
    assert spelled(pickle.loads(pickle.dumps(sample)).tokens, 2) == spelled(sample.tokens, 2)


def test_a_file_that_changes_after_reading_is_noticed(tmp_path):
    (tmp_path / "a.txt").write_text("Some words.")
    corpus = textcode.load_corpus(tmp_path)
    (tmp_path / "a.txt").write_text("Other words.")
    with pytest.raises(textcode.TextcodeError, match="has changed"):
        corpus[0].string()
