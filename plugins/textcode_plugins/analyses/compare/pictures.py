"""The charts of a comparison."""

from typing import Any

import numpy as np

from textcode.plugin import Biplot, HeatMap, Network, Scatter, Tree
from textcode_plugins.analyses.compare.comparison import Comparison
from textcode_plugins.analyses.compare.layout import force_layout
from textcode_plugins.analyses.compare.trees import ward

# A biplot has at most one arrow in each sector, and none shorter than this share of the longest.
SECTORS, SHORTEST_ARROW = 28, 0.4


def _groups(comparison: Comparison) -> dict[str, Any]:
    """How a chart of the `placed` texts marks them. Beside a reference, the others are in doubt."""
    known = comparison.reference
    by_book = not known.authors and any(text.number for text in known)
    groups = [text.book if by_book else text.author for text in known]
    if comparison.against is not None:
        groups = [*[None] * len(comparison.texts), *(group or "reference" for group in groups)]
    return {"labels": comparison.placed, "groups": groups, "questioned": "questioned"}


def _runs(comparison: Comparison) -> str:
    lengths = comparison.tree["lengths"]
    if len(lengths) == 1:
        return f"one run, on the {lengths[0]:,} commonest features"
    return f"{len(lengths)} runs, on the {lengths[0]:,} to {lengths[-1]:,} commonest features"


def _basis(comparison: Comparison) -> str:
    count = int(comparison.found.get("features", 0))
    return f"distances over {count:,} features" if count else "the distances"


def _added(comparison: Comparison) -> str:
    return "" if comparison.against is None else " The questioned texts did not shape the axes."


def tree(comparison: Comparison) -> Tree:
    found = comparison.tree
    branches = {"linkage": found["linkage"], "support": found["support"], **_groups(comparison)}
    if comparison.lengths:
        caption = (
            f"The groups that Ward's method forms in over half of {_runs(comparison)}. Numbers "
            "give the percentage of runs. The length of a branch means nothing."
        )
        return Tree("Consensus tree", **branches, height_label="", caption=caption)
    caption = (
        f"Ward's method on {_basis(comparison)}. Numbers give the percentage of {found['runs']} "
        "resamplings in which a group forms again; do not rely on one under 70. A dotted branch "
        "has under 50."
    )
    return Tree("Groups by style", **branches, caption=caption)


def scaling(comparison: Comparison) -> Scatter:
    points, shares = comparison.scaling
    return Scatter(
        "Map of the texts",
        points[:, 0],
        points[:, 1],
        **_groups(comparison),
        x_label=f"first axis ({shares[0]:.1%} of the variance)",
        y_label=f"second axis ({shares[1]:.1%})",
        caption=f"Classical scaling of {_basis(comparison)}. Two axes show only part of them."
        + _added(comparison),
    )


def biplot(comparison: Comparison) -> Biplot:
    (points, shares), names, loadings = comparison.components
    lengths = np.hypot(*loadings.T)
    order = np.argsort(-lengths, kind="stable")
    order = order[lengths[order] >= SHORTEST_ARROW * lengths.max(initial=0)]
    sectors = np.floor(np.arctan2(*loadings[order].T) / (2 * np.pi) * SECTORS)
    longest = order[np.sort(np.unique(sectors, return_index=True)[1])]
    return Biplot(
        "Principal components",
        points[:, 0],
        points[:, 1],
        **_groups(comparison),
        features=[names[each] for each in longest],
        loadings=loadings[longest],
        x_label=f"PC1 ({shares[0]:.1%} of the variance)",
        y_label=f"PC2 ({shares[1]:.1%})",
        caption=f"Points are texts. Of {len(names):,} features, an arrow shows the one with the "
        "largest loadings in each direction, and points towards texts that use it more."
        + _added(comparison),
    )


def network(comparison: Comparison) -> Network:
    edges = comparison.tree["edges"]
    points = force_layout(edges, comparison.scaling.points)
    return Network(
        "Consensus network",
        points[:, 0],
        points[:, 1],
        **_groups(comparison),
        edges=edges,
        caption=f"Each text is joined to its three nearest in {_runs(comparison)}. A line is "
        "thicker the nearer they are, and the more often. Read the lines, not the distances.",
    )


def heat_map(comparison: Comparison) -> HeatMap:
    values = comparison.found["distances"]
    rows, columns = comparison.texts.names, comparison.reference.names
    if comparison.against is None:
        order = Tree("", rows, ward(values)).leaves()
        rows = columns = [rows[index] for index in order]
        values = values[np.ix_(order, order)]
        np.fill_diagonal(values, np.nan)
    return HeatMap(
        "Distances between the texts",
        rows,
        columns,
        values,
        value_label=f"{comparison.measure.name} distance",
        dark_low=True,
        caption=f"Darker cells are more alike in style, by {_basis(comparison)}.",
    )
