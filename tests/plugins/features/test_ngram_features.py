from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode
from textcode.corpus import stream
from textcode.methods import ngrams
from textcode.plugin import Corpus, Features, check_component, components, features_named
from textcode_plugins.tokenizers.languages import Words

TOKENS = st.sampled_from(["the", "The", "cat's", "sat", "étés", "a", ",", "!", "12"])
TEXTS = st.lists(st.lists(TOKENS, max_size=30).map(" ".join), min_size=1, max_size=4)


def runs(symbols, order, joint):
    return [joint.join(symbols[at : at + order]) for at in range(len(symbols) - order + 1)]


def plain_grams(kind, words):
    if kind.name == "words":
        return runs(words, kind.ngram, " ")
    if kind.within_words:
        return [gram for word in words for gram in runs(f"_{word}_", kind.ngram, "")]
    return runs("_".join(words), kind.ngram, "")


@given(
    TEXTS,
    st.sampled_from([("words", {}), ("characters", {}), ("characters", {"within_words": True})]),
    st.integers(1, 6),
    st.booleans(),
)
def test_the_choice_and_the_counts_equal_a_plain_count(texts, named, order, punctuation):
    corpus = Corpus.of(texts, Words())
    kind = features_named(named[0], ngram=order, punctuation=punctuation, words=12, **named[1])
    items = corpus.marks if punctuation else corpus.words
    plain = [plain_grams(kind, [items.vocabulary[n] for n in ids]) for ids in items]
    totals = Counter(gram for grams in plain for gram in grams)

    state = kind.fit(corpus)
    names, table = kind.names(state), kind.count(state, corpus)
    assert names == sorted(totals, key=lambda gram: (-totals[gram], gram))[:12]
    assert table.dense().tolist() == [[grams.count(name) for name in names] for grams in plain]
    assert table.lengths.tolist() == list(map(len, plain))
    wanted = [(row, column) for row in range(len(corpus)) for column in range(len(names))]
    assert list(map(len, kind.locate(state, corpus, wanted))) == table.dense().ravel().tolist()


def test_batches_and_a_table_that_must_grow_change_nothing(monkeypatch):
    def counted():
        corpus, kind = textcode.load_corpus("@sample"), features_named("words", ngram=2, culling=30)
        state = kind.fit(corpus)
        return kind.names(state), kind.count(state, corpus).dense().tolist()

    whole = counted()
    monkeypatch.setattr(stream, "_PIECES_IN_BATCH", 1500)
    monkeypatch.setattr(stream, "_KEPT_PIECES", 0)
    monkeypatch.setattr(ngrams, "_FIRST_CAPACITY", 16)
    assert counted() == whole


def test_masking_keeps_common_words_and_endings():
    corpus = Corpus.of(["the cat ran quickly, the dog sat slowly", "the hen ate oddly"], Words())
    kind = features_named("masked", ngram=1, unmasked=1, endings=1, punctuation=True)
    state = kind.fit(corpus)
    counts = dict(zip(kind.names(state), kind.count(state, corpus).dense()[0], strict=True))
    assert counts == {"*": 4, "the": 2, "*ly": 2, ",": 1}


def test_chinese_characters_are_not_spaced_and_keep_their_script():
    corpus, kind = textcode.load_corpus({"a": "他說他說了"}), features_named("characters", ngram=2)
    assert kind.names(kind.fit(corpus))[0] == "他說"


def test_an_edition_without_accents_or_marks_counts_alike():
    texts = ["Żółć, l'été! Straße.", "zolc l ete strasse"]
    corpus = Corpus.of(texts, Words()).without(["accents", "capitals", "punctuation"])
    kind = features_named("characters", capitals=True, punctuation=True)
    assert np.array_equal(*kind.count(kind.fit(corpus), corpus).dense())


@pytest.mark.parametrize("kind", components(Features))
def test_every_kind_conforms(kind):
    check_component(kind)
