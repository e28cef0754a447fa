import numpy as np
import pytest
from invented_authors import NAMES, shelf, write
from scipy.sparse import csr_array

import textcode
from textcode.plugin import Corpus, Fold, TextcodeError
from textcode_plugins.attribution.ridge import Ridge, discriminant, training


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
