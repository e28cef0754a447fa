"""A matrix of shaded cells, with its figures written in while there is room."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from rich.cells import cell_len

from textcode.results.charts import HeatMap
from textcode.results.figures.style import GREY, INK, SMALL_TYPE, WIDTH
from textcode.results.labels import numbers, shorten

MOST_LABELS = 120
MOST_VECTOR_CELLS = 1600
MOST_FIGURES_ACROSS = 12


def draw_heat_map(figure: Figure, chart: HeatMap) -> None:
    rows, columns = len(chart.rows), len(chart.columns)
    values = np.ma.masked_invalid(np.asarray(chart.values, float).reshape(rows, columns))
    type_size = 8 if max(rows, columns) <= 20 else SMALL_TYPE
    axes = figure.subplots()
    if not values.count():
        return
    # Lightness alone carries the value, so the scale survives any colour blindness, and grey.
    mesh = axes.pcolormesh(
        values,
        cmap="YlGnBu_r" if chart.dark_low else "YlGnBu",
        rasterized=values.size > MOST_VECTOR_CELLS,
    )
    left = _label(axes.yaxis, chart.rows, type_size)
    below = _label(axes.xaxis, chart.columns, type_size)
    width = max(WIDTH, left + 1.0 + 0.085 * min(columns, MOST_LABELS))
    cell = (width - left - 1.0) / columns
    if below > cell:
        axes.tick_params(axis="x", labelrotation=90)
    else:
        below = 0.2
    height = max(rows * min(cell, 0.26 if rows > 8 else 0.5), 0.085 * min(rows, MOST_LABELS))
    figure.set_size_inches(width, max(height, 1.2) + below + 0.6)
    axes.set(xlabel=shorten(chart.column_label, 80), ylabel=shorten(chart.row_label, 50))
    axes.invert_yaxis()
    # In grey print, any plain shade would pass for a value.
    axes.patch.set(hatch="xxxxxx", edgecolor=GREY, linewidth=0)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    bar = figure.colorbar(mesh, shrink=min(1, 3 / height), aspect=25, pad=0.02)
    bar.set_label(shorten(chart.value_label, 40))
    if columns <= MOST_FIGURES_ACROSS and rows <= 3 * MOST_FIGURES_ACROSS:
        middle = sum(mesh.get_clim()) / 2
        cells = np.argwhere(~np.ma.getmaskarray(values))
        for (row, column), written in zip(cells, numbers(values.compressed()), strict=True):
            dark = (values[row, column] > middle) != chart.dark_low
            axes.text(
                column + 0.5,
                row + 0.5,
                written,
                color="white" if dark else INK,
                size=7,
                ha="center",
                va="center",
            )


def _label(axis: Axis, labels: Sequence[str], type_size: float) -> float:
    """Name the cells along an axis, and give the longest name's length in inches."""
    step = math.ceil(len(labels) / MOST_LABELS)
    shown = [shorten(label, 28) for label in labels[::step]]
    axis.set_ticks(np.arange(0, len(labels), step) + 0.5, shown, size=type_size)
    return max(map(cell_len, shown)) * type_size * 0.58 / 72
