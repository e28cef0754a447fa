"""Principal components, the map, and consensus."""

import csv
import itertools
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

import textcode
from textcode.plugin import Measure, find
from textcode_plugins.analyses.compare.layout import force_layout
from textcode_plugins.analyses.compare.projections import classical_scaling


def pairs(table, names=("pc1", "pc2")):
    return np.column_stack([table[name] for name in names])


def same_but_for_sign(ours, theirs):
    return ours * np.sign((ours * theirs).sum(axis=0)) == pytest.approx(theirs, abs=1e-6)


@pytest.mark.parametrize("words", [5, 100])
def test_components_equal_scikit_learns_and_questioned_texts_do_not_shape_them(words):
    known, asked = ["@sample/gossip", "@sample/essayist"], "@sample/detective"
    corpus = textcode.load_corpus(known).joined(textcode.load_corpus(asked))
    measure = find([Measure], "burrows")(words=words)
    state, reference = measure.fit(corpus.select(range(6)))
    expected = PCA(2, svd_solver="full").fit(reference)
    rows = np.vstack([measure.profiles(state, corpus.select([6, 7, 8])), reference])
    result = textcode.compare(asked, against=known, measure=measure)
    assert same_but_for_sign(pairs(result.tables["pca"]), expected.transform(rows))
    assert same_but_for_sign(pairs(result.tables["loadings"]), expected.components_.T)
    assert result.tables["variance"]["share"] == pytest.approx(expected.explained_variance_ratio_)
    assert result.charts["pca"].groups[:4] == [None, None, None, "Gossip"]


@pytest.mark.parametrize("options", [{}, {"features": "characters", "measure": "minmax"}])
def test_any_features_have_named_loadings(options):
    loadings = textcode.compare("@sample", **options).tables["loadings"]
    assert {"the", "_the"} & set(loadings["feature"])
    assert np.linalg.norm(pairs(loadings), axis=0) == pytest.approx([1, 1], abs=1e-4)


def test_a_table_has_components_and_its_figures_name_the_measure_used(tmp_path):
    textcode.frequencies("@sample", words=60).save(tmp_path / "table.csv")
    result = textcode.compare(tmp_path / "table.csv", consensus="20:60:20")
    direct = textcode.compare("@sample", measure="burrows", words=60)
    assert same_but_for_sign(pairs(result.tables["pca"]), pairs(direct.tables["pca"]))
    assert "Measure: cosine-delta" in result.caption(result.charts["network"])
    assert result.provenance["options"]["measure"]["name"] == "cosine-delta"


def test_a_map_keeps_distances_that_fit_on_a_plane():
    points = np.random.default_rng(0).normal(size=(9, 2))
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    placed = classical_scaling(apart[3:, 3:], apart[:3, 3:]).points
    assert pdist(placed) == pytest.approx(pdist(points))


def test_the_map_is_a_table_too_and_two_texts_lie_on_a_line():
    result = textcode.compare({"a": "x y y z", "b": "x x y z"}, measure="minmax")
    assert result.tables["map"]["x"] == list(result.charts["map"].x)
    assert np.ptp(result.tables["map"]["x"]) == pytest.approx(0.4)
    assert result.tables["map"]["y"] == result.tables["pca"]["pc2"] == [0, 0]


@dataclass(frozen=True)
class Plain(Measure):
    name = "plain"

    def distances(self, texts, reference):
        return np.zeros((len(texts), len(reference)))


@pytest.mark.parametrize(
    "options",
    [
        {"measure": "eder"},
        {"measure": "cosine-delta", "words": 5},
        {"measure": "burrows", "features": ["words", "characters"]},
    ],
)
def test_a_consensus_is_what_the_separate_runs_agree_on(options):
    corpus = textcode.load_corpus("@sample")
    formed, weights = Counter(), Counter()
    for words in 4, 12, 20, 28:
        run = textcode.compare(corpus, **options | {"words": words}).tables
        formed.update(map(tuple, run["groups"]["texts"]))
        for name in corpus.names:
            near = sorted(
                (r["distance"], r["a"], r["b"]) for r in run["distances"] if name in r.values()
            )
            weights.update({edge[1:]: vote for edge, vote in zip(near, (3, 2, 1), strict=False)})
    found = textcode.compare(corpus, consensus="4:30:8", **options).tables
    support = {tuple(row["texts"]): row["support"] for row in found["groups"]}
    assert support == {group: count / 4 for group, count in formed.items() if count > 2}
    assert len(support) < len(corpus) - 2
    assert {(a, b): weight for a, b, weight in found["network"].rows()} == weights


def test_the_default_measure_has_a_consensus_that_can_be_drawn(cli, tmp_path):
    run = cli("compare", "@sample", "--consensus", "100:500:100", "--output", tmp_path / "r.html")
    assert "Consensus tree" in run.out
    assert "5 runs, on the 100 to 500" in (tmp_path / "r.html").read_text("utf-8")


def test_lists_longer_than_the_vocabulary_do_not_count_as_agreement():
    random = np.random.default_rng(0)
    texts = {name: " ".join(random.choice(list("abcdefgh"), 600)) for name in "pqrst"}
    result = textcode.compare(texts, measure="burrows", consensus="4:40:4")
    assert sum(result.tables["network"]["weight"]) == 2 * 5 * 6
    assert "with 2 of 10 runs" in result.cautions[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"consensus": bad}, "FROM:TO:STEP") for bad in ("100", "9:1:1", "1:9:0", "1:9999:1")),
        ({"consensus": "1:9:1", "against": "@sample"}, "--against"),
        ({"consensus": "1:9:1", "measure": Plain()}, "no word list"),
    ],
)
def test_a_consensus_that_cannot_work_is_refused(options, cause):
    with pytest.raises(textcode.UsageError, match=cause):
        textcode.compare("@sample", **options)


def test_a_layout_gathers_what_is_joined():
    cliques = [range(0, 12, 3), range(1, 12, 3), range(2, 12, 3)]
    edges = np.array([(*two, 1) for each in cliques for two in itertools.combinations(each, 2)])
    places = force_layout(edges, np.zeros((12, 2)))
    apart = np.linalg.norm(places[:, None] - places, axis=2)
    assert [sorted(row) for row in apart.argsort(axis=1)[:3, :4].tolist()] == list(
        map(list, cliques)
    )


def test_components_and_network_equal_stylos(data):
    def stylo(name):
        path = data.parent / "reference" / "stylo-federalist" / name
        if not path.exists():
            pytest.skip("stylo's tables are not beside the corpora")
        return list(csv.reader(path.read_text("utf-8").splitlines()))[1:]

    options = {"measure": "burrows", "words": 100, "consensus": "100:300:100"}
    tables = textcode.compare(data / "federalist", **options).tables
    for ours, name in (tables["pca"], "texts"), (tables["loadings"], "loadings"):
        theirs = np.array(stylo(f"pca-100-{name}.csv"))
        assert [row[0] for row in ours.rows()] == theirs[:, 0].tolist()
        assert same_but_for_sign(pairs(ours), theirs[:, 1:].astype(float))
    edges = {(*sorted([a, b]), int(weight)) for a, b, weight, _ in stylo("network-100-300.csv")}
    assert sorted(tables["network"].rows()) == sorted(edges)
