"""Where in each text something falls: a strip for the text, and a stroke for each place."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from textcode.results.charts import Dispersion
from textcode.results.figures.style import (
    INK,
    WIDTH,
    add_group_legend,
    group_looks,
    row_layout,
)
from textcode.results.labels import shorten

# Finer than a printer can show; more strokes would only swell the file.
STROKES_ACROSS = 1000
MOST_VECTOR_STROKES = 5000
MOST_IN_LEGEND = 12


def draw_dispersion(figure: Figure, chart: Dispersion) -> None:
    count = len(chart.labels)
    height, type_size, step = row_layout(count)
    figure.set_size_inches(WIDTH, height + 0.6)
    axes = figure.subplots()
    groups = [None] * count if chart.groups is None else chart.groups
    looks = group_looks(groups, chart.questioned)
    places = [np.unique(np.rint(np.multiply(each, STROKES_ACROSS))) for each in chart.places]
    x = np.concatenate([[], *places]) / STROKES_ACROSS
    y = np.repeat(np.arange(count), [len(each) for each in places])
    axes.barh(range(0, count, step), 1, 0.76 * step, color="#f0f0f0")
    crowded = max(map(len, places), default=0) > STROKES_ACROSS / 5
    # One broken line draws many times faster than a line for each stroke.
    axes.plot(
        np.repeat(x, 3),
        (y[:, None] + [-0.38, 0.38, np.nan]).ravel(),
        color=INK,
        linewidth=0.25 if crowded else 0.6,
        solid_capstyle="butt",
        rasterized=len(x) > MOST_VECTOR_STROKES,
    )
    rows = range(0, count, step)
    axes.set_yticks(rows, [shorten(chart.labels[row], 36) for row in rows], size=type_size)
    for row, label in zip(rows, axes.get_yticklabels(), strict=True):
        label.set(weight="bold" if looks[groups[row]].is_questioned else "normal")
        if len(looks) > 1:
            axes.plot(-0.014, row, **looks[groups[row]].marker(type_size * 0.6))
    totals = axes.secondary_yaxis("right")
    totals.set_yticks(rows, [f"{len(chart.places[row]):,}" for row in rows], size=type_size)
    axes.set(xlim=(-0.028, 1.003), ylim=(count - 0.4, -0.6), xlabel="place in the text")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    for each, side in (axes, "left"), (totals, "right"):
        each.tick_params(axis="y", length=0)
        each.spines[side].set_visible(False)
    add_group_legend(figure, groups, chart.questioned, MOST_IN_LEGEND)
