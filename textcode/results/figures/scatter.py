"""A map of points, with as many labels as can be read; also as a biplot or a network."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from textcode.results.charts import Biplot, Groups, Network, Scatter
from textcode.results.figures.style import (
    COLOURS,
    SMALL_TYPE,
    WIDTH,
    Look,
    add_group_legend,
    group_looks,
)
from textcode.results.labels import shorten

Points = NDArray[np.float64]

MOST_LABELS = 300
# Past this many points, a biplot or network of few authors labels only the questioned texts.
MOST_LABELS_AMONG_LINES = 40
MOST_VECTOR_POINTS = 3000
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


class Label(NamedTuple):
    text: str
    point: Points
    style: dict[str, Any]
    # The side to try first, as a direction.
    towards: Sequence[float] | Points = (0, 0)
    # From its point, in radii of a usual marker.
    clearance: float = 1


def draw_scatter(figure: Figure, chart: Scatter) -> None:
    points = np.column_stack([chart.x, chart.y]).astype(float)
    groups = [None] * len(points) if chart.groups is None else chart.groups
    height = 4.0 if len(points) <= 20 else 5.8
    if chart.to_scale and len(placed := points[np.isfinite(points).all(axis=1)]):
        across, up = np.ptp(placed, axis=0)
        height = float(np.clip(0.8 + (WIDTH - 0.7) * up / (across or 1), 3.4, height))
    figure.set_size_inches(WIDTH, height)
    axes = figure.subplots()
    diameter = float(np.clip(50 / np.sqrt(len(points) + 1), 2.8, 6))
    looks = group_looks(groups, chart.questioned)
    _draw_points(axes, points, groups, looks, diameter, spokes=type(chart) is Scatter)
    add_group_legend(figure, groups, chart.questioned)
    axes.set(xlabel=shorten(chart.x_label, 90), ylabel=shorten(chart.y_label, 60))
    labels = _draw_loadings(axes, chart, points) if isinstance(chart, Biplot) else []
    if isinstance(chart, Network):
        _draw_edges(axes, chart, points)
    axes.margins(0.08)
    if chart.to_scale:
        axes.set_aspect("equal", adjustable="datalim")
        if not chart.x_label and not chart.y_label:
            axes.set(xticks=[], yticks=[])
            axes.spines[:].set_visible(True)
    labels += _point_labels(chart, points, [looks[group].is_questioned for group in groups])
    if labels:
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        _place_labels(axes, points, labels[:MOST_LABELS], diameter / 2 * figure.dpi / 72)


def _draw_points(
    axes: Axes,
    points: Points,
    groups: Groups,
    looks: dict[str | None, Look],
    diameter: float,
    spokes: bool,
) -> None:
    for group, look in looks.items():
        members = points[np.array([other == group for other in groups], bool)]
        rasterized = len(points) > MOST_VECTOR_POINTS
        axes.plot(*members.T, linestyle="", rasterized=rasterized, **look.marker(diameter))
        # Once colours repeat, spokes show at a glance which points belong together.
        if spokes and group is not None and len(looks) - 1 > len(COLOURS) and len(members) <= 6:
            lines = [[members.mean(axis=0), member] for member in members]
            axes.add_collection(
                LineCollection(lines, colors=look.colour, lw=0.5, alpha=0.45, zorder=1)
            )


def _draw_loadings(axes: Axes, chart: Biplot, points: Points) -> list[Label]:
    """Arrows stretched to the cloud of points, with their own scale above and to the right."""
    loadings = np.asarray(chart.loadings, float).reshape(-1, 2)
    if not loadings.any() or not points.any():
        return []
    stretch = 0.85 * (np.nanmax(np.abs(points), axis=0) / np.abs(loadings).max()).mean()
    tips = loadings * stretch
    arrow = {"arrowstyle": "-|>", "color": "#aaaaaa", "lw": 0.5, "shrinkA": 0, "shrinkB": 0}
    for tip in tips:
        axes.annotate("", tip, (0, 0), arrowprops={**arrow, "mutation_scale": 6}, zorder=1)
    axes.update_datalim(tips)
    scales = (lambda value: value / stretch, lambda value: value * stretch)
    axes.secondary_xaxis("top", functions=scales).set_xlabel("loading")
    axes.secondary_yaxis("right", functions=scales).set_ylabel("loading")
    style = {"size": 7.5, "style": "italic"}
    return [Label(name, tip, style, tip) for name, tip in zip(chart.features, tips, strict=True)]


def _draw_edges(axes: Axes, chart: Network, points: Points) -> None:
    edges = np.asarray(chart.edges, float).reshape(-1, 3)
    strength = edges[:, 2] / edges[:, 2].max(initial=1e-30)
    lines = LineCollection(
        list(points[edges[:, :2].astype(int)]),
        colors=[(0.25, 0.25, 0.25, 0.25 + 0.55 * each) for each in strength],
        linewidths=0.25 + 1.6 * strength,
        zorder=1,
        rasterized=len(edges) > MOST_VECTOR_POINTS,
    )
    axes.add_collection(lines)


def _point_labels(chart: Scatter, points: Points, questioned: list[bool]) -> list[Label]:
    """The questioned texts come first, and so are the last to be left out."""
    if chart.labels is None:
        return []
    size = 7.5 if len(points) <= 40 else SMALL_TYPE
    crowded = type(chart) is not Scatter and len(points) > MOST_LABELS_AMONG_LINES
    if crowded and chart.groups is not None and 1 < len(set(chart.groups)) <= len(COLOURS):
        wanted = np.flatnonzero(questioned)
    else:
        wanted = np.argsort(np.logical_not(questioned), kind="stable")
    return [
        Label(chart.labels[i], points[i], {"size": size, "weight": "bold"}, clearance=1.7)
        if questioned[i]
        else Label(chart.labels[i], points[i], {"size": size})
        for i in wanted.tolist()
        if chart.labels[i] and np.isfinite(points[i]).all()
    ]


def _place_labels(axes: Axes, points: Points, labels: Sequence[Label], radius: float) -> None:
    """Give each label the first side of its point where it covers nothing, or leave it out."""
    centres = axes.transData.transform(points[np.isfinite(points).all(axis=1)])
    # Boxes are rows of (centre x, centre y, half width, half height), in pixels.
    taken = np.column_stack([centres, np.full_like(centres, radius * 0.8)])
    low, high = axes.get_window_extent().get_points()
    for label in labels:
        text = axes.text(0, 0, shorten(label.text, 28), ha="center", va="center", **label.style)
        half = np.array(text.get_window_extent().size) / 2 + (2.0, 0.2)
        leaning = SIDES @ label.towards / np.hypot(*SIDES.T)
        sides = SIDES[np.argsort(-leaning, kind="stable")]
        places = axes.transData.transform(label.point) + sides * (half + label.clearance * radius)
        apart = np.abs(places[:, None] - taken[:, :2]) >= half + taken[:, 2:]
        inside = (places - half >= low) & (places + half <= high)
        free = apart.any(axis=2).all(axis=1) & inside.all(axis=1)
        if free.any():
            place = places[free.argmax()]
            text.set_position(tuple(axes.transData.inverted().transform(place)))
            taken = np.vstack([taken, [*place, *half]])
        else:
            text.remove()
