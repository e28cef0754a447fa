import csv
import math

import pytest

import textcode
from textcode.plugin import TextcodeError

# In slices of four words, "tea" is in all three of the first side's and one of the second's two.
FIRST = {"one": "tea and the cat tea or the dog tea tea the hen rest"}
SECOND = {"two": "ale and the ale tea ale the cat", "scrap": "ale ale"}


def test_zeta_and_log_likelihood_by_hand():
    result = textcode.contrast(FIRST, SECOND, length=4)
    markers = {row["word"]: row for row in result.tables["markers"]}
    assert {word: row["zeta"] for word, row in markers.items()} == {"tea": 0.5, "ale": -1}
    expected = 5 * 13 / 23, 5 * 10 / 23
    keyness = 2 * (4 * math.log(4 / expected[0]) + math.log(1 / expected[1]))
    assert markers["tea"]["log_likelihood"] == pytest.approx(keyness)
    assert markers["ale"]["log_likelihood"] == pytest.approx(2 * 5 * math.log(23 / 10))
    assert "scrap" in " ".join(result.cautions)


def test_a_word_in_every_slice_can_still_be_a_keyword():
    result = textcode.contrast({"a": "so so so it " * 99}, {"b": "so it it it " * 99}, length=4)
    assert len(result.tables["markers"]) == 0
    assert {row["word"]: row["favours"] for row in result.tables["keywords"]} == {
        "so": "a",
        "it": "b",
    }


def test_short_texts_get_shorter_slices_and_the_sides_mirror(cli):
    there, back = (
        cli("contrast", *sides, "--format", "json").json
        for sides in (
            ("@sample/gossip", "@sample/essayist"),
            ("@sample/essayist", "@sample/gossip"),
        )
    )
    assert there["summary"]["length"] == 250
    zetas = {row["word"]: row["zeta"] for row in there["tables"]["markers"]}
    assert zetas == {row["word"]: -row["zeta"] for row in back["tables"]["markers"]}
    assert zetas["you"] == 1


def test_a_side_without_a_slice_is_refused():
    with pytest.raises(TextcodeError, match="smaller --length"):
        textcode.contrast(FIRST, SECOND, length=10)


def test_texts_on_both_sides_are_pointed_out():
    assert "both sides" in " ".join(textcode.contrast("@sample/gossip", "@sample").cautions)


def test_zeta_matches_stylo(data):
    table = data.parent / "reference" / "stylo-federalist" / "zeta-hamilton-madison.csv"
    if not table.exists():
        pytest.skip("stylo's tables are not beside the corpora")
    _, *expected = csv.reader(table.read_text("utf-8").splitlines())
    papers = data / "federalist"
    markers = textcode.contrast(papers / "Hamilton_*", papers / "Madison_*").tables["markers"]
    assert markers["word"] == [row[0] for row in expected]
    assert markers["zeta"] == pytest.approx([float(row[1]) for row in expected], abs=1e-9)
