from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode
from textcode.plugin import TextcodeError, check_component, principal_axes
from textcode_plugins.models.elman.codes import Codes, fitting
from textcode_plugins.models.elman.codes.neighbors import UsageCounter


@pytest.fixture(scope="module")
def sample():
    return {text.name: text.string() for text in textcode.load_corpus("@sample")}


def distances(texts, against=None, **options):
    ours = textcode.load_corpus(texts)
    return Codes(**options).distances(ours, textcode.load_corpus(against) if against else ours)


def test_it_conforms():
    check_component(Codes)


@given(st.lists(st.integers(0, 5), max_size=40), st.sampled_from([3, 16]))
def test_usage_matches_plain_python(words, dimensions):
    random = np.random.default_rng(0)
    codes = random.standard_normal((6, dimensions), np.float32)
    usual = random.standard_normal((2, 2, dimensions), np.float32)
    usage = np.zeros_like(usual)
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if word < 2:
            usage[word] += codes[[before, after]] - usual[word]
    counted = UsageCounter(codes, usual).count(np.array(words, np.int32), np.array([0, len(words)]))
    np.testing.assert_allclose(counted[0], usage.ravel(), atol=1e-4)


def test_main_directions_find_planted_axes():
    random = np.random.default_rng(0)
    axes = np.linalg.qr(random.standard_normal((200, 3)))[0].T
    rows = 20 * random.standard_normal((300, 3)) @ axes + random.standard_normal((300, 200))
    found = principal_axes(rows.astype(np.float32), 5, seed=0)
    np.testing.assert_allclose(found @ found.T, np.eye(5), atol=1e-4)
    assert np.linalg.norm(axes @ found.T, axis=1).min() > 0.99


def test_a_shared_mode_does_not_hide_the_author(monkeypatch):
    """Every book mixes two modes, which differ far more than the authors do."""
    random = np.random.default_rng(0)
    words = np.array(["".join(letters) for letters in product("bdfgklmnpr", "aeiou", "kmnp")])
    mode, *authors = random.standard_normal((5, len(words)))

    def text(author, moods):
        odds = [np.exp(0.25 * authors[author] + 0.5 * mood * mode) for mood in moods]
        return " ".join(" ".join(random.choice(words, 2000, p=each / each.sum())) for each in odds)

    known = {f"{author}": text(author, random.normal(author - 1.5, 1, 12)) for author in range(4)}
    questioned = {f"{author}": text(author, [1.5 - author]) for author in range(4)}
    assert distances(questioned, known, words=200).argmin(axis=1).tolist() == [0, 1, 2, 3]
    monkeypatch.setattr(fitting, "DIRECTIONS", 0)
    left_in = textcode.compare(questioned, against=known, words=200, no_cache=True)
    assert left_in.tables["nearest"]["nearest"] != list("0123")


def test_the_edition_does_not_count(sample):
    first = next(iter(sample))
    one = sample | {first: sample[first] + ' "Good-bye, Mr. Grey," he said -- and left. [12]'}
    other = sample | {first: sample[first] + " —Good bye, Mr Grey, he said and left."}
    other = {name: text.replace('"', "«") for name, text in other.items()}
    np.testing.assert_allclose(distances(one), distances(other), atol=1e-6)


def test_the_authors_punctuation_counts_unless_switched_off(sample):
    first = next(iter(sample))
    pair = {"a": sample[first], "b": sample[first].replace(",", ";")}
    assert np.ptp(distances(pair, sample), axis=0).max() > 0.01
    assert np.ptp(distances(pair, sample, punctuation=False), axis=0).max() < 1e-6


def test_a_chinese_editors_choice_of_mark_does_not_count():
    texts = {text.name: text.string() for text in textcode.load_corpus("@sample-chinese")}
    texts["copy"] = next(iter(texts.values())).replace("，", "。")
    assert min(textcode.compare(texts).tables["nearest"]["distance"]) < 1e-5


def test_names_order_and_jobs_change_nothing(sample):
    def matrix(texts, jobs):
        table = textcode.compare(texts, jobs=jobs, no_cache=True).tables["distances"]
        return np.sort(table["distance"])

    renamed = {f"{99 - number}": text for number, text in enumerate(sample.values())}
    assert matrix(sample, 1).tolist() == matrix(sample, 3).tolist()
    np.testing.assert_allclose(matrix(sample, 1), matrix(renamed, 1), atol=1e-5)


def test_a_corpus_past_the_sample_limit_is_profiled_whole(sample, monkeypatch):
    monkeypatch.setattr(fitting, "SAMPLED_TEXTS", 9)
    result = textcode.compare(sample, no_cache=True)
    assert result.summary["nearest_has_same_author"] == 1


def test_two_texts_are_nearer_the_more_they_share(sample):
    one, *_, other = sample.values()
    copy, edited, apart = (
        distances({"a": one, "b": text})[0, 1] for text in (one, one + other[:200], other)
    )
    assert copy < 1e-5 < edited < apart


@pytest.mark.parametrize(
    "texts",
    [
        ("a", "b"),
        ("a", "b", "c"),
        ("la " * 5000, "la " * 9000, "la la la"),
        ("Один два три. " * 400, "δύο τρία", "one; two"),
    ],
)
def test_odd_texts_get_finite_distances(texts):
    texts = dict(zip("xyz", texts, strict=False))
    assert np.isfinite(distances(texts)).all()
    assert np.isfinite(distances(texts, {"only": texts["x"]})).all()


def test_a_saved_model_supplies_the_codes(cli, sample, tmp_path):
    model = tmp_path / "model.npz"
    textcode.train("elman", dict(list(sample.items())[::2]), save=model, dimensions=20, epochs=5)
    result = cli("compare", "@sample", "--model", model, "--format", "json").json
    assert result["summary"]["nearest_has_same_author"] == 1

    corpus, measure = textcode.load_corpus(sample), Codes(model=model)
    state, _ = measure.fit(corpus)
    saved = textcode.load_model(model).vectors().matrix
    np.testing.assert_array_equal(state["features"]["kinds"][-1]["state"]["codes"][:-1], saved)
    textcode.train("elman", "@sample", save=model, epochs=1)
    with pytest.raises(TextcodeError, match="has changed"):
        Codes(model=model).profiles(state, corpus)


def test_held_out_novels(data):
    corpus = textcode.load_corpus(sorted((data / "french-novels").glob("*.txt"))[:18])
    known = corpus.select(index for index in range(18) if index % 3 < 2)
    starts = range(1000, 21_000, 2000)
    passages = corpus.excerpts((book, at, at + 1000) for book in range(2, 18, 3) for at in starts)
    nearest = Codes().distances(passages, known).argmin(axis=1)
    assert (nearest // 2 == np.repeat(range(6), 10)).mean() > 0.85
