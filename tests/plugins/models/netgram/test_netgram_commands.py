"""`train netgram`, `predict`, `cluster` and the netgram measure, on a small invented grammar."""

import random

import numpy as np
import pytest

import textcode
from textcode_plugins.models.netgram import sentences as reading

WORDS = {
    "at": ["the", "a"],
    "jj": ["old", "small", "green"],
    "nn": ["dog", "boat", "lamp", "river", "watch"],
    "pps": ["he", "she"],
    "vbd": ["painted", "followed", "lifted"],
    "md": ["will", "can"],
    "vb": ["paint", "follow", "watch"],
    ".": ["."],
}
PATTERNS = ["pps vbd at nn .", "at jj nn vbd at nn .", "pps md vb at jj nn ."]
JSON = ("--format", "json")


def sentences(count, seed=0, weights=None):
    chance = random.Random(seed)
    patterns = chance.choices(PATTERNS, weights, k=count)
    return [[(chance.choice(WORDS[tag]), tag) for tag in each.split()] for each in patterns]


def saved(folder, texts):
    """Texts as files, since only a file is looked at for tags."""
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def tagged(count, seed=0):
    return "\n".join(" ".join(map("/".join, each)) for each in sentences(count, seed))


def plain(count, seed=0, weights=None):
    return " ".join(word for each in sentences(count, seed, weights) for word, _ in each)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammar")
    (folder / "train").write_text(tagged(1000))
    (folder / "test").write_text(tagged(100, seed=1))
    (folder / "plain.txt").write_text(plain(1000))
    return folder


def by_model(result, data="test"):
    return {row["model"]: row for row in result["tables"]["scores"] if row["data"] == data}


def partition(rows):
    groups = {}
    for row in rows:
        groups.setdefault(row["cluster"], set()).add(row["item"])
    return list(groups.values())


def test_train_scores_three_models_on_sentences_that_it_holds_out(cli, files):
    result = cli("train", "netgram", files / "train", *JSON).json
    assert (result["summary"]["sentences"], result["summary"]["test_sentences"]) == (900, 100)
    for data in ("train", "test"):
        rows = by_model(result, data)
        assert list(rows) == ["netgram", "counts", "kneser-ney"]
        assert all(1 < row["perplexity"] < 1.6 for row in rows.values())
        assert all(0.7 < row["top1"] < row["top5"] <= 1 for row in rows.values())


@pytest.mark.parametrize(
    ("options", "parameters"),
    [(("--order", 2), 3225), (("--architecture", "model1"), 5193), ((), 4649)],
)
def test_the_paper_preset_has_the_papers_networks(cli, files, options, parameters):
    paper = ("--preset", "paper", "--epochs", 400, "--test", files / "test")
    result = cli("train", "netgram", files / "train", *paper, *options, *JSON).json
    rows = by_model(result)
    assert result["summary"]["sentences"] == 1000
    assert rows["netgram"]["parameters"] == parameters
    assert rows["netgram"]["top1"] == pytest.approx(rows["counts"]["top1"], abs=0.05)


def test_only_the_seed_changes_the_result(cli, files):
    def scores(*options):
        ran = cli("train", "netgram", files / "plain.txt", "--no-cache", *options, *JSON)
        return ran.json["tables"]["scores"]

    assert scores("--jobs", 1) == scores("--jobs", 2) != scores("--seed", 1)


def test_test_words_have_no_part_in_the_classes(files):
    test = {"test": plain(50, seed=1).replace("dog", "wolf")}
    result = textcode.train("netgram", files / "plain.txt", test=test, classes=8)
    assert "wolf" not in result.tables["words"]["word"]
    assert result.summary["test_sentences"] == 50


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "PPS"),
        ("She lifted the lamp. The old", "NN"),
        ("She will watch", "AT"),  # a verb here, though more often a noun
        ("She lifted the watch", "."),
        ("PPS MD", "VB"),
        ("he/pps can/md", "VB"),
    ],
)
def test_a_saved_model_predicts_from_words_or_tags(cli, files, tmp_path, text, expected):
    cli("train", "netgram", files / "train", "--save", tmp_path / "m.npz")
    rows = cli("predict", tmp_path / "m.npz", text, "--top", 100, *JSON).json["tables"]
    assert rows["predictions"][0]["item"] == expected
    assert sum(row["probability"] for row in rows["predictions"]) == pytest.approx(1)


