"""Groups of vectors, by their cosines."""

import numpy as np

from textcode.plugin import Matrix, Vectors

_RESTARTS, _ROUNDS = 3, 30


def commonest_first(vectors: Vectors) -> Vectors:
    """A plugin's model may keep its items in any order."""
    counts = np.asarray(vectors.counts)
    order = np.argsort(-counts.astype(np.float64), kind="stable")
    items = list(map(vectors.items.__getitem__, order.tolist()))
    return Vectors(items, vectors.matrix[order], counts[order], notes=vectors.notes)


def directions(matrix: Matrix) -> Matrix:
    """Rows of unit length. A row of zeros stays so, and is like no other."""
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    unit: Matrix = matrix / np.where(lengths > 0, lengths, 1)
    return unit


def cosine_tree(matrix: Matrix) -> Matrix:
    """Average linkage on 1 - S, where S is the NETgram paper's similarity (equation 1)."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    unit = directions(matrix.astype(np.float64))
    tree: Matrix = linkage(np.clip(1 - squareform(unit @ unit.T, checks=False), 0, 2), "average")
    return tree


def cut(tree: Matrix, merges: int) -> Matrix:
    """Each leaf's group after the tree's first merges."""
    leaves = len(tree) + 1
    groups = np.arange(leaves + merges)
    for merge in reversed(range(merges)):
        groups[tree[merge, :2].astype(int)] = groups[leaves + merge]
    return groups[:leaves]


def spherical_means(matrix: Matrix, weights: Matrix, count: int, seed: int) -> Matrix:
    """Weighted k-means on the cosine: the best of a few starts."""
    unit, rng = directions(matrix), np.random.default_rng(seed)
    rows, trials = np.arange(len(unit)), []
    for _ in range(_RESTARTS):
        anchors = rng.choice(len(unit), count, replace=False, p=weights / weights.sum())
        centres, groups = unit[anchors], np.full(len(unit), -1)
        for _ in range(_ROUNDS):
            cosines, before = unit @ centres.T, groups
            groups = cosines.argmax(1)
            fit = cosines[rows, groups]
            for empty in np.flatnonzero(np.bincount(groups, minlength=count) == 0):
                spare = np.bincount(groups)[groups] > 1
                groups[np.where(spare, fit, np.inf).argmin()] = empty
            if np.array_equal(groups, before):
                break
            sums = [np.bincount(groups, weights * column, count) for column in unit.T]
            centres = directions(np.column_stack(sums).astype(unit.dtype))
        trials.append((float(fit @ weights), groups))
    return max(trials, key=lambda trial: trial[0])[1]


def by_weight(groups: Matrix, counts: Matrix) -> Matrix:
    """Groups numbered from 1: the one with the most running words first, and lone items last."""
    groups = np.unique(groups, return_inverse=True)[1]
    order = np.lexsort((-np.bincount(groups, counts), np.bincount(groups) == 1))
    numbers: Matrix = np.argsort(order) + 1
    return numbers[groups]
