from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented_authors import NAMES, shelf, write
from scipy.sparse import csr_array, vstack

import textcode
from textcode.plugin import Corpus, Fold, TextcodeError
from textcode_plugins.attribution.ridge import Ridge, discriminant, sequences, training
from textcode_plugins.attribution.ridge.features import FAMILIES, Features, Reading
from textcode_plugins.tokenizers.languages import Words

TOKENS = st.sampled_from(["the", "The", "cats", "sat", "étés", "a", ",", "!", "12"])


def grams(items, order):
    return Counter(tuple(items[at : at + order]) for at in range(len(items) - order + 1))


@given(st.lists(st.lists(TOKENS, min_size=1, max_size=30), min_size=1, max_size=4))
def test_counts_equal_a_plain_count(texts):
    corpus = Corpus.of([" ".join(text) for text in texts], Words())
    reading = Reading(corpus)
    features = Features.choose(reading)
    counts = vstack(features.count(reading)).toarray()
    for row in range(len(corpus)):
        marks = [corpus.marks.vocabulary[n] for n in corpus.marks[row]]
        letters = sum((grams(f" {mark} ", 4) for mark in marks), Counter())
        column = 0
        for number, family in enumerate(FAMILIES):
            plain = letters if family.view == "letters" else grams(marks, family.order)
            chosen = [tuple(features.parts(number, n)) for n in range(len(features.keys[number]))]
            if family.view in ("words", "letters"):
                assert counts[row, column : column + len(chosen)].tolist() == [
                    plain[g] for g in chosen
                ]
                assert {gram for gram, count in plain.items() if count > 1} <= set(chosen)
            column += len(chosen)


def test_the_size_of_blocks_changes_no_score(monkeypatch):
    monkeypatch.setattr("textcode_plugins.attribution.ridge.features.SAMPLED_IDS", 5000)
    known = textcode.load_corpus(shelf(4, 3, words=2500))
    whole = Ridge().scores(Ridge().fit(known), known)
    monkeypatch.setattr(sequences, "_PIECES_IN_BLOCK", 3000)
    assert np.array_equal(Ridge().scores(Ridge().fit(known), known), whole)


def test_the_sparse_gram_equals_the_dense_one():
    chance = np.random.default_rng(0)
    block = (chance.random((40, 90)) * (chance.random((40, 90)) < 0.1)).astype(np.float32)
    assert np.allclose(discriminant.sparse_gram(csr_array(block)), block @ block.T, atol=1e-6)


def test_unseen_predictions_equal_refitting_without_the_book():
    chance = np.random.default_rng(0)
    rows = chance.normal(size=(210, 300)) / 17
    authors, books = np.arange(210) // 70, np.r_[np.arange(140) // 7, 20 + np.arange(70)]
    unseen = discriminant.solve(rows @ rows.T, authors, books)[1]
    kernel, targets = rows @ rows.T + discriminant.INTERCEPT, np.eye(3)[authors] - 1 / 3
    for book in (0, 13, 50):
        kept = books != book
        ridge = kernel[np.ix_(kept, kept)] + discriminant.PENALTY * np.eye(kept.sum())
        refitted = kernel[np.ix_(~kept, kept)] @ np.linalg.solve(ridge, targets[kept])
        assert np.allclose(unseen[~kept], refitted, atol=1e-6)


def share_right(known, authors, **manner):
    corpus = textcode.load_corpus(known)
    truth = [name for name in authors for _ in range(10)]
    texts = Corpus.of(
        [write(name, 100 + n, **manner) for n, name in enumerate(truth)], corpus.tokenizer
    )
    guesses = np.array(corpus.authors)[Ridge().scores(Ridge().fit(corpus), texts).argmax(axis=1)]
    return (guesses == truth).reshape(len(authors), -1).mean(axis=1)


def test_an_author_with_little_text_is_not_drowned():
    known = {"Ash": [write("Ash", n, habit=0.25) for n in range(40)]}
    known["Birch"] = [write("Birch", n, habit=0.25) for n in range(4)]
    assert share_right(known, ["Ash", "Birch"], habit=0.25).min() >= 0.9


def test_many_texts_share_rows_and_still_teach(monkeypatch):
    monkeypatch.setattr(training, "MOST_ROWS", 20)
    known = shelf(4, 20, words=200)
    assert len(training._cut_into_rows(textcode.load_corpus(known))[2]) == 20
    assert share_right(known, NAMES[:4]).min() >= 0.9


@pytest.mark.parametrize("most_rows", [3000, 15])
def test_a_fold_learns_nothing_from_its_held_out_texts(monkeypatch, most_rows):
    monkeypatch.setattr(training, "MOST_ROWS", most_rows)
    # With no habits, a held-out text can only go to its author by having been seen.
    known = textcode.load_corpus(shelf(3, 40, words=150, habit=0))
    out = [index for index in range(len(known)) if index % 40 < 15]
    fold = Fold([index for index in range(len(known)) if index not in out], out)
    whole, held_out = Ridge().fit_folds(known, known, [Fold(range(len(known)), out), fold])
    truth = np.array(out) // 40
    assert np.mean(held_out[1].argmax(axis=1) == truth) < 0.55
    assert np.mean(whole[1].argmax(axis=1) == truth) > 0.8


def test_too_many_authors_are_refused(monkeypatch):
    monkeypatch.setattr(training, "MOST_AUTHORS", 3)
    with pytest.raises(TextcodeError, match="at most 3 authors"):
        textcode.attribute("@sample/known", "@sample/questioned", no_cache=True)