def test_plain_text_has_classes_shown_by_their_words(cli, files):
    ran = cli("predict", files / "plain.txt", "She painted", "--classes", 8, *JSON)
    assert set(ran.json["tables"]["predictions"][0]["item"].split()) == {"the", "a"}
    assert "has not met jumped" in cli("predict", files / "plain.txt", "She jumped").err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go." He went. "Why?" "So."', ['" go . "', "he went .", '" why ? "', '" so . "']),
        (
            "He went. (So it was.) 'Go!' She did.",
            ["he went .", "( so it was . )", '" go ! "', "she did ."],
        ),
        ("他道：「好。」我走。", ['他 道 : " 好 . "', "我 走 ."]),
        ('Boys\' toys. She said: "Go." So.', ['boys " toys .', 'she said : " go . "', "so ."]),
    ],
)
def test_a_closing_mark_stays_with_its_sentence(text, expected):
    read = reading.read_plain(textcode.load_corpus({"a": text}))
    spelled = " ".join(read.words[word] or "|" for word in read.stream)
    assert [each.strip() for each in spelled.split("|")[1:]] == expected


def test_a_closed_quotation_leaves_predict_at_the_start_of_a_sentence(files):
    start, quoted = (textcode.predict(files / "plain.txt", text) for text in ("", '"He will."'))
    assert list(quoted.tables["predictions"]) == list(start.tables["predictions"])
    assert not quoted.cautions


def test_a_typed_elision_waits_for_its_word():
    text = "Il voit l'homme. Elle dit « oui », il aime l'eau. " * 100
    result = textcode.predict({"conte": text}, "Il voit l’", classes=10)
    assert set(result.tables["predictions"][0]["item"].split()) <= {"homme", "eau"}


def test_a_typed_contraction_is_cut_as_the_treebank_cuts_it(tmp_path):
    text = "he/P does/A n't/N go/V ./S\nshe/P does/A it/O ./S\n" * 100
    result = textcode.predict(saved(tmp_path, {"bank": text}), "He doesn’t")
    assert result.tables["predictions"][0]["item"] == "V"


@pytest.mark.parametrize("write", [plain, tagged])
def test_a_large_corpus_is_sampled_from_all_over(write, tmp_path):
    texts = {f"text{n}": write(8, n) for n in range(150)}
    texts["last"] = write(150).replace("dog", "cat")
    result = textcode.train("netgram", saved(tmp_path, texts), max_words=2000)
    summary = result.summary
    assert summary["tokens"] + summary["test_words"] == pytest.approx(2000, rel=0.1)
    assert summary["sampled_from"] == sum(len(text.split()) for text in texts.values())
    assert "a sample of" in result.answer
    assert {"cat", "dog"} <= set(result.tables["words"]["word"])


def test_a_word_stands_for_its_category_among_neighbors(files):
    rows = textcode.neighbors(files / "train", ["VBD", "Lifted"], model="netgram", top=1)
    assert rows.tables["neighbors"]["neighbor"] == ["VB", "VB"]


def test_a_tree_takes_the_commonest_items_in_whatever_order_they_come(files):
    from dataclasses import replace

    textcode.train("netgram", files / "train", save=files / "order.npz")
    model = textcode.load_model(files / "order.npz")
    known = model.vectors()
    backward = {name: getattr(known, name)[::-1] for name in ("items", "matrix", "counts")}
    model.vectors = lambda layer=None: replace(known, **backward)
    assert set(textcode.cluster(model, items=4).tables["clusters"]["item"]) == set(known.items[:4])


def test_an_elman_model_predicts_and_clusters_words(files):
    first = textcode.predict(files / "plain.txt", "She will paint", model="elman")
    assert first.tables["predictions"][0]["item"] in ("the", "a")
    groups = partition(
        textcode.cluster(files / "plain.txt", model="elman", clusters=8).tables["clusters"]
    )
    assert len(groups) == 8
    assert any({"he", "she"} <= group for group in groups)


