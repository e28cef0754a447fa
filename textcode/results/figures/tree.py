"""A dendrogram with its root on the left and its labels on the right."""

import math

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from textcode.results.charts import LEAST_SUPPORT, Tree
from textcode.results.figures.style import (
    GREY,
    SMALL_TYPE,
    WIDTH,
    add_group_legend,
    group_looks,
    row_layout,
)
from textcode.results.labels import shorten

# Past this many groups, a legend says less than the labels do.
MOST_IN_LEGEND = 12


def draw_tree(figure: Figure, tree: Tree) -> None:
    count, leaves, merges = len(tree.labels), tree.leaves(), tree.merges()
    height, type_size, step = row_layout(count)
    figure.set_size_inches(WIDTH, height + 0.6)
    axes = figure.subplots()
    groups: list[str | None] = [None] * count if tree.groups is None else list(tree.groups)
    looks = group_looks(groups, tree.questioned)
    add_group_legend(figure, groups, tree.questioned, MOST_IN_LEGEND)
    support = [math.nan] * len(merges) if tree.support is None else list(tree.support)

    # Leaves start a little short of the first merge, which leaves the width to the branching.
    heights = [height for _, _, height in merges] or [1.0]
    span = max(heights) - min(heights) or max(heights) or 1.0
    base = max(min(heights) - 0.15 * span, min(0.0, *heights))
    places = {leaf: (base, float(row)) for row, leaf in enumerate(leaves)}
    forks, colours, dashes = [], [], []
    for node, (upper, lower, x) in enumerate(merges, count):
        places[node] = x, (places[upper][1] + places[lower][1]) / 2
        groups.append(groups[upper] if groups[upper] == groups[lower] else None)
        for child in upper, lower:
            forks.append([places[child], (x, places[child][1]), places[node]])
            colours.append(GREY if groups[child] is None else looks[groups[child]].colour)
            share = math.nan if child < count else support[child - count]
            dashes.append("dotted" if share < LEAST_SUPPORT else "solid")
            if share >= LEAST_SUPPORT and step == 1:
                axes.annotate(
                    f"{100 * share:.0f}",
                    places[child],
                    xytext=(-1.5, 0.8),
                    textcoords="offset points",
                    ha="right",
                    size=max(type_size - 1, SMALL_TYPE - 1),
                    in_layout=False,
                )
    axes.add_collection(LineCollection(forks, colors=colours, linestyles=dashes, linewidths=0.8))

    for leaf in leaves[::step]:
        label, group = shorten(tree.labels[leaf], 56 if count > 60 else 44), groups[leaf]
        questioned = looks[group].is_questioned
        if group is not None or questioned:
            axes.plot(*places[leaf], clip_on=False, **looks[group].marker(type_size * 0.6))
        if group is not None and group.casefold() not in tree.labels[leaf].casefold():
            label += f" ({shorten(group, 20)})"
        axes.annotate(
            label,
            places[leaf],
            (6, 0),
            textcoords="offset points",
            va="center",
            size=type_size,
            weight="bold" if questioned else "normal",
        )

    axes.set(xlim=(max(heights) + 0.03 * span, base), ylim=(count - 0.3, -0.7), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.set_xlabel(shorten(tree.height_label, 80))
    if not tree.height_label:
        axes.set_xticks([])
        axes.spines["bottom"].set_visible(False)
