"""Horizontal bars with their figures."""

import numpy as np
from matplotlib.figure import Figure

from textcode.results.charts import Bars
from textcode.results.figures.style import GREY, WIDTH, add_group_legend, group_looks, row_layout
from textcode.results.labels import numbers, shorten


def draw_bars(figure: Figure, chart: Bars) -> None:
    count = len(chart.labels)
    height, type_size, step = row_layout(count)
    figure.set_size_inches(WIDTH, height * 0.85 + 0.6 if count < 60 else height + 0.6)
    axes = figure.subplots()
    groups = [None] * count if chart.groups is None else chart.groups
    looks = group_looks(groups, chart.questioned)
    values = np.asarray(chart.values, float)
    bars = axes.barh(range(count), values, 0.72)
    for bar, group in zip(bars, groups, strict=True):
        bar.set(**looks[group].patch())
    if step == 1:
        axes.bar_label(bars, numbers(values), padding=2, size=type_size - 0.5)
    labels = [shorten(label, 44) for label in chart.labels[::step]]
    axes.set_yticks(range(0, count, step), labels, size=type_size)
    axes.set(xlabel=shorten(chart.value_label, 90), ylim=(count - 0.4, -0.6))
    axes.margins(x=0.1)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color=GREY, linewidth=0.6)
    axes.grid(axis="x")
    add_group_legend(figure, groups, chart.questioned, bars=True)
