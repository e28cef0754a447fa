"""The look that all figures share: sizes, colours, marker shapes and legends."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.typing import FillStyleType
from rich.cells import cell_len

from textcode.results.charts import Groups
from textcode.results.labels import shorten

WIDTH = 7.0  # inches
SMALL_TYPE = 6.0  # points; the least that journals accept
INK, GREY, FAINT = "#222222", "#888888", "#dddddd"

# Okabe and Ito's palette for colour-blind readers. Its yellow is lost on white, and its black is
# kept for questioned texts.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
# Colour never works alone: in grey, shape and fill tell 48 groups apart.
SHAPES = ("o", "s", "^", "D", "v", "P", "X", "<")
FILLS: tuple[FillStyleType, ...] = ("full", "none", "left", "bottom", "right", "top")
HATCHES = ("", "/////", ".....", "xxxxx", "\\" * 5, "|||||", "-----", "ooo")
DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
# At one nominal size these shapes cover less than a disc does.
ENLARGED = {"*": 2.1, "^": 1.15, "v": 1.15, "<": 1.15, "P": 1.2, "X": 1.2, "s": 0.9, "D": 0.85}
MOST_IN_LEGEND = 48
# What people put in a file's name where the author's would go.
NO_AUTHOR = re.compile(r"(?i)disputed|questioned|unknown|doubtful|dubi(a|ous)|anon\.?|anonym\w*")

STYLE: dict[str, Any] = {
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "svg.fonttype": "none",
    "text.hinting": "none",  # so that a label is as wide when drawn as when it was placed
    "font.size": 8,
    "hatch.linewidth": 0.5,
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
    "legend.handletextpad": 0.4,
    "axes.labelcolor": INK,
    "text.color": INK,
    **{f"{axis}tick.color": GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": 7 for axis in "xy"},
}


class Look(NamedTuple):
    colour: str
    shape: str
    fill: FillStyleType = "full"
    hatch: str = ""

    @property
    def is_questioned(self) -> bool:
        return self.shape == "*"

    def marker(self, diameter: float) -> dict[str, Any]:
        """The arguments with which matplotlib draws a point of this look."""
        hollow = self.fill == "none"
        return {
            "marker": self.shape,
            "markersize": diameter * ENLARGED.get(self.shape, 1),
            "fillstyle": "full" if hollow else self.fill,
            "markerfacecolor": "white" if hollow else self.colour,
            "markerfacecoloralt": "white",
            "markeredgecolor": "white" if self.fill == "full" else self.colour,
            "markeredgewidth": 0.25 if self.fill == "full" else min(diameter / 6, 0.8),
        }

    def patch(self) -> dict[str, Any]:
        """Likewise for a bar or a band."""
        face = "white" if self.hatch else self.colour
        return {"facecolor": face, "edgecolor": self.colour, "hatch": self.hatch, "linewidth": 0.6}


NO_GROUP = Look(GREY, ".", hatch="+++++")


def look(number: int) -> Look:
    turn, shape = divmod(number, len(SHAPES))
    fill = FILLS[(turn + number % 2) % len(FILLS)]
    return Look(COLOURS[number % len(COLOURS)], SHAPES[shape], fill, HATCHES[shape])


def group_looks(groups: Groups, questioned: str = "") -> dict[str | None, Look]:
    """A look for each group, given in name order so that all of a result's charts agree."""
    names = sorted({group for group in groups if group is not None})
    if not names:
        return {None: look(0)}
    doubted: list[str | None] = [name for name in names if questioned and NO_AUTHOR.fullmatch(name)]
    known = [name for name in names if name not in doubted]
    looks: dict[str | None, Look] = {name: look(number) for number, name in enumerate(known)}
    for number, name in enumerate([*doubted, None]):
        looks[name] = Look("#000000", "*", FILLS[number % len(FILLS)], "***")
    return looks if questioned else looks | {None: NO_GROUP}


def add_group_legend(
    figure: Figure, groups: Groups, questioned: str, most: int = MOST_IN_LEGEND, bars: bool = False
) -> None:
    """Name the groups, unless there are more than `most`, and always the questioned texts."""
    looks, present = group_looks(groups, questioned), set(groups)
    entries = [
        (questioned if name is None else name, each)
        for name, each in looks.items()
        if name in present and (each.is_questioned or (name is not None and len(looks) <= most + 1))
    ]
    handles = [
        Patch(**each.patch()) if bars else Line2D([], [], linestyle="", **each.marker(5))
        for _, each in entries
    ]
    add_legend(figure, handles, [name for name, _ in entries])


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
