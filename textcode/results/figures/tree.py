"""A dendrogram with its root on the left and its labels on the right."""

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from textcode.results.charts import LEAST_SUPPORT, Tree
from textcode.results.figures.style import GREY, SMALL_TYPE, WIDTH, group_looks, row_layout
from textcode.results.labels import shorten


def draw_tree(figure: Figure, tree: Tree) -> None:
    count, leaves, merges = len(tree.labels), tree.leaves(), tree.merges()
    height, type_size, step = row_layout(count)
    figure.set_size_inches(WIDTH, height + 0.9)
    axes = figure.subplots()
    groups: list[str | None] = [None] * count if tree.groups is None else list(tree.groups)
    looks = group_looks(groups)
    support = [1.0] * len(merges) if tree.support is None else list(tree.support)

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
            firm = child < count or support[child - count] >= LEAST_SUPPORT
            dashes.append("solid" if firm else "dotted")
            if child >= count and firm and tree.support is not None and step == 1:
                axes.annotate(
                    f"{100 * support[child - count]:.0f}",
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
        if group is not None:
            colour, shape = looks[group]
            axes.plot(*places[leaf], shape, color=colour, ms=type_size * 0.55, clip_on=False)
            if group.casefold() not in tree.labels[leaf].casefold():
                label += f" ({shorten(group, 20)})"
        axes.annotate(
            label, places[leaf], (6, 0), textcoords="offset points", va="center", size=type_size
        )

    axes.set(xlim=(max(heights) + 0.03 * span, base), ylim=(count - 0.3, -0.7), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.set_xlabel(shorten(tree.height_label, 80))
    if tree.support is not None and count > 2:
        axes.set_title("Numbers give support in %. A dotted branch has under 50.", color=GREY)
