import csv

import numpy as np
import pytest

import textcode

MEASURES = ["burrows", "cosine-delta", "eder", "argamon", "minmax", "simple"]


def distances(*arguments, **options):
    table = textcode.compare(*arguments, **options).tables["distances"]
    return {(row["a"], row["b"]): row["distance"] for row in table}


@pytest.mark.parametrize("measure", MEASURES)
def test_distances_match_stylo(data, measure):
    reference = data.parent / "reference" / "stylo-federalist" / f"distances-100-{measure}.csv"
    with reference.open() as file:
        theirs = {row["text"]: row for row in csv.DictReader(file)}
    ours = distances(data / "federalist", measure=measure, words=100)
    assert len(ours) == 85 * 84 // 2
    assert max(abs(value - float(theirs[a][b])) for (a, b), value in ours.items()) < 1e-6


@pytest.mark.parametrize("measure", MEASURES)
def test_distances_match_their_formulas(measure):
    counts = np.array([[9, 5, 2], [6, 7, 1], [8, 2, 4], [7, 3, 3]])
    texts = {str(n): "x " * x + "y " * y + "z " * z for n, (x, y, z) in enumerate(counts)}
    f = 100 * counts / counts.sum(axis=1, keepdims=True)
    a, b = ((f - f.mean(axis=0)) / f.std(axis=0, ddof=1))[:2]
    expected = {
        "burrows": np.abs(a - b).mean(),
        "cosine-delta": 1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b),
        "eder": np.abs(a - b) @ [4 / 3, 3 / 3, 2 / 3],
        "argamon": np.linalg.norm(a - b) / 3,
        "minmax": 1 - np.minimum(f[0], f[1]).sum() / np.maximum(f[0], f[1]).sum(),
        "simple": np.abs(np.sqrt(f[0]) - np.sqrt(f[1])).sum(),
    }
    assert distances(texts, measure=measure)["0", "1"] == pytest.approx(expected[measure])


def test_culling_drops_a_word_that_few_texts_have():
    texts = {"a": "x y rare rare", "b": "x y odd odd", "c": "x x x y"}
    assert distances(texts, measure="simple")["a", "b"] > 1
    assert distances(texts, measure="simple", culling=50)["a", "b"] == 0


def test_culling_typed_as_a_share_is_refused(cli):
    run = cli("compare", "@sample", "--measure", "burrows", "--culling", "0.4")
    assert run.status == 2
    assert "Give 40" in run.err


def test_z_scores_from_too_few_texts_are_not_passed_off_as_style():
    two = {"a": "x y y", "b": "x x y"}
    assert any("±0.71" in each for each in textcode.compare(two, measure="burrows").cautions)
    with pytest.raises(textcode.TextcodeError, match="at least 2 reference texts"):
        textcode.compare(two, against={"c": "x y"}, measure="burrows")
