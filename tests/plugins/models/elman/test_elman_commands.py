import random

import numpy as np
import pytest

import textcode
from textcode.plugin import TextcodeError
from textcode.plugin.conformance import check_component
from textcode_plugins.models.elman.model import Elman

ADJECTIVES = ["old", "small", "brown", "quiet"]
NOUNS = ["cat", "dog", "bird", "horse"]
VERBS = ["saw", "heard", "met", "found"]


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    pick = random.Random(0).choice
    sentences = (
        f"The {pick(ADJECTIVES)} {pick(NOUNS)} {pick(VERBS)} a {pick(ADJECTIVES)} {pick(NOUNS)}."
        for _ in range(800)
    )
    path = tmp_path_factory.mktemp("grammar") / "grammar.txt"
    path.write_text(" ".join(sentences))
    return path


@pytest.fixture(scope="module")
def saved(grammar):
    path = grammar.with_name("grammar.npz")
    textcode.train("elman", grammar, save=path, tokenizer="english")
    return path


def test_it_conforms():
    check_component(Elman, epochs=3)


def test_passes_are_epochs_over_k(cli, grammar):
    options = ("--epochs", 12, "--renew-every", 4, "--dimensions", 5, "--hidden", 7)
    result = cli("train", "elman", grammar, *options, "--format", "json").json
    passes = result["tables"]["passes"]
    assert [list(row) for row in passes] == [["pass", "error", "entropy", "effective_rank"]] * 3
    assert [row["error"] for row in passes] == [
        row["error"] for row in result["tables"]["epochs"][3::4]
    ]
    assert passes[-1]["error"] < passes[0]["error"]
    sizes = [result["summary"][key] for key in ("tokens", "sentences", "dimensions", "hidden")]
    assert sizes == [6400, 800, 5, 7]


def test_published_codes_collapse_and_default_codes_do_not():
    paper = textcode.train("elman", "@sample", preset="paper")
    assert [paper.summary[key] for key in ("dimensions", "hidden", "directions")] == [15, 30, 1]
    assert paper.summary["effective_rank"] < 7
    assert "collapsed" in paper.cautions[0]
    assert textcode.train("elman", "@sample").summary["effective_rank"] > 0.85 * 16


def test_codes_that_were_never_renewed_are_called_random(cli, grammar):
    assert "still random" in cli("neighbors", grammar, "cat", "--renew-every", 0).err


def test_only_the_seed_changes_the_codes(tmp_path):
    def codes(**options):
        textcode.export("@sample", tmp_path / "codes.vec", epochs=3, no_cache=True, **options)
        return (tmp_path / "codes.vec").read_bytes()

    assert codes(jobs=1) == codes(jobs=3) != codes(jobs=1, seed=1)


def test_neighbors_are_of_the_same_part_of_speech(cli, saved):
    result = cli("neighbors", saved, "Cats", "old", "saw", "--top", 3, "--format", "json").json
    for word, kind in (("Cats", NOUNS), ("old", ADJECTIVES), ("saw", VERBS)):
        rows = [row for row in result["tables"]["neighbors"] if row["word"] == word]
        assert [row["rank"] for row in rows] == [1, 2, 3]
        assert {row["neighbor"] for row in rows} == set(kind[1:])


def test_a_word_may_be_typed_with_its_punctuation(saved):
    assert textcode.neighbors(saved, ["“Cat,”"], top=1).tables["neighbors"][0]["neighbor"] in NOUNS


@pytest.mark.parametrize(("option", "value"), [("model", "netgram"), ("tokenizer", "words")])
def test_a_saved_model_says_which_option_it_overrules(saved, option, value):
    (caution,) = textcode.predict(saved, "The", **{option: value}).cautions
    assert f"--{option} was not used" in caution
    assert not textcode.predict(saved, "The", model="elman", tokenizer="english").cautions


def test_an_unknown_word_gets_its_nearest_spelling(cli, saved):
    alone, among = cli("neighbors", saved, "horsse"), cli("neighbors", saved, "horsse", "cat")
    assert (alone.status, among.status) == (1, 0)
    assert "Did you mean horse" in alone.err
    assert "horsse" in among.err
    assert "dog" in among.out


def test_chinese_is_found_in_either_script_and_shown_as_written():
    pick = random.Random(0).choice
    text = {"tale": "".join(map(pick, ["他她", "說問", "這那", "話事", "。"] * 400))}
    for typed in "說说":
        assert textcode.neighbors(text, [typed]).tables["neighbors"][0]["neighbor"] == "問"
    with pytest.raises(TextcodeError, match="Each character"):
        textcode.neighbors(text, ["說話"])


def test_the_map_shows_each_word_with_its_neighbors(saved):
    chart = textcode.neighbors(saved, ["cat", "old"], top=3).charts["map"]
    groups = dict(zip(chart.labels, chart.groups, strict=True))
    assert groups == dict.fromkeys(NOUNS, "cat") | dict.fromkeys(ADJECTIVES, "old")


def test_the_next_word_is_predicted(saved):
    model = textcode.load_model(saved)
    for context, expected in (("The old", NOUNS), ("The old dog", VERBS), ("A cat.", ["the"])):
        predictions = model.predict(context)
        assert {item for item, _ in predictions[: len(expected)]} == set(expected)
        assert sum(chance for _, chance in predictions) == pytest.approx(1)


def test_test_texts_in_the_wrong_order_are_harder_to_predict(grammar):
    def error(text):
        return textcode.train("elman", grammar, test={"test": text}).summary["test_error"]

    assert error("The old cat saw a small dog.") < error("Dog small a saw cat unknown the.") / 2


def test_gensim_reads_the_export(cli, saved, tmp_path):
    from gensim.models import KeyedVectors

    assert cli("export", saved, tmp_path / "codes.vec").status == 0
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "codes.vec")
    ours = textcode.load_model(saved).vectors()
    assert theirs.index_to_key == list(ours.items)
    np.testing.assert_array_equal(theirs.vectors, ours.matrix)


def test_export_never_overwrites_its_model(cli, saved):
    before = saved.read_bytes()
    assert cli("export", saved, saved).status == 1
    assert saved.read_bytes() == before


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_smallest_texts(preset):
    with pytest.raises(TextcodeError, match="2 different words"):
        textcode.train("elman", {"a": "word word"}, preset=preset)
    result = textcode.train("elman", {"a": "two words"}, preset=preset)
    assert result.summary["entropy"] is not None
    assert result.cautions


def test_peter_pan(data):
    book = data / "peter-pan.txt"
    paper = textcode.train("elman", book, preset="paper", epochs=1)
    assert paper.summary["tokens"] == pytest.approx(54_999, rel=0.05)
    near = textcode.neighbors(book, ["he", "said", "little"]).tables["neighbors"]
    assert {"she", "they", "thought", "big"} <= set(near["neighbor"])


@pytest.mark.parametrize("seed", range(3))
def test_a_common_words_neighbors_are_not_rare(data, seed):
    book = data / "peter-pan.txt"
    near = textcode.neighbors(book, ["said"], top=3, seed=seed).tables["neighbors"]
    assert set(near["neighbor"]) == {"knew", "thought", "saw"}
    every = textcode.neighbors(book, ["said"], min_count=5, seed=seed).tables["neighbors"]
    assert "isn't" in every["neighbor"]
