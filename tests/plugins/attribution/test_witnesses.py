import re

import numpy as np
import pytest
from invented_authors import NAMES, WORDS, save, shelf, write

import textcode
from textcode.plugin import UsageError
from textcode_plugins.attribution.witnesses import discriminant, panel

ACCENTED = str.maketrans("eo", "éô")
EDITS = {
    "accents": lambda text: text.translate(str.maketrans("éô", "eo")),
    "punctuation": lambda text: text.lower().replace(".", ""),
}


def accented(name, book):
    return write(name, book).translate(ACCENTED)


@pytest.fixture(scope="module")
def known():
    return textcode.load_corpus(shelf(4, 3))


def test_each_witness_names_its_author(known):
    table = textcode.attribute(known, {"letter": write("Elm", 9)}).tables["witnesses"]
    assert table["witness"] == ["ridge", "grammar", "masked", "words", "characters"]
    assert set(table["author"]) == {"Elm"}


def test_the_others_testify_when_a_witness_is_missing(known, monkeypatch):
    def without_grammar(name, **options):
        if name == "grammar":
            raise UsageError("There is no features 'grammar'", "Mend its plugin.")
        return textcode.plugin.features_named(name, **options)

    monkeypatch.setattr(panel, "features_named", without_grammar)
    result = textcode.attribute(known, {"letter": write("Elm", 9)}, no_cache=True)
    assert "grammar" not in result.tables["witnesses"]["witness"]
    assert result.tables["verdicts"][0]["verdict"] == "attributed"


@pytest.mark.parametrize("trait", EDITS)
def test_an_edition_does_not_stand_in_for_an_author(trait):
    edit = EDITS[trait]
    known = {name: [accented(name, book) for book in range(3)] for name in NAMES[:4]}
    known |= {name: list(map(edit, known[name])) for name in NAMES[:4:2]}
    result = textcode.attribute(known, {name: edit(accented(name, 9)) for name in NAMES[:4]})
    assert result.tables["verdicts"]["author"] == NAMES[:4]
    assert trait in " ".join(result.cautions)


def test_a_bare_text_changes_no_other_and_a_saved_attributor_reads_it_alike(tmp_path):
    known = {name: [accented(name, book) for book in range(3)] for name in NAMES[:4]}
    clean = {"clean": accented("Elm", 9)}
    texts = {trait: edit(clean["clean"]) for trait, edit in EDITS.items()} | clean
    alone = textcode.attribute(known, clean, save=tmp_path / "model.npz").tables["verdicts"]
    direct, saved = (textcode.attribute(each, texts) for each in (known, tmp_path / "model.npz"))
    rows = {row["text"]: row for row in direct.tables["verdicts"]}
    assert rows["clean"] == pytest.approx(alone[0], abs=1e-5)
    assert {(row["author"], row["verdict"]) for row in rows.values()} == {("Elm", "attributed")}
    for name in ("verdicts", "evidence", "witnesses"):
        assert list(saved.tables[name]) == list(direct.tables[name])
    assert saved.cautions == direct.cautions and len(saved.cautions) == 2


def test_a_spelling_does_not_stand_in_for_an_author():
    old = set(WORDS[1:150:3])

    def respelt(text):
        return re.sub(r"\w+", lambda word: word[0] + "e" * (word[0].lower() in old), text)

    known = shelf(2, 3, words=5000)
    known["Ash"] = list(map(respelt, known["Ash"]))
    texts = {"Ash": write("Ash", 9, 3000), "Birch": respelt(write("Birch", 9, 3000))}
    result = textcode.attribute(known, texts)
    assert result.tables["verdicts"]["author"] == ["Ash", "Birch"]
    assert set(result.tables["witnesses"]["witness"]) == {"words"}
    assert "spelling" in " ".join(result.cautions)
    assert not old.intersection(result.tables["evidence"]["feature"])


def test_skipped_words_reach_no_witness(tmp_path):
    def with_tic(text):
        return text.replace(".\n", " forsooth.\n")

    known = shelf(4, 3, habit=0.2)
    known["Ash"] = list(map(with_tic, known["Ash"]))
    texts, skipped = {"forged": with_tic(write("Elm", 9, habit=0.2))}, tmp_path / "skipped.txt"
    skipped.write_text("forsooth\n")
    assert textcode.attribute(known, texts).tables["verdicts"]["author"] == ["Ash"]
    result = textcode.attribute(known, texts, skip_words=skipped)
    assert result.tables["verdicts"]["author"] == ["Elm"]
    assert not any("forsooth" in feature for feature in result.tables["evidence"]["feature"])


def test_chosen_features_decide_the_ranking_and_the_evidence(cli, tmp_path, known):
    options, texts = {"features": "characters", "ngram": 2, "words": 50}, {"a": write("Elm", 9)}
    default, ridge = (
        textcode.attribute(known, texts, method=m, **options) for m in (None, "ridge")
    )
    assert list(default.tables["candidates"]) == list(ridge.tables["candidates"])
    assert set(map(len, default.tables["evidence"]["feature"])) == {2}
    folder, flags = save(tmp_path / "known", shelf(3, 2)), ("--features", "masked", "--words", 80)
    assert (
        cli("evaluate", folder, *flags).status == cli("verify", folder, folder, *flags).status == 0
    )


def test_out_of_fold_scores_equal_those_of_a_refit():
    chance = np.random.default_rng(0)
    rows, targets, groups = chance.normal(size=(9, 5)), chance.normal(size=(9, 2)), np.r_[0:4, 0:5]
    gram = rows @ rows.T
    inverse = np.linalg.inv(gram + np.eye(9))
    found = discriminant._out_of_fold(inverse, inverse @ targets, targets, groups)
    for group in range(5):
        out = groups == group
        duals = np.linalg.solve(gram[~out][:, ~out] + np.eye((~out).sum()), targets[~out])
        assert found[out] == pytest.approx(gram[out][:, ~out] @ duals)
