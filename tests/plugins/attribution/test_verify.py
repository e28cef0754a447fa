import numpy as np
import pytest
from invented_authors import NAMES, save, shelf, write

import textcode
from textcode.plugin import UsageError
from textcode_plugins.attribution.verify import verbal


@pytest.fixture(scope="module")
def known():
    return textcode.load_corpus(shelf())


def test_ratios_favour_the_true_author_alone_within_their_bounds(known):
    result = textcode.verify(known, {name: write(name, 50) for name in NAMES})
    rows = list(result.tables["verdicts"])
    assert len(rows) == 10 * 8
    for row in rows:
        assert (row["log10_lr"] > 0.5) == (row["author"] == row["text"])
        assert row["lowest"] <= row["log10_lr"] <= row["highest"]
    assert np.median([row["log10_lr"] for row in rows]) < -1


def test_one_author_gets_the_same_ratio_as_in_turn(known):
    text = {"letter": write("Elm", 50)}
    result = textcode.verify(known, text, author="elm")
    assert list(result.tables["verdicts"]) == textcode.verify(known, text).tables["verdicts"][:1]
    assert "evidence for the claim that Elm wrote letter" in result.answer
    assert "evidence against" in textcode.verify(known, text, author="Oak").answer


def test_an_unknown_author_is_refused_with_the_nearest_name(known):
    with pytest.raises(UsageError, match="Hazel"):
        textcode.verify(known, {"letter": write("Elm", 50)}, author="Hazle")


@pytest.mark.parametrize(
    ("authors", "text"),
    [(1, write("Ash", 9, 300)), (5, write("Ash", 0))],
    ids=["one author and a short text", "a known text"],
)
def test_without_grounds_the_evidence_is_inconclusive(authors, text):
    result = textcode.verify(shelf(authors, 3), {"letter": text}, author="Ash")
    assert result.tables["verdicts"]["verdict"] == ["inconclusive"]
    assert result.cautions


def test_a_few_words_get_a_small_ratio(known):
    texts = {f"{name}{n}": write(name, 50 + n, 60) for name in ("Ash", "Oak") for n in range(8)}
    ratios = np.array(textcode.verify(known, texts, author="Ash").tables["verdicts"]["log10_lr"])
    assert ratios[:8].mean() > 0 > ratios[8:].mean()
    assert ratios.all() and ratios.max() < 1.5


@pytest.mark.parametrize("method", ["witnesses", "impostors", "grammar", "burrows"])
def test_unnamed_known_texts_are_verified_against_a_background(cli, tmp_path, method):
    known = save(tmp_path / "known", {f"known{n}": write("Ash", n) for n in range(3)})
    others = save(tmp_path / "others", {f"text{n}": write(NAMES[n], 0) for n in range(1, 9)})
    asked = save(tmp_path / "asked", {"his": write("Ash", 9), "hers": write("Yew", 9)})
    options = "--background", others, "--method", method, "--format", "json"
    ratios = {
        r["text"]: r["log10_lr"]
        for r in cli("verify", known, asked, *options).json["tables"]["verdicts"]
    }
    assert ratios["his"] > 0.5 > ratios["hers"]


def test_unrelated_authors_add_no_evidence_for_the_author():
    known, texts = shelf(3), {name: write(name, 50) for name in ("Ash", "Pine", "Yew")}
    swap = str.maketrans("bdkl", "lkbd")
    unrelated = {f"Far{name}": [t.translate(swap) for t in own] for name, own in shelf().items()}
    before, after = (
        np.array(textcode.verify(each, texts, author="Ash").tables["verdicts"]["log10_lr"])
        for each in (known, known | unrelated)
    )
    assert after[0] < before[0] + 0.3 and after[1:].max() < 0.3


def test_the_verbal_scale():
    assert [verbal(ratio) for ratio in (0.4, -0.5, 1.9, -2, 3.1)] == [
        "inconclusive",
        "weak evidence against",
        "moderate evidence for",
        "strong evidence against",
        "very strong evidence for",
    ]


def test_rounding_never_contradicts_the_verbal_scale(known):
    table = textcode.verify(known, {"letter": write("Elm", 50)}).tables["verdicts"]
    for ratio in np.linspace(-3.5, 3.5, 1401).tolist():
        shown = float(table.cell("log10_lr", ratio))
        assert verbal(shown) == verbal(ratio) and abs(shown - ratio) < 0.1001
