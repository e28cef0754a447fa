"""The look that all figures share: sizes, colours, marker shapes and legends."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from rich.cells import cell_len

from textcode.results.charts import Groups
from textcode.results.labels import shorten

WIDTH = 7.0  # inches
SMALL_TYPE = 6.0  # points; the least that journals accept
INK, GREY, FAINT = "#222222", "#888888", "#dddddd"

# Okabe and Ito's palette for colour-blind readers, without its yellow, which is lost on white.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#56b4e9", "#e69f00")
# Seven colours and eight shapes pair up in 56 ways before any pair comes again.
SHAPES = ("o", "s", "^", "D", "v", "P", "X", "*")

STYLE: dict[str, Any] = {
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "svg.fonttype": "none",
    "text.hinting": "none",  # so that a label is as wide when drawn as when it was placed
    "font.size": 8,
    "figure.titlesize": 10,
    "figure.labelsize": 8,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 9),
    "grid.color": FAINT,
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "text.color": INK,
    **{f"{axis}tick.color": GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": 7 for axis in "xy"},
}


class Look(NamedTuple):
    colour: str
    shape: str


def look(number: int) -> Look:
    return Look(COLOURS[number % len(COLOURS)], SHAPES[number % len(SHAPES)])


def group_looks(groups: Groups) -> dict[str | None, Look]:
    """A look for each group, given in name order so that all of a result's charts agree."""
    names = sorted({group for group in groups if group is not None})
    looks: dict[str | None, Look] = {name: look(number) for number, name in enumerate(names)}
    return {**looks, None: Look(GREY if names else COLOURS[0], "o")}


def row_layout(rows: int) -> tuple[float, float, int]:
    """For a list of labels: its height in inches, its type size, and every how many to show."""
    row = min(max(9.0 / max(rows, 1), 0.09), 0.24)
    step = math.ceil(max(rows, 1) / 1500)
    return rows * row / step, min(max(row * 60, SMALL_TYPE), 8), step


def add_legend(figure: Figure, handles: Sequence[Artist], names: Sequence[str]) -> None:
    """Put a legend under the axes, and make the figure taller by as much."""
    if not names:
        return
    names = [shorten(name, 40) for name in names]
    columns = min(len(names), 110 // (max(map(cell_len, names)) + 7))
    legend = figure.legend(handles, ["-"] * len(names), loc="outside lower center", ncols=columns)
    # Names are set afterwards because matplotlib drops any that begins with an underscore.
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)
    figure.set_figheight(figure.get_figheight() + 0.15 * math.ceil(len(names) / columns) + 0.1)
