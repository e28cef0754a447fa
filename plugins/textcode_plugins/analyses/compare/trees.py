"""Ward's trees, their branches, and the tree on which most of several agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from textcode.plugin import Matrix, State


def ward(distances: Matrix) -> Matrix:
    """The linkage as SciPy writes it, from the upper triangle of the distances."""
    from textcode_plugins.analyses.compare.kernels import merge_nearest, number_merges

    count, upper = len(distances), np.triu(np.square(distances, dtype=float), 1)
    if not np.isfinite(upper).all():
        raise ValueError("a distance is not finite")
    merges = np.zeros((count - 1, 4))
    merge_nearest(upper + upper.T, np.ones(count), np.empty(2 * count + 2, np.int64), merges)
    merges = merges[np.argsort(merges[:, 2], kind="stable")]
    merges[:, 2] = np.sqrt(merges[:, 2].clip(0))
    number_merges(merges, np.arange(2 * count), np.ones(2 * count))
    return merges


def branches(linkage: Matrix) -> list[int]:
    """Each merge as an integer with a bit for each text under it."""
    nodes = [1 << leaf for leaf in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int).tolist():
        nodes.append(nodes[left] | nodes[right])
    return nodes[len(linkage) + 1 :]


def members(linkage: Matrix) -> Iterator[list[int]]:
    """The texts under each merge."""
    nodes = [[leaf] for leaf in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int).tolist():
        nodes.append(sorted(nodes[left] + nodes[right]))
        yield nodes[-1]


def majority_tree(linkages: Sequence[Matrix]) -> State:
    """The branches found in over half of the trees, which cannot contradict each other.

    The `linkage` has levels for heights, and makes a fork of several merges on one level. Only
    the last of them is a group, and has a `support` and the mean `distance` at which it formed.
    """
    heights = defaultdict(list)
    for linkage in linkages:
        for branch, height in zip(branches(linkage), linkage[:, 2].tolist(), strict=True):
            heights[branch].append(height)
    count = len(linkages[0]) + 1
    # What has no parent yet: its node and its level, by its texts.
    tops = {1 << leaf: (leaf, 0) for leaf in range(count)}
    rows: list[list[float]] = []
    for branch in sorted(heights, key=int.bit_count):
        if 2 * len(heights[branch]) <= len(linkages):
            continue
        parts = sorted((part for part in tops if part & branch), key=lambda part: part & -part)
        level = 1 + max(tops[part][1] for part in parts)
        node, size = tops.pop(parts[0])[0], parts[0].bit_count()
        for part in parts[1:]:
            size += part.bit_count()
            rows.append([node, tops.pop(part)[0], level, size, np.nan, np.nan])
            node = count + len(rows) - 1
        rows[-1][4:] = len(heights[branch]) / len(linkages), float(np.mean(heights[branch]))
        tops[branch] = node, level
    table = np.array(rows)
    return {"linkage": table[:, :4], "support": table[:, 4], "distance": table[:, 5]}
