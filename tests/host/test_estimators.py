import pickle
import sys

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import textcode
from textcode import AuthorClassifier, StyleFeatures


@pytest.fixture(scope="module")
def sample():
    corpus = textcode.load_corpus("@sample")
    return [text.string() for text in corpus], [text.author for text in corpus]


def test_features_are_those_of_compare(sample):
    rows = StyleFeatures("burrows", words=50).fit(sample[0]).transform(sample[0])
    first = textcode.compare("@sample", measure="burrows", words=50).tables["distances"][0]
    assert (first["a"], first["b"]) == ("Detective_Clock", "Detective_Ferry")
    assert np.abs(rows[0] - rows[1]).mean() == pytest.approx(first["distance"])


def test_rows_keep_their_order_whatever_holds_the_text(sample, tmp_path):
    features = StyleFeatures(words=30)
    rows = features.fit_transform(sample[0])
    (tmp_path / "z.txt").write_text(sample[0][11], encoding="utf-16")
    mixed = [tmp_path / "z.txt", textcode.load_corpus("@sample")[3], sample[0][0], sample[0][0]]
    assert np.allclose(features.transform(mixed), rows[[11, 3, 0, 0]])
    assert features.get_feature_names_out()[0] == "the"


def test_features_work_in_a_search_over_a_pipeline(sample):
    pipeline = make_pipeline(StyleFeatures(), LogisticRegression())
    search = GridSearchCV(pipeline, {"stylefeatures__words": [1, 100]}, cv=3).fit(*sample)
    assert search.best_params_ == {"stylefeatures__words": 100}
    assert search.best_score_ == 1


def test_the_classifier_cross_validates(sample):
    assert cross_val_score(AuthorClassifier(), *sample, cv=3, error_score="raise").mean() == 1


def test_one_text_for_each_author_is_enough_to_predict(sample):
    classifier = AuthorClassifier().fit(sample[0][::3], sample[1][::3])
    assert classifier.score(sample[0][1::3], sample[1][1::3]) == 1


def test_probabilities_are_those_of_attribute_in_the_order_of_the_classes(sample):
    texts, authors = np.array(sample[0], object), np.array(sample[1])
    asked = np.arange(12) % 3 == 0
    numbers = np.repeat([10, 2, 33, 4], 3)
    classifier = clone(AuthorClassifier("burrows", words=80)).fit(texts[~asked], numbers[~asked])
    classifier = pickle.loads(pickle.dumps(classifier))
    probabilities = classifier.predict_proba(texts[asked])
    assert classifier.predict(texts[asked]).tolist() == [10, 2, 33, 4]
    assert classifier.classes_[probabilities.argmax(axis=1)].tolist() == [10, 2, 33, 4]

    known = {str(each): list(texts[~asked & (authors == each)]) for each in authors}
    questioned = dict(zip("abcd", texts[asked], strict=True))
    verdicts = textcode.attribute(known, questioned, method="burrows", words=80, absent=0)
    expected = verdicts.tables["verdicts"]["probability"]
    assert probabilities.max(axis=1) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ("One text.", "list of texts"),
        (["A b.", "", "C d."], r"X\[1\]"),
        (["A b.", None], r"X\[1\]"),
    ],
)
def test_bad_samples_are_named(texts, cause):
    with pytest.raises(textcode.TextcodeError, match=cause):
        StyleFeatures().fit(texts)


@pytest.mark.parametrize("use", [StyleFeatures().transform, AuthorClassifier().predict])
def test_use_before_fitting(use):
    with pytest.raises(NotFittedError):
        use(["A text."])


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (None, "requires y"),
        ([0.5, 1.5, 0.5], "Unknown label type"),
        (["a", None, "b"], r"y\[1\]"),
        (["a", "b", np.nan], r"y\[2\]"),
        (["a", "", "b"], r"y\[1\]"),
        ([[0, 1], [1, 0], [0, 1]], "1d array"),
        (["a", "b"], "inconsistent numbers"),
        (["a", "a", "a"], "one class"),
    ],
)
def test_authors_are_validated_as_any_classifier_does(y, cause):
    with pytest.raises(ValueError, match=cause):
        AuthorClassifier().fit(["A b.", "C d.", "E f."], y)


def test_a_loaded_plugin_reaches_other_processes(sample, tmp_path, monkeypatch, worker_processes):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "list_length.py").write_text("WORDS = 100")
    (tmp_path / "own.py").write_text(
        "import list_length\n"
        "from textcode.plugin import ProfileMeasure, hookimpl\n"
        "class Own(ProfileMeasure):\n"
        "    name = 'own'\n"
        "    def fit(self, texts):\n"
        "        state = {'words': texts.words.most_frequent(list_length.WORDS)}\n"
        "        return state, self.profiles(state, texts)\n"
        "    def profiles(self, state, texts): return texts.words.frequencies(state['words'])\n"
        "    def between(self, state, ours, theirs): ...\n"
        "@hookimpl\n"
        "def textcode_components(): return [Own]\n"
    )
    textcode.load_plugin(tmp_path / "own.py")
    pipeline = make_pipeline(StyleFeatures("own"), LogisticRegression())
    alone, shared = (
        cross_val_score(pipeline, *sample, cv=2, n_jobs=jobs, error_score="raise")
        for jobs in (1, 2)
    )
    assert alone.tolist() == shared.tolist()


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ({"ngram": 2}, "of the"),
        ({"features": "characters", "ngram": 1, "start_at": 2}, "e"),
        ({"skip_words": "pronouns", "culling": 100, "punctuation": True}, ","),
    ],
)
def test_features_are_chosen_and_named_as_in_the_commands(sample, options, first):
    features = clone(StyleFeatures(words=15).set_params(**options)).set_output(transform="pandas")
    table = features.fit_transform(sample[0])
    assert table.shape == (12, 15)
    assert first in table.columns[:3]
    distances = textcode.compare("@sample", measure="burrows", words=15, **options).tables
    distance = (table.iloc[0] - table.iloc[1]).abs().mean()
    assert distance == pytest.approx(distances["distances"][0]["distance"], rel=1e-5)


def test_the_default_measure_names_its_features(sample):
    features = StyleFeatures("codes")
    width = features.fit_transform(sample[0]).shape[1]
    names = features.get_feature_names_out().tolist()
    assert len(set(names)) == width
    assert {"the", "of the"} <= set(names)


def test_the_classifier_counts_only_the_words_listed(sample, tmp_path):
    (tmp_path / "list.txt").write_text("the\nand\nof\ni\nshe\nwas\n")
    classifier = clone(AuthorClassifier("burrows", word_list=tmp_path / "list.txt")).fit(*sample)
    changed = [text.replace(" it ", " ferry ") for text in sample[0]]
    assert np.allclose(classifier.predict_proba(changed), classifier.predict_proba(sample[0]))
