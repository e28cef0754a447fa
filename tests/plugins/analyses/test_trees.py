import numpy as np
import pytest
from scipy.cluster.hierarchy import is_valid_linkage, linkage
from scipy.spatial.distance import pdist, squareform

import textcode
from textcode_plugins.analyses.compare.trees import ward


@pytest.mark.parametrize("count", [2, 3, 10, 57])
@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine"])
def test_wards_linkage_equals_scipys(count, metric):
    distances = pdist(np.random.default_rng(count).normal(size=(count, 5)), metric)
    np.testing.assert_allclose(ward(squareform(distances)), linkage(distances, "ward"))


def test_ties_still_give_a_tree():
    points = np.random.default_rng(0).integers(2, size=(30, 3))
    assert is_valid_linkage(ward(squareform(pdist(points))))


def test_overlapping_passages_do_not_vote_for_each_other():
    options = {"measure": "burrows", "split": 200, "overlap": 100, "consensus": "20:60:20"}
    edges = textcode.compare("@sample/gossip", **options).tables["network"]
    pairs = [[edge[end].split("#") for end in ("source", "target")] for edge in edges]
    assert pairs
    assert not [
        pair for pair in pairs for (a, m), (b, n) in [pair] if a == b and abs(int(m) - int(n)) == 1
    ]
