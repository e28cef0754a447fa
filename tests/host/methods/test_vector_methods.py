import numpy as np
import pytest
from scipy import sparse

from textcode.plugin import cluster_sums, spherical_k_means, truncated_svd, unit_rows


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_truncated_svd_matches_an_exact_decomposition(form):
    rng = np.random.default_rng(0)
    matrix = (rng.normal(size=(80, 6)) * [9, 7, 5, 3, 2, 1]) @ rng.normal(size=(6, 120))
    matrix += rng.normal(size=matrix.shape)
    values, axes = truncated_svd(form(matrix.astype(np.float32)), 4, seed=0)
    _, exact_values, exact_axes = np.linalg.svd(matrix)
    assert values == pytest.approx(exact_values[:4], rel=1e-3)
    assert np.abs(axes @ exact_axes[:4].T) == pytest.approx(np.eye(4), abs=1e-2)


def test_axes_beyond_the_rank_are_zeros():
    values, axes = truncated_svd(sparse.csr_array(np.ones((3, 5), np.float32)), 4, seed=0)
    assert values == pytest.approx([15**0.5, 0, 0, 0], abs=1e-3)
    assert not axes[1:].any()


def test_k_means_ends_with_each_vector_nearest_its_weighted_centre():
    rng = np.random.default_rng(0)
    vectors, weights = unit_rows(rng.normal(size=(200, 5))), rng.random(200) ** 4
    labels = spherical_k_means(vectors, 6, 2, rng, weights, rounds=100)
    sums = cluster_sums(vectors * weights[:, None], labels, 6)
    for run, own in zip(labels.T, sums, strict=True):
        plain = np.array([weights[run == k] @ vectors[run == k] for k in range(6)])
        assert own == pytest.approx(plain)
        assert ((vectors @ unit_rows(plain).T).argmax(axis=1) == run).all()


def test_no_cluster_is_empty_even_if_vectors_repeat():
    labels = spherical_k_means(np.eye(2)[[0] * 5 + [1] * 5], 7, 3, np.random.default_rng(0))
    assert [len(set(run)) for run in labels.T] == [7, 7, 7]