@pytest.mark.parametrize("name", ["plain.txt", "train"])
def test_word_classes_recover_the_grammar(cli, files, name):
    result = cli("cluster", files / name, "--clusters", 8, *JSON).json
    groups = [group - {"watch"} for group in partition(result["tables"]["clusters"])]
    assert sorted(map(sorted, groups)) == sorted(sorted({*w} - {"watch"}) for w in WORDS.values())
    assert result["summary"].get("tag_agreement", 0) > 0.95 or name == "plain.txt"


def test_chinese_is_shown_as_written_and_needs_no_punctuation():
    chance = random.Random(0)
    text = "".join(chance.choice(each) for _ in range(900) for each in ("我你", "說讀", "書話"))
    groups = partition(textcode.cluster({"文": text}, clusters=3).tables["clusters"])
    assert sorted(map(sorted, groups)) == sorted(map(sorted, ("我你", "說讀", "書話")))
    predicted = textcode.predict({"文": text}, "我说", classes=3).tables["predictions"]
    assert set(predicted[0]["item"].split()) == set("書話")


def test_a_threshold_cuts_the_tree_of_described_tags(cli, files):
    def groups(*options):
        return partition(
            cli("cluster", files / "train", *options, *JSON).json["tables"]["clusters"]
        )

    assert {"VB", "VBD"} in groups("--threshold", 0.9)  # both come before an article
    assert {"MD", "VBD"} <= next(
        g for g in groups("--layer", "mf2", "--threshold", 0.7) if "MD" in g
    )
    assert [len(groups("--threshold", cosine)) for cosine in (-1, 1)] == [1, 9]
    sizes = [len(group) for group in groups("--threshold", 0.9)]
    assert sizes[0] > 1 == sizes[-1]
    assert "modal verb: " in cli("cluster", files / "train").out


def test_the_measure_tells_grammar_apart_under_one_vocabulary():
    habits = {"Brief": (3, 1, 1), "Modal": (1, 1, 3), "Ornate": (1, 3, 1)}
    texts = {
        author: [plain(150, f"{author}{book}", weights) for book in range(3)]
        for author, weights in habits.items()
    }
    result = textcode.compare(texts, measure="netgram", classes=8)
    assert all(row["author"] == row["nearest_author"] for row in result.tables["nearest"])
    renamed = dict(zip("zyx", texts.values(), strict=True))
    again = textcode.compare(renamed, measure="netgram", classes=8)
    assert np.sort(again.tables["distances"]["distance"]) == pytest.approx(
        np.sort(result.tables["distances"]["distance"]), abs=1e-4
    )


def test_a_test_sentence_with_a_new_tag_is_left_out(tmp_path):
    own = tagged(50).replace("/", "/x").replace("/x.", "/stop")
    texts = {"a": own, "b": f"{own}\noh/cry no/cry", "c": tagged(20)}
    train, test, other = saved(tmp_path, texts)
    result = textcode.train("netgram", train, test=test)
    assert any("1 of 51 test sentences" in each and "cry" in each for each in result.cautions)
    with pytest.raises(textcode.TextcodeError, match="tags that the training texts lack"):
        textcode.train("netgram", train, test=other)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("train netgram short.txt", 1, "needs 10 sentences"),
        ("train netgram train --test plain.txt", 1, "has none"),
        ("train netgram train --momentum 0.5", 2, "--optimizer backprop"),
        ("cluster plain.txt --clusters 500", 1, "as many different words"),
        ("cluster train --clusters 5 --threshold 0.9", 2, "Give one"),
        ("cluster train --layer mf3", 2, "mf1 or mf2"),
        ("predict train NNX", 1, "not one of the model's tags"),
        ("predict train dog/nnx", 1, "not one of the model's tags"),
    ],
)
def test_refusals_name_the_cause(cli, files, monkeypatch, arguments, status, message):
    monkeypatch.chdir(files)
    (files / "short.txt").write_text(plain(3))
    ran = cli(*arguments.split())
    assert ran.status == status
    assert message in " ".join(ran.err.split())


def test_on_brown_the_default_beats_kneser_ney(cli, data):
    ran = cli("train", "netgram", data / "brown/cg0*", "--test", data / "brown/cg1*", *JSON)
    rows = by_model(ran.json)
    assert rows["netgram"]["perplexity"] < 0.96 * rows["kneser-ney"]["perplexity"]
    assert rows["counts"]["parameters"] == 704_969
