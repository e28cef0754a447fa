"""Curves, on one pair of axes or in a panel each."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from textcode.results.charts import Lines, Series
from textcode.results.figures.style import DASHES, GREY, INK, SMALL_TYPE, WIDTH, add_legend, look
from textcode.results.labels import named_marks, number, shorten

MOST_MARKERS = 25


def draw_lines(figure: Figure, chart: Lines) -> None:
    if chart.panels and chart.series:
        _draw_panels(figure, chart)
        return
    figure.set_size_inches(WIDTH, 3.6)
    axes = figure.subplots()
    curves = [_draw_curve(axes, series, place) for place, series in enumerate(chart.series)]
    _set_scales(axes, chart)
    axes.set(xlabel=shorten(chart.x_label, 90), ylabel=shorten(chart.y_label, 50))
    add_legend(figure, curves, [series.name for series in chart.series])


def _draw_panels(figure: Figure, chart: Lines) -> None:
    count = len(chart.series)
    columns = 1 if count <= 5 else 2 if count <= 12 else 3
    rows = math.ceil(count / columns)
    figure.set_size_inches(WIDTH, 0.7 + rows * (2.3 if count == 1 else 1.5 if rows < 6 else 1.05))
    grid = figure.subplots(rows, columns, sharey=bool(chart.y_label), squeeze=False).ravel()
    for axes, series in zip(grid, chart.series, strict=False):
        _draw_curve(axes, series, 0)
        _set_scales(axes, chart)
        axes.set_title(shorten(series.name, 96 // columns), size=8 if columns < 3 else 7)
    for axes in grid[count:]:
        axes.remove()
    figure.supxlabel(shorten(chart.x_label, 90))
    figure.supylabel(shorten(chart.y_label, 50))


def _draw_curve(axes: Axes, series: Series, place: int) -> Line2D:
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    # Dashes and shapes tell curves apart in grey; a lone dense curve is clearer without them.
    few = len(x) <= MOST_MARKERS
    (curve,) = axes.plot(
        x,
        y,
        color=look(place).colour,
        linewidth=1.1,
        linestyle=DASHES[place % len(DASHES)],
        markevery=1 if few else len(x) // 10,
        **(look(place).marker(4) if few or place else {}),
    )
    if series.threshold is not None:
        axes.axhline(series.threshold, color=GREY, linewidth=0.7, linestyle="--")
        axes.annotate(
            "threshold",
            (0, series.threshold),
            (3, 2),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            color=GREY,
            size=SMALL_TYPE,
        )
    for order, (mark, name) in enumerate(named_marks(series)):
        axes.axvline(mark, color=INK, linewidth=0.6, zorder=1)
        axes.annotate(
            name,
            (mark, 1),
            (2.5, -8 * (order % 2)),  # staggered, in case two are close
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            va="top",
            size=SMALL_TYPE + 1,
        )
    return curve


def _set_scales(axes: Axes, chart: Lines) -> None:
    axes.grid(axis="y")
    axes.margins(x=0.02, y=0.1)
    axes.set(xscale="log" if chart.log_x else "linear", yscale="log" if chart.log_y else "linear")
    for axis, log in (axes.xaxis, chart.log_x), (axes.yaxis, chart.log_y):
        if log:
            # The stock labels of a log axis are mathtext, which is turned off.
            low, high = axis.get_view_interval()
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,)))
            axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
            axis.set_minor_formatter(NullFormatter())
    whole = all((np.mod(series.x, 1) == 0).all() for series in chart.series)
    if whole and not chart.log_x:
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
