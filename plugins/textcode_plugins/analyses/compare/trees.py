"""Ward's trees, their branches, and the tree on which most of several agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from textcode.plugin import Matrix, State


def ward(distances: Matrix) -> Matrix:
    from scipy.cluster.hierarchy import linkage

    merges: Matrix = linkage(distances[~np.tri(len(distances), dtype=bool)], "ward")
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
