"""A map of points, with as many labels as can be read."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from textcode.results.charts import Scatter
from textcode.results.figures.style import (
    COLOURS,
    SMALL_TYPE,
    WIDTH,
    add_legend,
    group_looks,
)
from textcode.results.labels import shorten

MOST_LABELS = 300
MOST_IN_LEGEND = 56
MOST_VECTOR_POINTS = 3000
# At one nominal size these shapes cover less than a disc does.
ENLARGED = {"*": 1.8, "^": 1.3, "v": 1.3, "P": 1.3, "X": 1.3}
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def draw_scatter(figure: Figure, chart: Scatter) -> None:
    points = np.column_stack([chart.x, chart.y]).astype(float)
    groups = [None] * len(points) if chart.groups is None else chart.groups
    height = 4.2 if len(points) <= 20 else 6.0
    if chart.to_scale and len(placed := points[np.isfinite(points).all(axis=1)]):
        across, up = np.ptp(placed, axis=0)
        height = float(np.clip(1 + (WIDTH - 0.7) * up / (across or 1), 3.6, height))
    figure.set_size_inches(WIDTH, height)
    axes = figure.subplots()
    diameter = float(np.clip(45 / np.sqrt(len(points) + 1), 2.5, 6))
    looks = group_looks(groups)
    handles, names = [], []
    for group, (colour, shape) in looks.items():
        members = points[np.array([other == group for other in groups], bool)]
        (handle,) = axes.plot(
            *members.T,
            shape,
            color=colour,
            markersize=diameter * ENLARGED.get(shape, 1.05),
            markeredgecolor="white",
            markeredgewidth=0.3,
            rasterized=len(points) > MOST_VECTOR_POINTS,
        )
        if group is None:
            continue
        handles.append(handle)
        names.append(group)
        # Once colours repeat, spokes show at a glance which points belong together.
        if len(looks) - 1 > len(COLOURS) and len(members) <= 6:
            spokes = [[members.mean(axis=0), member] for member in members]
            axes.add_collection(LineCollection(spokes, colors=colour, lw=0.5, alpha=0.45, zorder=1))
    if len(names) <= MOST_IN_LEGEND:
        add_legend(figure, handles, names)
    axes.set(xlabel=shorten(chart.x_label, 90), ylabel=shorten(chart.y_label, 60))
    axes.margins(0.08)
    if chart.to_scale:
        axes.set_aspect("equal", adjustable="datalim")
        if not chart.x_label and not chart.y_label:
            axes.set(xticks=[], yticks=[])
            axes.spines[:].set_visible(True)
    if chart.labels is not None:
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        _place_labels(axes, points, chart.labels, diameter / 2 * figure.dpi / 72)


def _place_labels(
    axes: Axes, points: NDArray[np.float64], labels: Sequence[str], radius: float
) -> None:
    """Give each label the first side of its point where it covers nothing, or leave it out."""
    centres = axes.transData.transform(points)
    # Boxes are rows of (centre x, centre y, half width, half height), in pixels.
    taken = np.column_stack([centres, np.full_like(centres, radius * 0.8)])
    low, high = axes.get_window_extent().get_points()
    size = 7.5 if len(points) <= 40 else SMALL_TYPE
    wanted = [i for i, label in enumerate(labels) if label and np.isfinite(points[i]).all()]
    for point in wanted[:MOST_LABELS]:
        label = shorten(labels[point], 28)
        text = axes.text(0, 0, label, size=size, ha="center", va="center")
        half = np.array(text.get_window_extent().size) / 2 + (2.0, 0.2)
        places = centres[point] + SIDES * (half + radius)
        apart = np.abs(places[:, None] - taken[:, :2]) >= half + taken[:, 2:]
        inside = (places - half >= low) & (places + half <= high)
        free = apart.any(axis=2).all(axis=1) & inside.all(axis=1)
        if free.any():
            place = places[free.argmax()]
            text.set_position(tuple(axes.transData.inverted().transform(place)))
            taken = np.vstack([taken, [*place, *half]])
        else:
            text.remove()
