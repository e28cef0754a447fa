"""Groups of vectors, by their cosines."""

import numpy as np

from textcode.plugin import Matrix, Vectors, cluster_sums, spherical_k_means, unit_rows

_RESTARTS, _ROUNDS = 3, 30


def commonest_first(vectors: Vectors) -> Vectors:
    """A plugin's model may keep its items in any order."""
    counts = np.asarray(vectors.counts)
    order = np.argsort(-counts.astype(np.float64), kind="stable")
    items = list(map(vectors.items.__getitem__, order.tolist()))
    return Vectors(items, vectors.matrix[order], counts[order], notes=vectors.notes)


def cosine_tree(matrix: Matrix) -> Matrix:
    """Average linkage on 1 - S, where S is the NETgram paper's similarity (equation 1)."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    unit = unit_rows(matrix.astype(np.float64))
    tree: Matrix = linkage(np.clip(1 - squareform(unit @ unit.T, checks=False), 0, 2), "average")
    return tree


def cut(tree: Matrix, merges: int) -> Matrix:
    """Each leaf's group after the tree's first merges."""
    leaves = len(tree) + 1
    groups = np.arange(leaves + merges)
    for merge in reversed(range(merges)):
        groups[tree[merge, :2].astype(int)] = groups[leaves + merge]
    return groups[:leaves]


def partition(matrix: Matrix, weights: Matrix, count: int, seed: int) -> Matrix:
    """Weighted k-means on the cosine: the best of a few starts."""
    unit, random = unit_rows(matrix), np.random.default_rng(seed)
    labels = spherical_k_means(unit, count, _RESTARTS, random, weights, _ROUNDS)
    # The length of a cluster's sum is the sum of its members' cosines with the centre.
    fits = np.linalg.norm(cluster_sums(unit * weights[:, None], labels, count), axis=2).sum(axis=1)
    return labels[:, fits.argmax()]


def by_weight(groups: Matrix, counts: Matrix) -> Matrix:
    """Groups numbered from 1: the one with the most running words first, and lone items last."""
    groups = np.unique(groups, return_inverse=True)[1]
    order = np.lexsort((-np.bincount(groups, counts), np.bincount(groups) == 1))
    numbers: Matrix = np.argsort(order) + 1
    return numbers[groups]
